#include "device/index_buffer.hpp"
#include "device/line_walk.hpp"
#include "device/numbers.hpp"
#include "sparse/sparse_convert/sparse_convert.hpp"
#include "sparse/sparse_sort/sparse_sort.hpp"
#include "sparse/sparse_validate/sparse_validate.hpp"

namespace waveblas {
namespace {

constexpr int threads = 256;
using Walk = LineWalk<threads, 8>;

constexpr int kinds = ceil_log2(order_findings);

/// Compares each entry with the diagonal and with the one before it, and sets `seen[k]` if it finds
/// `1 << k`.
__global__ __launch_bounds__(threads) void order_kernel(SparseView<char> a, int64_t entries,
                                                        unsigned* seen) {
    await_previous_kernel();
    const int64_t origin = a.first_entry();
    unsigned found = 0;
    shared_memory<Walk>()->for_each(a, entries, [&](int /*item*/, int64_t i, int64_t line) {
        const int64_t entry = origin + i;
        const int64_t position = a.positions[entry];
        if (position > line) found |= WAVEBLAS_FOUND_ABOVE_DIAGONAL;
        if (position < line) found |= WAVEBLAS_FOUND_BELOW_DIAGONAL;
        if (i == 0) return;
        if (a.line_indices.exists()) {
            if (a.line_indices[entry - 1] > line) found |= WAVEBLAS_FOUND_UNSORTED_COO_ROWS;
            if (a.line_indices[entry - 1] != line) return;
        } else if (a.offsets[line] == entry) {
            return;
        }
        if (a.positions[entry - 1] == position) found |= WAVEBLAS_FOUND_REPEAT;
        if (a.positions[entry - 1] > position) found |= WAVEBLAS_FOUND_UNSORTED_LINE;
    });
    // Looking first keeps the threads from queueing their stores at one address.
    for (int k = 0; k < kinds; ++k) {
        if ((found >> k & 1) != 0 && seen[k] == 0) seen[k] = 1;
    }
}

uint32_t compare_neighbours(const Context& context, Scratch& scratch,
                            const waveblas_sparse_matrix& a) {
    unsigned seen[kinds];
    auto* const seen_on_device = scratch.take<unsigned>(kinds);
    scratch.clear(seen_on_device, sizeof seen);
    launch(context, order_kernel, Walk::grid(a.entries), SparseView<char>(a), a.entries,
           seen_on_device);
    context.fetch(seen, seen_on_device, sizeof seen);
    uint32_t found = 0;
    for (int k = 0; k < kinds; ++k) found |= seen[k] << k;
    return found;
}

waveblas_sparse_matrix sorted_pattern(const Context& context, Scratch& scratch,
                                      const waveblas_sparse_matrix& a) {
    const auto take = [&](int32_t type, int64_t count) {
        return scratch.take<char>(count * type_info(type).size);
    };
    waveblas_sparse_matrix copy = a;
    copy.values = nullptr;
    copy.col_indices = take(a.indexing.index_type, a.entries);
    if (a.format == WAVEBLAS_COO) {
        copy.row_indices = take(a.indexing.index_type, a.entries);
    } else {
        copy.offsets = take(a.indexing.offset_type, a.rows + 1);
    }
    convert(context, scratch, {a, copy});
    sort_entries(context, scratch, copy);
    return copy;
}

void examine_order(Context& context, const SparseValidateCall& call) {
    Scratch scratch(context);
    uint32_t found = compare_neighbours(context, scratch, call.a);
    // Only in a sorted matrix must repeats be neighbours.
    if ((call.wanted & ~found & WAVEBLAS_FOUND_REPEAT) != 0 &&
        (found & (WAVEBLAS_FOUND_UNSORTED_LINE | WAVEBLAS_FOUND_UNSORTED_COO_ROWS)) != 0) {
        found |= compare_neighbours(context, scratch, sorted_pattern(context, scratch, call.a));
    }
    *call.found = found;
}

template <class T>
void launch_sparse_validate(Context& context, const SparseValidateCall& call) {
    examine_order(context, call);
}

}  // namespace

#include "generated/sparse_validate_table.inc"

}  // namespace waveblas
