#include "device/flags.hpp"
#include "sparse/convert/sparse_convert/sparse_convert.hpp"
#include "sparse/convert/sparse_repack/padding.hpp"
#include "sparse/convert/sparse_repack/sparse_repack.hpp"
#include "sparse/convert/sparse_repack/unpadding.hpp"
#include "sparse/primitives/line_counts.hpp"
#include "sparse/primitives/pattern_union.hpp"

namespace waveblas {
namespace {

/// A thread raises `*longest`, which starts at zero, to the length of one row.
__global__ __launch_bounds__(padding_threads) void longest_row_kernel(IndexArray offsets,
                                                                      int64_t rows,
                                                                      unsigned long long* longest) {
    await_previous_kernel();
    const int64_t row = grid_index();
    if (row >= rows) return;
    const auto length = static_cast<unsigned long long>(offsets[row + 1] - offsets[row]);
    if (length > load_relaxed(longest)) atomicMax(longest, length);
}

/// Arrays in scratch memory for the entries of `a`, one for each of its values.
waveblas_sparse_matrix take_csr_like(Scratch& scratch, const waveblas_sparse_matrix& a) {
    const int64_t entries = a.entries * values_per_entry(a);
    const IndexBuffer columns = IndexBuffer::take(scratch, entries, a.cols);
    const IndexBuffer offsets = IndexBuffer::take(scratch, a.rows + 1, at_least(entries, a.cols));
    void* const values =
        a.values != nullptr ? scratch.take<char>(entries * type_info(a.type).size) : nullptr;
    waveblas_sparse_matrix copy = waveblas_csr(
        static_cast<waveblas_type>(a.type), a.rows, a.cols, entries, offsets.data(), columns.data(),
        values, waveblas_indexing_of(offsets.type(), columns.type(), 0));
    copy.flags = a.flags & WAVEBLAS_CONJUGATE;
    return copy;
}

waveblas_sparse_matrix unpadded(const Context& context, Scratch& scratch,
                                const waveblas_sparse_matrix& a) {
    const waveblas_sparse_matrix copy = take_csr_like(scratch, a);
    const IndexBuffer offsets = IndexBuffer::offsets_of(copy);
    measure_padded_rows(context, a, offsets);
    Scan(context, scratch)(offsets, a.rows, offsets);
    unpad(context, a, Entries::of(copy));
    return copy;
}

void repack_to_csr(const Context& context, Scratch& scratch, waveblas_sparse_matrix a,
                   const StagedOutput& output, const LineCounts& counts) {
    if (lines_are_columns(a) && a.entries > 0) {
        // CSR is BSR with blocks of side 1.
        a = as_csr(context, scratch, a);
        a.format = WAVEBLAS_BSR;
        a.reserved[0] = 1;
    }
    if (output.writes(WAVEBLAS_OFFSETS)) {
        if (a.entries > 0) {
            measure_padded_rows(context, a, IndexBuffer(counts.data(), WAVEBLAS_I64, 0));
        } else {
            scratch.clear(counts.data(), (a.rows + 1) * sizeof(int64_t));
        }
        counts.write_offsets();
    }
    if (output.writes_entries() && a.entries > 0) unpad(context, a, written_entries(output));
}

template <class T>
void repack_to_bsr(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a,
                   const StagedOutput& output, const LineCounts& counts) {
    const waveblas_sparse_matrix& b = output.matrix;
    TermPatterns pattern;
    if (a.entries > 0 && output.parts != WAVEBLAS_VALUES)
        pattern.terms[pattern.count++] = TermPattern(nullptr, a, block_side(b));
    LongRowLists lists(context, scratch, count_lines(b));
    if (output.writes(WAVEBLAS_OFFSETS)) {
        launch_union(context, pattern, b, counts.data(), lists);
        counts.write_offsets();
    }
    if (output.writes(WAVEBLAS_INDICES) && output.writes_entries())
        launch_union(context, pattern, b, nullptr, lists);
    if (!output.writes(WAVEBLAS_VALUES) || !output.writes_entries() || b.rows == 0) return;
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, fill_blocks_kernel<T, Lanes>,
               {ceil_div(b.rows, padding_threads / Lanes), padding_threads}, SparseView<T>(a),
               BlockRows(b), b.rows, static_cast<T*>(const_cast<void*>(b.values)));
    });
}

template <class T>
void repack_to_ell(const Context& context, const Scratch& scratch, const waveblas_sparse_matrix& a,
                   const StagedOutput& output, const LineCounts& counts) {
    const waveblas_sparse_matrix& b = output.matrix;
    if (output.writes(WAVEBLAS_OFFSETS)) {
        scratch.clear(counts.data(), sizeof(int64_t));
        if (a.entries > 0) {
            launch(context, longest_row_kernel,
                   {ceil_div(a.rows, padding_threads), padding_threads}, IndexBuffer::offsets_of(a),
                   a.rows, reinterpret_cast<unsigned long long*>(counts.data()));
        }
        counts.write_offsets();
    }
    if (!output.writes_entries()) return;
    launch(context, fill_slots_kernel<T>, {ceil_div(b.entries, padding_threads), padding_threads},
           SparseView<T>(a), Divider(b.rows), slots_per_line(b), written_entries(output).keys,
           static_cast<T*>(const_cast<void*>(b.values)));
}

template <class T>
void launch_sparse_repack(Context& context, const SparseRepackCall& call) {
    const StagedOutput& output = call.output;
    Scratch scratch(context);
    const LineCounts counts(context, scratch, output);
    if (output.matrix.format == WAVEBLAS_CSR) {
        repack_to_csr(context, scratch, call.a, output, counts);
    } else {
        // A matrix without entries need not have any array.
        const waveblas_sparse_matrix a =
            call.a.entries > 0
                ? as_csr(context, scratch, call.a)
                : waveblas_csr(static_cast<waveblas_type>(call.a.type), call.a.rows, call.a.cols, 0,
                               nullptr, nullptr, nullptr, call.a.indexing);
        has_blocks(output.matrix) ? repack_to_bsr<T>(context, scratch, a, output, counts)
                                  : repack_to_ell<T>(context, scratch, a, output, counts);
    }
    counts.write_total();
}

}  // namespace

waveblas_sparse_matrix as_csr(const Context& context, Scratch& scratch, waveblas_sparse_matrix a) {
    if (is_padded(a) && a.entries > 0) {
        const bool by_column = lines_are_columns(a);
        a = unpadded(context, scratch, by_lines(a));
        if (by_column) a = waveblas_sparse_transposed(a);
    }
    if (a.format == WAVEBLAS_CSR) return a;
    const waveblas_sparse_matrix copy = take_csr_like(scratch, a);
    convert(context, scratch, {a, copy});
    return copy;
}

#include "generated/sparse_repack_table.inc"

}  // namespace waveblas
