#include "device/line_walk.hpp"
#include "sparse/common/offsets.hpp"

namespace waveblas {
namespace {

constexpr int expand_turns = 8;

/// A thread owns an offset.
__global__ __launch_bounds__(entry_threads) void compress_kernel(IndexArray indices,
                                                                 int64_t entries, int64_t lines,
                                                                 IndexBuffer offsets) {
    await_previous_kernel();
    const int64_t line = grid_index();
    if (line > lines) return;
    const auto precedes = [&](int64_t entry) { return indices[entry] < line; };
    offsets.set(line, partition_point<int64_t>(0, entries, precedes));
}

__global__ __launch_bounds__(entry_threads) void expand_kernel(SparseView<char> a, int64_t entries,
                                                               IndexBuffer indices) {
    await_previous_kernel();
    for_each_line_of<expand_turns>(
        a, entries, [&](int /*turn*/, int64_t i, int64_t line) { indices.set(i, line); });
}

__global__ __launch_bounds__(entry_threads) void rebase_kernel(IndexArray from, int64_t lines,
                                                               IndexBuffer to) {
    await_previous_kernel();
    const int64_t line = grid_index();
    if (line <= lines) to.set(line, from.exists() ? from[line] - from[0] : 0);
}

Grid offset_grid(int64_t lines) {
    return {ceil_div(lines + 1, entry_threads), entry_threads};
}

}  // namespace

void compress_indices(const Context& context, IndexArray indices, int64_t entries, int64_t lines,
                      IndexBuffer offsets) {
    launch(context, compress_kernel, offset_grid(lines), indices, entries, lines, offsets);
}

void expand_offsets(const Context& context, const waveblas_sparse_matrix& a, IndexBuffer indices) {
    launch(context, expand_kernel,
           {ceil_div(a.entries, entry_threads * expand_turns), entry_threads}, SparseView<char>(a),
           a.entries, indices);
}

void rebase_offsets(const Context& context, IndexArray from, int64_t lines, IndexBuffer to) {
    launch(context, rebase_kernel, offset_grid(lines), from, lines, to);
}

}  // namespace waveblas
