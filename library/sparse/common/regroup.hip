// A counting sort of the entries by column.
#include "device/line_walk.hpp"
#include "sparse/common/entries.hpp"
#include "sparse/common/regroup.hpp"
#include "sparse/common/scan.hpp"

namespace waveblas {
namespace {

using Counter = unsigned long long;

constexpr int threads = 256;
using Walk = LineWalk<threads, 2>;

/// A thread owns an entry, and counts it for its column.
__global__ __launch_bounds__(threads) void count_kernel(SparseView<char> a, int64_t room,
                                                        Counter* counts) {
    await_previous_kernel();
    if (grid_index() >= a.entries_within(room)) return;
    atomicAdd(&counts[a.positions[a.first_entry() + grid_index()]], Counter{1});
}

/// Moves each entry to its column's next free place.
__global__ __launch_bounds__(threads) void regroup_kernel(SparseView<char> a, int64_t room,
                                                          Counter* cursors, ValueWords words,
                                                          IndexBuffer rows, void* values) {
    await_previous_kernel();
    const int64_t origin = a.first_entry();
    const int64_t entries = a.entries_within(room);
    shared_memory<Walk>()->for_each(a, entries, [&](int /*item*/, int64_t i, int64_t row) {
        const auto place =
            static_cast<int64_t>(atomicAdd(&cursors[a.positions[origin + i]], Counter{1}));
        rows.set(place, row);
        words.copy(const_cast<char*>(a.values), origin + i, values, place);
    });
}

}  // namespace

waveblas_sparse_matrix regroup_by_column(Context& context, Scratch& scratch,
                                         const waveblas_sparse_matrix& a) {
    auto* const offsets = scratch.take<Counter>(a.cols + 2);
    const IndexBuffer rows = IndexBuffer::take(scratch, a.entries, a.rows);
    void* const values = scratch.take<char>(a.entries * type_info(a.type).size);
    const Scan scan(context, scratch);

    // Each column's cursor moves from its start to its end, which is the next column's offset.
    Counter* const cursors = offsets + 1;
    const IndexBuffer starts(cursors, WAVEBLAS_I64, 0);

    scratch.clear(offsets, (a.cols + 1) * sizeof(Counter));
    launch(context, count_kernel, {ceil_div(a.entries, threads), threads}, SparseView<char>(a),
           a.entries, cursors);
    scan(starts, a.cols, starts);
    launch(context, regroup_kernel, Walk::grid(a.entries), SparseView<char>(a), a.entries, cursors,
           ValueWords(a.type, a.values, values), rows, values);

    waveblas_sparse_matrix regrouped =
        waveblas_csc(static_cast<waveblas_type>(a.type), a.rows, a.cols, a.entries, offsets,
                     rows.data(), values, waveblas_indexing_of(WAVEBLAS_I64, rows.type(), 0));
    regrouped.flags = a.flags;
    return regrouped;
}

}  // namespace waveblas
