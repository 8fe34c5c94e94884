// The positions of long rows. A block owns a row, and takes its columns a *window* at a time. A
// first walk *marks* the words that have any position. The second sets their bits, with the words
// side by side in the order of their marks, so nothing needs to be hashed or sorted.
#pragma once

#include "device/block.hpp"
#include "device/flags.hpp"
#include "sparse/primitives/product_walk.hpp"
#include "sparse/primitives/union_task.hpp"

namespace waveblas {

constexpr int long_union_threads = 256;

/// Lives in a block's shared memory. An `Int` holds any column.
template <int Lanes, class Int>
class RowBitmap {
public:
    __device__ void run(const UnionTask& task) {
        for (int64_t i = block_index(); i < task.long_rows.count(); i = grid_blocks() + drawn_) {
            // This keeps what follows from the row out of AMD's scalar registers, which would
            // spill.
            gather_row(task, platform::opaque_integer(task.long_rows.row(i)));
            if (thread_index() == 0) drawn_ = task.long_rows.draw();
            __syncthreads();
        }
    }

private:
    using Walk = ProductWalk<Lanes, Int>;

    __device__ void gather_row(const UnionTask& task, int64_t row) {
        int64_t positions = 0;
        for (int64_t first = platform::opaque_integer(positions); first < task.cols;) {
            const int marks = at_most(room, ceil_div(task.cols - first, 1 << 2 * word_bits_log2));
            const int64_t next = mark_words(task, row, first, marks);
            const int words =
                for_each_counted(marks_, marks, [&](int i, int before) { ranks_[i] = before; });
            for (int skipped = 0; skipped < words; skipped += room) {
                gather_words(task, row, first, marks, skipped);
                positions +=
                    for_each_counted(bits_, at_most(room, words - skipped), [&](int i, int before) {
                        if (task.counts != nullptr) return;
                        task.write_word((first >> word_bits_log2) + numbers_[i], bits_[i],
                                        task.offsets[row] + positions + before,
                                        task.offsets[row + 1]);
                    });
            }
            first = next;
        }
        if (task.counts != nullptr && thread_index() == 0)
            platform::in_device_memory(task.counts)[row] = positions;
    }

    static constexpr int room = 2048;
    static constexpr int window = room << 2 * word_bits_log2;
    static constexpr int waves = long_union_threads / Lanes;

    /// Most bits are set already, and a look costs far less than atomics that meet in one word.
    __device__ static void set(unsigned& bits, unsigned bit) {
        if ((load_relaxed(&bits) & bit) == 0) atomicOr(&bits, bit);
    }

    /// Calls `body(column)` for each product, with the column counted from `first`.
    template <class Body>
    __device__ void for_each_column(const UnionTask& task, int64_t row, int64_t first, Body body) {
        const int wave = thread_index() / Lanes;
        const auto start = static_cast<Int>(first);
#pragma unroll 1
        for (int term = 0; term < task.patterns.count; ++term) {
            walks_[wave].for_each(
                task.patterns[term], row, wave, waves, [](EntryRange all) { return all; },
                [&](const typename Walk::Round& products) {
#pragma unroll
                    for (int i = 0; i < products.count; ++i) {
                        if (products.has(i) && products.columns[i] >= start)
                            body(products.columns[i] - start);
                    }
                });
        }
    }

    /// Returns where the next window starts. If all words fit, they are all marked without a walk.
    __device__ int64_t mark_words(const UnionTask& task, int64_t row, int64_t first, int marks) {
        const bool all_fit = marks << word_bits_log2 <= room;
        for (int i = thread_index(); i < marks; i += long_union_threads)
            marks_[i] = all_fit ? ~0U : 0;
        if (thread_index() == 0) next_ = task.cols;
        __syncthreads();
        if (!all_fit) {
            int64_t least = task.cols;
            for_each_column(task, row, first, [&](Int column) {
                const auto word = static_cast<int>(column >> word_bits_log2);
                if (column < window) {
                    set(marks_[word >> word_bits_log2], bit_of(word));
                } else {
                    least = at_most(least, first + (column & -window));
                }
            });
            if (least < task.cols) atomicMin(&next_, static_cast<unsigned long long>(least));
            __syncthreads();
        }
        return static_cast<int64_t>(next_);
    }

    /// As many of the marked words as there is room for, after the first `skipped`.
    __device__ void gather_words(const UnionTask& task, int64_t row, int64_t first, int marks,
                                 int skipped) {
        for (int i = thread_index(); i < room; i += long_union_threads) bits_[i] = 0;
        for (int i = thread_index(); i < marks && task.counts == nullptr; i += long_union_threads) {
            unsigned place = ranks_[i] - skipped;
            for (unsigned marked = marks_[i]; marked != 0; marked &= marked - 1, ++place) {
                if (place < room) numbers_[place] = i << word_bits_log2 | lowest_bit(marked);
            }
        }
        __syncthreads();
        for_each_column(task, row, first, [&](Int column) {
            if (column >= window) return;
            const auto word = static_cast<int>(column >> word_bits_log2),
                       mark = word >> word_bits_log2;
            const unsigned place =
                ranks_[mark] + __builtin_popcount(marks_[mark] & (bit_of(word) - 1)) - skipped;
            if (place < room) set(bits_[place], bit_of(column));
        });
        __syncthreads();
    }

    /// Calls `body(i, the bits that are set before words[i])`, and counts them all.
    template <class Body>
    __device__ int for_each_counted(const unsigned* words, int count, Body body) {
        const int share = ceil_div(count, long_union_threads);
        const int begin = thread_index() * share, end = at_most(count, begin + share);
        int count_set = 0;
        for (int i = begin; i < end; ++i) count_set += __builtin_popcount(words[i]);
        const PrefixSum sums = scan_.sum(count_set);
        int before = static_cast<int>(sums.before);
#pragma unroll 1
        for (int i = begin; i < end; before += __builtin_popcount(words[i++])) body(i, before);
        __syncthreads();
        return static_cast<int>(sums.total);
    }

    Walk walks_[waves];
    int64_t drawn_;
    BlockScan<long_union_threads, Lanes> scan_;
    unsigned long long next_;
    unsigned marks_[room];
    uint16_t ranks_[room];  ///< Of the first word that each of `marks_` has.
    unsigned bits_[room];
    uint16_t numbers_[room];  ///< In the window, of each word of `bits_`.
};

constexpr int long_union_blocks = 4;

template <int Lanes, class Int>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    long_union_threads,
    platform::tight_on_hopper(long_union_blocks)) void long_union_kernel(UnionTask argument) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    shared_memory<RowBitmap<Lanes, Int>>()->run(platform::argument_at<0>(argument));
}

}  // namespace waveblas
