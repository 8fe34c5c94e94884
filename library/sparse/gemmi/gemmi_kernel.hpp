// How gemmi shares out its work, whatever the lengths of the lines.
//
// A block owns one slice of a *band* of consecutive lines. Work is balanced at three levels, all
// found on the device within one launch, and all summed in a fixed order:
//
//  1. A short line belongs to one group.
//  2. The band's long lines then share all the groups, in proportion to their lengths.
//  3. A heavy band is cut wherever its entries cross from one *chunk* of the entry array to the
//     next. Its owner keeps the first piece, and the grid has a spare block for the start of every
//     chunk. The last to finish adds up the parts of the lines that were cut.
#pragma once

#include "device/block.hpp"
#include "device/divider.hpp"
#include "sparse/gemmi/gemmi_product.hpp"

namespace waveblas {

struct GemmiSchedule {
    int group_log2;  ///< Lanes in a group.
    int band_lines;  ///< At most one for each thread.
    int short_line;  ///< A line up to this long is never shared.
    int chunk_log2;  ///< Entries in a chunk.
    int64_t bands;
    int64_t chunks;  ///< Zero if no band can be heavy.
    Divider tasks_per_slice;
    int64_t tasks;
    /// For each slice and chunk, two slices of sums: of the line that the chunk's start cuts, and
    /// of the line that starts in the chunk and runs past its end.
    void* parts;
    unsigned* arrivals;  ///< For each slice and chunk.

    [[nodiscard]] constexpr int64_t heavy_band() const { return int64_t{2} << chunk_log2; }
};

template <class T, bool Packed, int Threads, int Lanes>
class GemmiBlock {
    using Sums = typename GemmiLane<T, Packed>::Sums;

public:
    struct Shared {
        StagedEntries<T, Packed, Threads> staged;
        Sums group_sums[Threads];
        /// Where each line starts, counted from the piece's first entry: -1 if before it, and one
        /// more than the piece's length if after its end.
        int starts[Threads + 1];
        int first_groups[Threads + 1];  ///< The groups of a long line run up to the next line's.
        BlockScan<Threads, Lanes> scan;
        GemmiScalars<T> scalars;
    };

    __device__ GemmiBlock(const GemmiOperands<T>& operands, const GemmiSchedule& schedule)
        : operands_(operands), schedule_(schedule), shared_(*shared_memory<Shared>()) {}

    __device__ void run() {
        const auto [slice, index] = schedule_.tasks_per_slice.divide(block_index());
        const bool owner = index < schedule_.bands;
        const int64_t chunk_start = owner ? 0 : (index - schedule_.bands) << schedule_.chunk_log2;
        slice_ = slice;
        first_line_ = (owner ? index : band_holding(chunk_start)) * schedule_.band_lines;
        lines_ = at_most(schedule_.band_lines, operands_.b.lines - first_line_);

        const int64_t line_start = offset_of(at_most(lines_, thread_index()));
        const int64_t band_begin = offset_of(0);
        const int64_t band_end = offset_of(lines_);
        const auto alpha = operands_.alpha.load();
        const bool hidden = alpha.equals(0);
        const bool heavy =
            !hidden && schedule_.chunks > 0 && band_end - band_begin > schedule_.heavy_band();
        if (!owner && !(heavy && chunk_start > band_begin)) return;
        const auto beta = operands_.beta.load();
        if (hidden && beta.equals(1)) return;

        origin_ = owner ? band_begin : chunk_start;
        const int64_t next_chunk = (chunk_of(origin_) + 1) << schedule_.chunk_log2;
        length_ =
            hidden ? 0
                   : static_cast<int>((heavy ? at_most(band_end, next_chunk) : band_end) - origin_);
        const auto relative = [&](int64_t entry) {
            return hidden ? 0 : at_most(length_ + 1, at_least(-1, entry - origin_));
        };
        shared_.starts[thread_index()] = relative(line_start);
        if (thread_index() == 0) {
            shared_.starts[Threads] = relative(band_end);
            shared_.scalars = {alpha, beta};
        }

        __syncthreads();

        if (sum_short_lines()) sum_long_lines();
        if (heavy) join_cut_lines();
    }

private:
    [[nodiscard]] __device__ int group_size() const { return 1 << schedule_.group_log2; }
    [[nodiscard]] __device__ int groups() const { return Threads >> schedule_.group_log2; }
    [[nodiscard]] __device__ int group() const { return thread_index() >> schedule_.group_log2; }
    [[nodiscard]] __device__ int lane() const { return thread_index() & (group_size() - 1); }

    [[nodiscard]] __device__ int64_t row() const {
        return ((slice_ << schedule_.group_log2) + lane()) * GemmiLane<T, Packed>::width;
    }

    [[nodiscard]] __device__ int64_t offset_of(int line) const {
        return operands_.b.offsets[first_line_ + line];
    }

    [[nodiscard]] __device__ int64_t chunk_of(int64_t entry) const {
        return entry >> schedule_.chunk_log2;
    }

    [[nodiscard]] __device__ int64_t band_holding(int64_t entry) const {
        return block_partition_point<Threads>(schedule_.bands - 1, [&](int64_t band) {
            return operands_.b.offsets[(band + 1) * schedule_.band_lines] <= entry;
        });
    }

    /// The entries of a line that lie in this block's piece of the band.
    [[nodiscard]] __device__ EntryRange entries_of(int line) const {
        const int begin = at_least(0, shared_.starts[line]);
        return {begin, at_most(length_, shared_.starts[line + 1]), group_size()};
    }

