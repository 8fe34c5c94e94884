#include <algorithm>

#include "device/numbers.hpp"
#include "sparse/convert/sparse_sort/line_sort.hpp"
#include "sparse/convert/sparse_sort/sparse_sort.hpp"
#include "sparse/primitives/radix_sort.hpp"

namespace waveblas {
namespace {

/// By column and then, keeping that order, by row.
void sort_coordinates(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a) {
    const ValueWords words(a.type, a.values, a.values);
    const Entries home = Entries::of(a);
    const Entries spare{IndexBuffer::take(scratch, a.entries, a.cols),
                        IndexBuffer::take(scratch, a.entries, a.rows),
                        scratch.take<char>(a.entries * words.value_bytes())};
    const RadixSort sort(context, scratch, a.entries, std::max(a.rows, a.cols), words);

    sort(home, a.cols, spare, home);
    const int column_passes = RadixSort::passes(a.cols);
    const Entries here = (column_passes % 2 == 1 ? spare : home).transposed();
    const Entries there = (column_passes % 2 == 1 ? home : spare).transposed();
    sort(here, a.rows, there, here);
    if ((column_passes + RadixSort::passes(a.rows)) % 2 == 1) {
        copy_entries(context, spare, a.entries, words, home);
    }
}

template <class T>
void launch_sparse_sort(Context& context, const SparseSortCall& call) {
    Scratch scratch(context);
    sort_entries(context, scratch, call.a);
}

}  // namespace

void sort_entries(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a) {
    if (is_coordinate(a)) return sort_coordinates(context, scratch, a);
    sort_lines(context, scratch, a);
}

#include "generated/sparse_sort_table.inc"

}  // namespace waveblas
