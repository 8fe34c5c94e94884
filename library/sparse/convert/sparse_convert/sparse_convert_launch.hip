#include <algorithm>

#include "device/numbers.hpp"
#include "sparse/convert/sparse_convert/sparse_convert.hpp"
#include "sparse/primitives/offsets.hpp"
#include "sparse/primitives/radix_sort.hpp"

namespace waveblas {
namespace {

/// From CSC or COO to CSR. The entries alternate between spare arrays and those of `b`, so
/// that they end in the latter.
void sort_by_row(const Context& context, Scratch& scratch, const SparseConvertCall& call,
                 ValueWords words) {
    const auto& [a, b] = call;
    const int passes = RadixSort::passes(a.rows);
    const auto take_indices = [&](bool needed, int64_t extent) {
        return needed ? IndexBuffer::take(scratch, call.a.entries, extent) : IndexBuffer();
    };
    const Entries result{take_indices(true, a.rows), IndexBuffer::cols_of(b),
                         const_cast<void*>(b.values)};
    const Entries spare{take_indices(passes > 1, a.rows),
                        take_indices(passes > 1 || compresses_columns(a), a.cols),
                        scratch.take<char>(passes > 1 ? a.entries * words.value_bytes() : 0)};
    const RadixSort sort(context, scratch, a.entries, std::max(a.rows, a.cols), words);
    const Entries& odd = passes % 2 == 1 ? result : spare;
    const Entries& even = passes % 2 == 1 ? spare : result;

    const waveblas_sparse_matrix by_column = waveblas_sparse_transposed(a);
    Entries source = Entries::of(by_column);
    if (compresses_columns(a)) {
        source.partners = even.partners;
        expand_offsets(context, by_column, source.partners);
    }
    sort(source, a.rows, odd, even);
    compress_indices(context, result.keys, a.entries, a.rows, IndexBuffer::offsets_of(b));
}

template <class T>
void launch_sparse_convert(Context& context, const SparseConvertCall& call) {
    Scratch scratch(context);
    convert(context, scratch, call);
}

}  // namespace

void convert(const Context& context, Scratch& scratch, const SparseConvertCall& call) {
    const auto& [a, b] = call;
    const IndexBuffer offsets = IndexBuffer::offsets_of(b);
    if (a.entries == 0) {
        if (offsets.exists()) rebase_offsets(context, IndexBuffer(), b.rows, offsets);
        return;
    }
    const ValueWords words(b.type, a.values, b.values);
    if (compresses_rows(b) && !compresses_rows(a)) {
        return sort_by_row(context, scratch, call, words);
    }
    copy_entries(context, Entries::of(a), a.entries, words, Entries::of(b));
    if (compresses_rows(b)) {
        rebase_offsets(context, IndexBuffer::offsets_of(a), b.rows, offsets);
    } else if (compresses_rows(a)) {
        expand_offsets(context, a, IndexBuffer::rows_of(b));
    }
}

#include "generated/sparse_convert_table.inc"

}  // namespace waveblas