    /// Longer than a group's fair share, so that long lines are fewer than groups. With one line to
    /// a group that share is the mean, which half the lines of an even matrix would exceed.
    [[nodiscard]] __device__ bool is_long(EntryRange range) const {
        const int share = length_ >> (ceil_log2(Threads) - schedule_.group_log2);
        const int limit = schedule_.band_lines == groups() ? 2 * share : share;
        return range.end - range.begin > at_least(schedule_.short_line, limit);
    }

    [[nodiscard]] __device__ Sums sum(EntryRange range) const {
        return sum_entries(operands_, row(), origin_, range, group_size(), shared_.staged);
    }

    /// Returns whether any line is left.
    __device__ bool sum_short_lines() {
        bool any_long = false;
        for (int line = group(); line - group() < lines_; line += groups()) {
            EntryRange range = entries_of(line);
            const bool skip = is_long(range);
            if (skip) range.end = range.begin;
            any_long |= skip;
            const Sums sums = sum(range);

            if (!skip && line < lines_ && owns_some_of(line)) deliver(line, sums);
        }
        return __syncthreads_or(any_long ? 1 : 0) != 0;
    }

    /// An empty line on the border of two pieces belongs to the later one.
    [[nodiscard]] __device__ bool owns_some_of(int line) const {
        const int begin = shared_.starts[line];
        const int end = shared_.starts[line + 1];
        if (begin == length_) return shared_.starts[Threads] == length_;
        return begin < length_ && (end > 0 || begin == 0);
    }

    __device__ void sum_long_lines() {
        share_groups();
        const int* first_groups = shared_.first_groups;
        const int line =
            partition_point(0, lines_, [&](int i) { return first_groups[i + 1] <= group(); });
        const int rank = group() - first_groups[line];
        const int sharers = first_groups[line + 1] - first_groups[line];

        // Interleaved, so that all groups pass through the columns of `a` together.
        EntryRange range = entries_of(line);
        range.begin += rank * group_size();
        range.stride = sharers * group_size();
        Sums sums = sum(range);
        shared_.group_sums[thread_index()] = sums;
        __syncthreads();
        if (rank > 0) return;
        for (int other = 1; other < sharers; ++other) {
            add_to(sums, shared_.group_sums[thread_index() + other * group_size()]);
        }
        deliver(line, sums);
    }

    /// Gives each long line one group, and a share of the rest. A thread looks at one line.
    __device__ void share_groups() {
        constexpr int count_bits = 12;  // One scan counts the long lines and their entries.
        constexpr int count_mask = (1 << count_bits) - 1;
        const EntryRange range = entries_of(thread_index());
        const int64_t length = range.end - range.begin;
        const auto [before, total] =
            shared_.scan.sum(is_long(range) ? length << count_bits | 1 : 0);

        const auto spare = static_cast<float>(groups() - (total & count_mask));
        const float share =
            static_cast<float>(before >> count_bits) / static_cast<float>(total >> count_bits);
        shared_.first_groups[thread_index()] =
            static_cast<int>(before & count_mask) + static_cast<int>(spare * share + 0.5F);
        if (thread_index() == 0) shared_.first_groups[Threads] = groups();
        __syncthreads();
    }

    [[nodiscard]] __device__ Sums& part(int64_t chunk, bool starts_here) const {
        const int64_t slot = (slice_ * schedule_.chunks + chunk) * 2 + (starts_here ? 1 : 0);
        return static_cast<Sums*>(schedule_.parts)[(slot << schedule_.group_log2) + lane()];
    }

    /// Writes a line's sums to `c` or, if other blocks have some of its entries, to its part.
    __device__ void deliver(int line, const Sums& sums) const {
        const bool starts_here = shared_.starts[line] >= 0;
        if (starts_here && shared_.starts[line + 1] <= length_) {
            store_sums(operands_, shared_.scalars, row(), first_line_ + line, sums);
        } else {
            part(chunk_of(origin_), starts_here) = sums;
        }
    }

    __device__ void join_cut_lines() const {
        const int64_t first_chunk = chunk_of(offset_of(0));
        const int64_t pieces = chunk_of(offset_of(lines_) - 1) - first_chunk + 1;
        // No other heavy band starts in the same chunk, since this one runs past its end.
        if (!is_last_to_arrive(&schedule_.arrivals[slice_ * schedule_.chunks + first_chunk],
                               pieces)) {
            return;
        }
        for (int line = group(); line < lines_; line += groups()) {
            const int64_t first = chunk_of(offset_of(line));
            const int64_t last = chunk_of(offset_of(line + 1) - 1);
            if (last <= first) continue;
            Sums sums = part(first, true);
            for (int64_t chunk = first + 1; chunk <= last; ++chunk)
                add_to(sums, part(chunk, false));
            store_sums(operands_, shared_.scalars, row(), first_line_ + line, sums);
        }
    }

    const GemmiOperands<T>& operands_;
    const GemmiSchedule& schedule_;
    Shared& shared_;
    int64_t slice_ = 0;
    int64_t first_line_ = 0;
    int lines_ = 0;
    int64_t origin_ = 0;  ///< The first entry of this block's piece of the band.
    int length_ = 0;
};

/// `c = alpha * a * b + beta * c`, with `b` in CSC.
template <class T, bool Packed, int Threads, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Threads,
                                  1024 / Threads) void gemmi_kernel(GemmiOperands<T> operands,
                                                                    GemmiSchedule schedule) {
    if constexpr (platform::targets_wavefront(Lanes)) {
        if (block_index() < schedule.tasks)
            GemmiBlock<T, Packed, Threads, Lanes>(operands, schedule).run();
    }
}

}  // namespace waveblas
