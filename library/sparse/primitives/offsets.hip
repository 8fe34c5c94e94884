#include "device/line_walk.hpp"
#include "sparse/primitives/offsets.hpp"

namespace waveblas {
namespace {

constexpr int offset_threads = 256;
constexpr int offsets_per_thread = 4;
constexpr int offsets_per_block = offset_threads * offsets_per_thread;

using OffsetWalk = LineWalk<offset_threads, 8>;

/// The block finds the entries of its lines, and a thread then bisects those for each of its own.
__global__ __launch_bounds__(offset_threads) void compress_kernel(IndexArray indices,
                                                                  int64_t entries, int64_t lines,
                                                                  IndexBuffer offsets) {
    await_previous_kernel();
    const int64_t first_line = block_index() * offsets_per_block;
    if (first_line > lines) return;
    const auto start_of = [&](int64_t line) {
        if (line == 0 || line >= lines) return line == 0 ? 0 : entries;
        return block_partition_point(ceil_log2(offset_threads), entries,
                                     [&](int64_t entry) { return indices[entry] < line; });
    };
    const int64_t begin = start_of(first_line);
    const int64_t count = start_of(first_line + offsets_per_block) - begin;
    const IndexArray own = indices.from(begin);

    const auto bisect = [&]<class Int>(Int length, auto line_at) {
        const auto line = [&](int k) -> Int {
            return first_line + k * offset_threads + thread_index();
        };
        Int before[offsets_per_thread] = {};
        for (; length > 0; length /= 2) {
#pragma unroll
            for (int k = 0; k < offsets_per_thread; ++k) {
                if (line_at(before[k] + length / 2) < line(k)) before[k] += length - length / 2;
            }
        }
#pragma unroll
        for (int k = 0; k < offsets_per_thread; ++k) {
            if (line(k) <= lines) offsets.set(line(k), begin + before[k]);
        }
    };
    if ((count | lines) < 1 << 30) {
        bisect(static_cast<int>(count), [&](int i) { return own.at<int>(i); });
    } else {
        bisect(count, [&](int64_t i) { return own[i]; });
    }
}

/// Writes the line of each entry. A block owns a tile of entries.
__global__ __launch_bounds__(offset_threads) void expand_kernel(SparseView<char> a, int64_t entries,
                                                                IndexBuffer indices) {
    await_previous_kernel();
    shared_memory<OffsetWalk>()->for_each(
        a, entries, [&](int /*item*/, int64_t i, int64_t line) { indices.set(i, line); });
}

/// `to[i] = from[i] - from[0]`, or 0 without `from`. A thread owns an offset.
__global__ __launch_bounds__(offset_threads) void rebase_kernel(IndexArray from, int64_t lines,
                                                                IndexBuffer to) {
    await_previous_kernel();
    const int64_t line = grid_index();
    if (line <= lines) to.set(line, from.exists() ? from[line] - from[0] : 0);
}

}  // namespace

void compress_indices(const Context& context, IndexArray indices, int64_t entries, int64_t lines,
                      IndexBuffer offsets) {
    launch(context, compress_kernel, {ceil_div(lines + 1, offsets_per_block), offset_threads},
           indices, entries, lines, offsets);
}

void expand_offsets(const Context& context, const waveblas_sparse_matrix& a, IndexBuffer indices) {
    launch(context, expand_kernel, OffsetWalk::grid(a.entries), SparseView<char>(a), a.entries,
           indices);
}

void rebase_offsets(const Context& context, IndexArray from, int64_t lines, IndexBuffer to) {
    launch(context, rebase_kernel, {ceil_div(lines + 1, offset_threads), offset_threads}, from,
           lines, to);
}

}  // namespace waveblas
