#include "core/views.hpp"
#include "device/launch.hpp"
#include "device/sparse_view.hpp"
#include "sparse/common/index_check.hpp"

namespace waveblas {
namespace {

constexpr int threads = 256;

/// What the elements of an array must satisfy.
struct Rule {
    int64_t lowest;
    int64_t highest;
    bool never_falls = false;
};

/// Lowers `*first_bad` to the position of each element that breaks the rule. A thread owns one.
__global__ __launch_bounds__(threads) void find_bad_kernel(IndexArray array, int64_t count,
                                                           Rule rule,
                                                           unsigned long long* first_bad) {
    await_previous_kernel();
    const int64_t i = grid_index();
    if (i >= count) return;
    const int64_t value = array.untrusted(i);
    const bool falls = rule.never_falls && i > 0 && value < array.untrusted(i - 1);
    if (falls || value < rule.lowest || value > rule.highest) {
        atomicMin(first_bad, static_cast<unsigned long long>(i));
    }
}

struct NamedArray {
    Context& context;
    std::string name;
    const void* data;
    int32_t type;

    [[nodiscard]] int64_t fetch(int64_t position) const {
        int64_t wide = 0;
        context.fetch(&wide, static_cast<const char*>(data) + position * type_info(type).size,
                      type_info(type).size);
        return type == WAVEBLAS_I64 ? wide : static_cast<int32_t>(wide);
    }

    [[noreturn]] void reject(int64_t position, const std::string& expected) const {
        fail(WAVEBLAS_INVALID_INDEX, name, "[", position, "] is ", fetch(position), ", expected ",
             expected);
    }

    void check(int64_t count, Rule rule) const {
        if (count == 0) return;
        int64_t first_bad = -1;
        {
            Scratch scratch(context);
            auto* verdict = scratch.take<unsigned long long>(1);
            check_hip(hipMemsetAsync(verdict, 0xff, sizeof *verdict, context.stream), "checking");
            launch(context, find_bad_kernel, {ceil_div(count, threads), threads},
                   IndexArray(data, type, 0), count, rule, verdict);
            context.fetch(&first_bad, verdict, sizeof first_bad);
        }
        if (first_bad < 0) return;
        if (rule.never_falls && first_bad > 0) rule.lowest = fetch(first_bad - 1);
        reject(first_bad, join(rule.lowest, " to ", rule.highest));
    }
};

/// Returns the number of entries.
int64_t check_offsets(const NamedArray& offsets, const waveblas_sparse_matrix& a) {
    const int64_t base = a.indexing.base;
    const int64_t lines = by_lines(a).rows;
    if (offsets.fetch(0) != base) offsets.reject(0, join("the base, ", base));
    const int64_t last = offsets.fetch(lines);
    const bool unknown = a.entries == WAVEBLAS_UNKNOWN_ENTRIES;
    const int64_t end = !unknown ? base + a.entries : a.values == nullptr ? base : INT64_MAX;
    offsets.check(lines + 1, {base, end, true});
    if (!unknown && last != end) offsets.reject(lines, join("the base plus the entries, ", end));
    return last - base;
}

}  // namespace

void check_indices(Context& context, const char* name, const waveblas_sparse_vector& x) {
    const NamedArray indices{context, join(name, ".indices"), x.indices, x.indexing.index_type};
    indices.check(x.entries, {x.indexing.base, x.indexing.base + x.size - 1});
}

void check_indices(Context& context, const char* name, const waveblas_sparse_matrix& a) {
    int64_t entries = a.entries;
    if (a.format != WAVEBLAS_COO) {
        entries =
            check_offsets({context, join(name, ".offsets"), a.offsets, a.indexing.offset_type}, a);
    }
    const auto check = [&](const char* field, const void* data, int64_t extent) {
        const NamedArray indices{context, join(name, field), data, a.indexing.index_type};
        indices.check(entries, {a.indexing.base, a.indexing.base + extent - 1});
    };
    if (a.format != WAVEBLAS_CSR) check(".row_indices", a.row_indices, a.rows);
    if (a.format != WAVEBLAS_CSC) check(".col_indices", a.col_indices, a.cols);
}

}  // namespace waveblas
