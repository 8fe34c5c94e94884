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
    int64_t chunks;  ///< Zero if no band is to be cut.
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
        int64_t offsets[Threads + 1];   ///< Of the band's lines.
        int first_groups[Threads + 1];  ///< The groups of a long line run up to the next line's.
        BlockScan<Threads, Lanes> scan;
        GemmiScalars<T> scalars;
    };

    __device__ GemmiBlock(const GemmiOperands<T>& operands, const GemmiSchedule& schedule)
        : operands_(operands), schedule_(schedule), shared_(*shared_memory<Shared>()) {}

    __device__ void run(int64_t task) {
        const auto [slice, index] = schedule_.tasks_per_slice.divide(task);
        const bool owner = index < schedule_.bands;
        const int64_t chunk_start = owner ? 0 : (index - schedule_.bands) << schedule_.chunk_log2;
        slice_ = slice;
        first_line_ = (owner ? index : band_holding(chunk_start)) * schedule_.band_lines;
        load_band();
        const auto [alpha, beta] = shared_.scalars;
        if (alpha.equals(0) && beta.equals(1)) return;

        begin_ = shared_.offsets[0];
        end_ = shared_.offsets[lines()];
        const bool heavy = schedule_.chunks > 0 && end_ - begin_ > schedule_.heavy_band();
        if (!owner && !(heavy && chunk_start > begin_)) return;
        if (!owner) begin_ = chunk_start;
        if (heavy) end_ = at_most(end_, (chunk_of(begin_) + 1) << schedule_.chunk_log2);

        const int64_t longest_short = short_line_limit();
        if (sum_short_lines(longest_short, owner)) sum_long_lines(longest_short);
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

    [[nodiscard]] __device__ int lines() const {
        return at_most(schedule_.band_lines, operands_.b.lines - first_line_);
    }

    [[nodiscard]] __device__ int64_t chunk_of(int64_t entry) const {
        return entry >> schedule_.chunk_log2;
    }

    [[nodiscard]] __device__ int64_t band_holding(int64_t entry) const {
        return block_partition_point<Threads>(schedule_.bands - 1, [&](int64_t band) {
            return operands_.b.offsets[(band + 1) * schedule_.band_lines] <= entry;
        });
    }

    __device__ void load_band() {
        for (int i = thread_index(); i <= lines(); i += Threads) {
            // A zero alpha hides `b`, by making every line empty.
            const bool hidden = operands_.alpha.load().equals(0);
            shared_.offsets[i] = hidden ? 0 : operands_.b.offsets[first_line_ + i];
        }
        if (thread_index() == Threads - 1) {
            shared_.scalars = {operands_.alpha.load(), operands_.beta.load()};
        }
        __syncthreads();
    }

    /// The entries of a line that lie in this block's piece of the band.
    [[nodiscard]] __device__ EntryRange entries_of(int line) const {
        if (line >= lines()) return {0, 0, group_size()};
        const int64_t begin = at_least(begin_, shared_.offsets[line]);
        return {begin, at_least(begin, at_most(end_, shared_.offsets[line + 1])), group_size()};
    }

    /// At least a group's fair share, so that long lines are fewer than groups. With one line to a
    /// group the share is the mean, which half the lines of an even matrix would exceed.
    [[nodiscard]] __device__ int64_t short_line_limit() const {
        const int64_t shares = schedule_.band_lines == groups() ? 2 : 1;
        return at_least(schedule_.short_line,
                        ((end_ - begin_) * shares << schedule_.group_log2) / Threads);
    }

    [[nodiscard]] __device__ Sums sum(EntryRange range) const {
        return sum_entries(operands_, row(), range, group_size(), shared_.staged);
    }

    /// Returns whether any line is left.
    __device__ bool sum_short_lines(int64_t longest_short, bool owner) {
        bool any_long = false;
        for (int first = 0; first < lines(); first += groups()) {
            const int line = first + group();
            EntryRange range = entries_of(line);
            const bool is_long = range.end - range.begin > longest_short;
            if (is_long) range.end = range.begin;
            any_long |= is_long;
            const Sums sums = sum(range);
            if (line >= lines()) continue;
            const bool empty = shared_.offsets[line] == shared_.offsets[line + 1];
            if (range.end > range.begin || (empty && owner)) deliver(line, sums);
        }
        return __syncthreads_or(any_long ? 1 : 0) != 0;
    }

    __device__ void sum_long_lines(int64_t longest_short) {
        share_groups(longest_short);
        const int* first_groups = shared_.first_groups;
        const int line =
            partition_point(0, lines(), [&](int i) { return first_groups[i + 1] <= group(); });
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
    __device__ void share_groups(int64_t longest_short) {
        constexpr int count_bits = 12;  // One scan counts the long lines and their entries.
        constexpr int count_mask = (1 << count_bits) - 1;
        const EntryRange range = entries_of(thread_index());
        const int64_t length = range.end - range.begin;
        const auto [before, total] =
            shared_.scan.sum(length > longest_short ? length << count_bits | 1 : 0);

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
        const int64_t line_begin = shared_.offsets[line];
        const int64_t line_end = shared_.offsets[line + 1];
        if (line_begin == line_end || (line_begin >= begin_ && line_end <= end_)) {
            store_sums(operands_, shared_.scalars, row(), first_line_ + line, sums);
        } else {
            part(chunk_of(begin_), line_begin >= begin_) = sums;
        }
    }

    __device__ void join_cut_lines() const {
        const int64_t first_chunk = chunk_of(shared_.offsets[0]);
        const int64_t pieces = chunk_of(shared_.offsets[lines()] - 1) - first_chunk + 1;
        // No other heavy band starts in the same chunk, since this one runs past its end.
        if (!is_last_to_arrive(&schedule_.arrivals[slice_ * schedule_.chunks + first_chunk],
                               pieces)) {
            return;
        }
        for (int line = group(); line < lines(); line += groups()) {
            const int64_t first = chunk_of(shared_.offsets[line]);
            const int64_t last = chunk_of(shared_.offsets[line + 1] - 1);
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
    int64_t begin_ = 0;  ///< This block's piece of the band's entries.
    int64_t end_ = 0;
};

/// `c = alpha * a * b + beta * c`, with `b` in CSC.
template <class T, bool Packed, int Threads, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Threads,
                                  1024 / Threads) void gemmi_kernel(GemmiOperands<T> operands,
                                                                    GemmiSchedule schedule) {
    if constexpr (platform::targets_wavefront(Lanes)) {
        for (const int64_t task : block_tasks(schedule.tasks)) {
            GemmiBlock<T, Packed, Threads, Lanes>(operands, schedule).run(task);
            __syncthreads();
        }
    }
}

}  // namespace waveblas
