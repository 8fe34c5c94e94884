#include "api/views.hpp"
#include "device/sparse_view.hpp"
#include "runtime/launch.hpp"
#include "sparse/primitives/index_check.hpp"

namespace waveblas {
namespace {

constexpr int check_threads = 256;

/// Lowers `*first_bad` to the position of each element that breaks the rule, or that differs from
/// its counterpart, if there are any. A thread owns an element.
__global__ __launch_bounds__(check_threads) void find_bad_kernel(IndexArray array, int64_t count,
                                                                 IndexRule rule,
                                                                 IndexArray counterparts,
                                                                 unsigned long long* first_bad) {
    await_previous_kernel();
    const int64_t i = grid_index();
    if (i >= count) return;
    const int64_t value = array.untrusted(i);
    const bool falls = rule.never_falls && i > 0 && value < array.untrusted(i - 1);
    const bool differs = counterparts.exists() && value != counterparts.untrusted(i);
    if (falls || differs || value < rule.lowest || value > rule.highest) {
        atomicMin(first_bad, static_cast<unsigned long long>(i));
    }
}

int64_t search(const Context& context, Scratch& scratch, const UntrustedArray& array,
               IndexRule rule, const void* counterparts) {
    int64_t first_bad = -1;
    if (array.size == 0) return first_bad;
    auto* verdict = scratch.take<unsigned long long>(1);
    scratch.clear(verdict, sizeof *verdict, 0xff);
    launch(context, find_bad_kernel, {ceil_div(array.size, check_threads), check_threads},
           IndexArray(array.data, array.type, 0), array.size, rule,
           IndexArray(counterparts, array.type, 0), verdict);
    context.fetch(&first_bad, verdict, sizeof first_bad);
    return first_bad;
}

[[noreturn]] void reject(const Context& context, const std::string& name,
                         const UntrustedArray& array, int64_t position,
                         const std::string& expected) {
    fail(WAVEBLAS_INVALID_INDEX, name, "[", position, "] is ", array.fetch(context, position),
         ", expected ", expected);
}

}  // namespace

int64_t UntrustedArray::fetch(const Context& context, int64_t position) const {
    const int bytes = type_info(type).size;
    int64_t wide = 0;
    context.fetch(&wide, static_cast<const char*>(data) + position * bytes, bytes);
    return type == WAVEBLAS_I64 ? wide : static_cast<int32_t>(wide);
}

int64_t UntrustedArray::find_bad(Context& context, IndexRule rule) const {
    Scratch scratch(context);
    return search(context, scratch, *this, rule, nullptr);
}

void check_indices(Context& context, const std::string& name, const UntrustedArray& array,
                   IndexRule rule) {
    const int64_t bad = array.find_bad(context, rule);
    if (bad < 0) return;
    if (rule.never_falls && bad > 0) rule.lowest = array.fetch(context, bad - 1);
    reject(context, name, array, bad, join(rule.lowest, " to ", rule.highest));
}

void check_offsets(Context& context, const std::string& name, const UntrustedArray& offsets,
                   int64_t base, int64_t entries) {
    if (offsets.fetch(context, 0) != base) {
        reject(context, name, offsets, 0, join("the base, ", base));
    }
    const bool known = entries != WAVEBLAS_UNKNOWN_ENTRIES;
    const int64_t end = known ? base + entries : INT64_MAX;
    check_indices(context, name, offsets, {base, end, true});
    if (known && offsets.fetch(context, offsets.size - 1) != end) {
        reject(context, name, offsets, offsets.size - 1, join("the base plus the entries, ", end));
    }
}

void check_equal(const Context& context, Scratch& scratch, const char* name,
                 const UntrustedArray& array, const void* expected) {
    const int64_t bad = search(context, scratch, array, {INT64_MIN, INT64_MAX}, expected);
    if (bad < 0) return;
    const UntrustedArray right{expected, array.type, array.size};
    reject(context, name, array, bad, join(right.fetch(context, bad)));
}

void check_indices(Context& context, const char* name, const waveblas_sparse_vector& x) {
    check_indices(context, join(name, ".indices"), {x.indices, x.indexing.index_type, x.entries},
                  IndexRule::within(x.size, x.indexing.base));
}

void check_indices(Context& context, const char* name, const waveblas_sparse_matrix& a) {
    if (has_slots(a)) return;  // An index outside the matrix ends its line.
    const int64_t base = a.indexing.base;
    int64_t entries = a.entries;
    if (entries == WAVEBLAS_UNKNOWN_ENTRIES && a.values == nullptr) entries = 0;
    if (has_offsets(a)) {
        const int64_t lines = count_lines(a);
        const UntrustedArray offsets{a.offsets, a.indexing.offset_type, lines + 1};
        check_offsets(context, join(name, ".offsets"), offsets, base, entries);
        if (entries == WAVEBLAS_UNKNOWN_ENTRIES) entries = offsets.fetch(context, lines) - base;
    }
    const auto check = [&](const char* field, const void* data, int64_t extent) {
        if (data == nullptr) return;  // The call has no use for them.
        check_indices(context, join(name, field), {data, a.indexing.index_type, entries},
                      IndexRule::within(extent / block_side(a), base));
    };
    if (has_row_indices(a)) check(".row_indices", a.row_indices, a.rows);
    if (has_col_indices(a)) check(".col_indices", a.col_indices, a.cols);
}

}  // namespace waveblas
