// The skeleton of kernels that visit each entry of a sparse matrix and need to know its line.
#pragma once

#include "device/block.hpp"
#include "device/sparse_view.hpp"

namespace waveblas {

/// Finds the lines of a block's *tile* of entries, and lives in its shared memory.
///
/// The block searches once, for its first line. Each line from there then marks its first entry and
/// any that starts a word of marks, so that an entry finds the nearest mark in its own word.
template <int Threads, int Items>
class LineWalk {
public:
    static constexpr int items = Items;
    static constexpr int tile = Threads * Items;

    static Grid grid(int64_t entries) {
        return {ceil_div(entries, tile), Threads, sizeof(LineWalk)};
    }

    /// Calls `body(item, i, line)` for this thread's part of the first `entries` entries, where
    /// `i` counts from the matrix's first. Every thread must take part. A block that takes several
    /// tiles needs a barrier between them.
    template <class T, class Body>
    __device__ void for_each(const SparseView<T>& a, int64_t entries, Body body,
                             int64_t tile_index = block_index()) {
        const int64_t first = tile_index * tile;
        if (first >= entries) return;
        const int count = at_most(tile, entries - first);
        if (a.offsets.exists()) mark_lines(a, a.first_entry() + first, count);
#pragma unroll
        for (int item = 0; item < Items; ++item) {
            const int i = item * Threads + thread_index();
            if (i >= count) return;
            body(item, first + i, a.offsets.exists() ? line_of(i) : a.line_indices[first + i]);
        }
    }

private:
    static constexpr int word_bits = 32;
    static constexpr int most_marking_lines = 8 * tile;

    template <class T>
    __device__ void mark_lines(const SparseView<T>& a, int64_t first, int count) {
        for (int word = thread_index(); word < tile / word_bits; word += Threads) marks_[word] = 0;
        __syncthreads();
        const int64_t first_line =
            block_partition_point(ceil_log2(Threads), a.lines - 1,
                                  [&](int64_t line) { return a.offsets[line + 1] <= first; });
        const int64_t end_line = at_most(a.lines, first_line + most_marking_lines);
        if (a.offsets[end_line] >= first + count) {
            for (int64_t line = first_line + thread_index(); line < end_line; line += Threads) {
                const int begin = at_most(count, at_least(0, a.offsets[line] - first));
                const int end = at_most(count, at_least(0, a.offsets[line + 1] - first));
                if (begin < end) mark(begin, line);
                for (int i = round_up(begin, word_bits); i < end; i += word_bits) lines_[i] = line;
                if (end == count) break;
            }
        } else {
            // Most lines are empty, so it is quicker for each entry to search.
            int64_t line = first_line;
            for (int i = thread_index(); i < count; i += Threads) {
                line = a.line_of(first + i, line);
                mark(i, line);
            }
        }
        __syncthreads();
    }

    __device__ void mark(unsigned i, int64_t line) {
        atomicOr(&marks_[i / word_bits], 1U << i % word_bits);
        lines_[i] = line;
    }

    [[nodiscard]] __device__ int64_t line_of(unsigned i) const {
        const uint64_t marks = marks_[i / word_bits] | 1;
        return lines_[i - __builtin_clzll(marks << (63 - i % word_bits))];
    }

    int64_t lines_[tile];  ///< Of the marked entries.
    unsigned marks_[tile / word_bits];
};

}  // namespace waveblas
