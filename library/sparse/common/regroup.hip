// A counting sort of the entries by column.
#include "core/types.hpp"
#include "device/scan.hpp"
#include "device/sparse_view.hpp"
#include "sparse/common/regroup.hpp"

namespace waveblas {
namespace {

constexpr int threads = 256;

using Counter = unsigned long long;

/// Values of any type are moved as 16-bit words; the atomic operation costs more than that does.
using Word = uint16_t;

/// A thread owns an entry, and counts it for its column.
__global__ __launch_bounds__(threads) void count_kernel(SparseView<Word> a, Counter* counts) {
    if (grid_index() < a.entries()) atomicAdd(&counts[a.positions[grid_index()]], Counter{1});
}

/// A thread owns an entry, and moves it to its column's next free place.
template <class Index>
__global__ __launch_bounds__(threads) void place_kernel(SparseView<Word> a, int words_per_value,
                                                        Counter* cursors, Index* rows,
                                                        Word* values) {
    const int64_t entry = grid_index();
    if (entry >= a.entries()) return;
    const auto place = static_cast<int64_t>(atomicAdd(&cursors[a.positions[entry]], Counter{1}));
    rows[place] = static_cast<Index>(a.line_of(entry));
    for (int word = 0; word < words_per_value; ++word) {
        values[place * words_per_value + word] = a.values[entry * words_per_value + word];
    }
}

template <class Index>
waveblas_sparse_matrix regroup(Context& context, Scratch& scratch, const waveblas_sparse_matrix& a,
                               waveblas_type index_type) {
    const int words_per_value = type_info(a.type).size / int{sizeof(Word)};
    auto* offsets = scratch.take<Counter>(a.cols + 1);
    auto* rows = scratch.take<Index>(a.entries);
    auto* values = scratch.take<Word>(a.entries * words_per_value);

    // Each column's cursor moves from its start to its end, which is the next column's offset.
    Counter* const cursors = offsets + 1;
    const Grid grid{ceil_div(a.entries, threads), threads};
    scratch.clear(offsets, (a.cols + 1) * sizeof(Counter));
    launch(context, count_kernel, grid, SparseView<Word>(a), cursors);
    exclusive_scan(context, scratch, cursors, a.cols);
    launch(context, place_kernel<Index>, grid, SparseView<Word>(a), words_per_value, cursors, rows,
           values);

    waveblas_sparse_matrix regrouped =
        waveblas_csc(static_cast<waveblas_type>(a.type), a.rows, a.cols, a.entries, offsets, rows,
                     values, waveblas_indices(WAVEBLAS_I64, index_type, 0));
    regrouped.flags = a.flags;
    return regrouped;
}

}  // namespace

waveblas_sparse_matrix regroup_by_column(Context& context, Scratch& scratch,
                                         const waveblas_sparse_matrix& a) {
    return a.rows <= INT32_MAX ? regroup<int32_t>(context, scratch, a, WAVEBLAS_I32)
                               : regroup<int64_t>(context, scratch, a, WAVEBLAS_I64);
}

}  // namespace waveblas
