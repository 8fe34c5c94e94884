// A counting sort of the entries by column.
#include "device/line_walk.hpp"
#include "sparse/primitives/entries.hpp"
#include "sparse/primitives/regroup.hpp"

namespace waveblas {
namespace {

using Counter = unsigned long long;

constexpr int regroup_threads = 256;
using RegroupWalk = LineWalk<regroup_threads, 2>;

/// A thread owns an entry. Of a run of entries in one column, only the two ends count: one takes
/// away where the run starts, and the other adds where it stops.
__global__ __launch_bounds__(regroup_threads) void count_columns_kernel(SparseView<char> a,
                                                                        int64_t room,
                                                                        Counter* counts,
                                                                        Counter* unsorted) {
    await_previous_kernel();
    const int64_t i = grid_index();
    const int64_t entries = a.entries_within(room);
    if (i >= entries) return;
    const IndexArray cols = a.positions.from(a.first_entry());
    const int64_t col = cols[i];
    const int64_t previous = i > 0 ? cols[i - 1] : -1;
    const bool stops = i + 1 == entries || cols[i + 1] != col;
    const Counter change = (stops ? i + 1 : 0) - (previous != col ? i : 0);
    if (change != 0) atomicAdd(&counts[col], change);
    if (previous > col && *unsorted == 0) *unsorted = 1;
}

/// Moves each entry to its column's next free place. Sorted entries stay where they are.
__global__ __launch_bounds__(regroup_threads) void regroup_kernel(SparseView<char> a, int64_t room,
                                                                  Counter* cursors,
                                                                  const Counter* unsorted,
                                                                  ValueWords words,
                                                                  IndexBuffer rows, void* values) {
    await_previous_kernel();
    const int64_t origin = a.first_entry();
    const int64_t entries = a.entries_within(room);
    shared_memory<RegroupWalk>()->for_each(a, entries, [&](int /*item*/, int64_t i, int64_t row) {
        const int64_t col = a.positions[origin + i];
        int64_t place = i;
        if (*unsorted != 0) {
            place = static_cast<int64_t>(atomicAdd(&cursors[col], Counter{1}));
        } else if (i + 1 == entries || a.positions[origin + i + 1] != col) {
            cursors[col] = i + 1;
        }
        rows.set(place, row);
        words.copy(const_cast<char*>(a.values), origin + i, values, place);
    });
}

}  // namespace

Regrouping::Regrouping(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a)
    : context_(context),
      scratch_(scratch),
      counters_(scratch.take<Counter>(a.cols + 3)),
      rows_(IndexBuffer::take(scratch, a.entries, a.rows)),
      values_(scratch.take<char>(a.entries * type_info(a.type).size)),
      scan_(context, scratch) {}

waveblas_sparse_matrix Regrouping::operator()(const waveblas_sparse_matrix& a) const {
    Counter* const unsorted = counters_;
    Counter* const offsets = counters_ + 1;
    // Each column's cursor moves from its start to its end, which is the next column's offset.
    Counter* const cursors = offsets + 1;
    const IndexBuffer starts(cursors, WAVEBLAS_I64, 0);

    scratch_.clear(counters_, (a.cols + 2) * sizeof(Counter));
    if (a.entries > 0) {
        launch(context_, count_columns_kernel,
               {ceil_div(a.entries, regroup_threads), regroup_threads}, SparseView<char>(a),
               a.entries, cursors, unsorted);
        scan_(starts, a.cols, starts);
        launch(context_, regroup_kernel, RegroupWalk::grid(a.entries), SparseView<char>(a),
               a.entries, cursors, unsorted, ValueWords(a.type, a.values, values_), rows_, values_);
    }

    waveblas_sparse_matrix regrouped =
        waveblas_csc(static_cast<waveblas_type>(a.type), a.rows, a.cols, a.entries, offsets,
                     rows_.data(), values_, waveblas_indexing_of(WAVEBLAS_I64, rows_.type(), 0));
    regrouped.flags = a.flags;
    return regrouped;
}

}  // namespace waveblas
