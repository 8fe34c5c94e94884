#include "device/findings.hpp"
#include "device/index_buffer.hpp"
#include "device/line_walk.hpp"
#include "device/numbers.hpp"
#include "sparse/convert/sparse_convert/sparse_convert.hpp"
#include "sparse/convert/sparse_sort/sparse_sort.hpp"
#include "sparse/convert/sparse_validate/sparse_validate.hpp"
#include "sparse/primitives/offsets.hpp"

namespace waveblas {
namespace {

constexpr int order_threads = 256;
using Walk = LineWalk<order_threads, 8>;
using OrderFindings = Findings<ceil_log2(order_findings)>;

/// Compares each entry with the diagonal and with the one before it. A block owns a tile of them.
__global__ __launch_bounds__(order_threads) void order_kernel(SparseView<char> a, int64_t entries,
                                                              OrderFindings findings) {
    await_previous_kernel();
    unsigned found = 0;
    shared_memory<Walk>()->for_each(a, entries, [&](int /*item*/, int64_t entry, int64_t line) {
        const int64_t position = a.positions[entry];
        if (position > line) found |= WAVEBLAS_FOUND_ABOVE_DIAGONAL;
        if (position < line) found |= WAVEBLAS_FOUND_BELOW_DIAGONAL;
        if (entry == 0) return;
        if (a.line_indices.exists()) {
            if (a.line_indices[entry - 1] > line) found |= WAVEBLAS_FOUND_UNSORTED_COO_ROWS;
            if (a.line_indices[entry - 1] != line) return;
        } else if (a.offsets[line] == entry) {
            return;
        }
        if (a.positions[entry - 1] == position) found |= WAVEBLAS_FOUND_REPEAT;
        if (a.positions[entry - 1] > position) found |= WAVEBLAS_FOUND_UNSORTED_LINE;
    });
    findings.report(found);
}

uint32_t compare_neighbours(const Context& context, Scratch& scratch,
                            const waveblas_sparse_matrix& a) {
    const OrderFindings findings(scratch);
    launch(context, order_kernel, Walk::grid(a.entries), SparseView<char>(a), a.entries, findings);
    return findings.fetch(context);
}

waveblas_sparse_matrix sorted_pattern(const Context& context, Scratch& scratch,
                                      const waveblas_sparse_matrix& a) {
    const auto take = [&](int32_t type, int64_t count) {
        return scratch.take<char>(count * type_info(type).size);
    };
    waveblas_sparse_matrix copy = a;
    copy.values = nullptr;
    copy.col_indices = take(a.indexing.index_type, a.entries);
    if (has_row_indices(a)) {
        copy.row_indices = take(a.indexing.index_type, a.entries);
    } else {
        copy.offsets = take(a.indexing.offset_type, a.rows + 1);
    }
    convert(context, scratch, {a, copy});
    sort_entries(context, scratch, copy);
    return copy;
}

template <class T>
void launch_sparse_validate(Context& context, const SparseValidateCall& call) {
    Scratch scratch(context);
    waveblas_sparse_matrix a = call.a;
    if (call.starts_late) {
        a.offsets = scratch.take<char>((a.rows + 1) * type_info(a.indexing.offset_type).size);
        rebase_offsets(context, IndexBuffer::offsets_of(call.a), a.rows,
                       IndexBuffer::offsets_of(a));
    }
    uint32_t found = compare_neighbours(context, scratch, a);
    // Only in a sorted matrix must repeats be neighbours.
    if ((call.wanted & ~found & WAVEBLAS_FOUND_REPEAT) != 0 &&
        (found & (WAVEBLAS_FOUND_UNSORTED_LINE | WAVEBLAS_FOUND_UNSORTED_COO_ROWS)) != 0) {
        found |= compare_neighbours(context, scratch, sorted_pattern(context, scratch, a));
    }
    *call.found = found;
}

}  // namespace

#include "generated/sparse_validate_table.inc"

}  // namespace waveblas
