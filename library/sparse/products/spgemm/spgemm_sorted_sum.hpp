// The sum of two matrices with sorted rows. Each entry searches the other addend's row. Its place
// in the result is the entries before it in both, less those that they have in common.
//
// A team of lanes owns a row. The whole block then takes those that are too long for a team.
#pragma once

#include <algorithm>

#include "device/block.hpp"
#include "device/teams.hpp"
#include "sparse/products/spgemm/spgemm_sorted.hpp"

namespace waveblas {

constexpr int sum_threads = 256;
constexpr int least_sum_team = 4;

struct Tally {
    int before;  ///< This thread.
    int total;
};

template <int Lanes>
struct SumTeam {
    int size;

    [[nodiscard]] __device__ int rank() const { return thread_index() & (size - 1); }
    /// Whether the loop goes on, which all that must stay together decide together.
    __device__ static bool goes_on(bool wish) { return wave_any(wish); }
    [[nodiscard]] __device__ Tally tally(bool counts) const {
        using Mask = portable::LaneMask<Lanes>;
        const Mask votes = static_cast<Mask>(wave_ballot(counts)) >> (lane_index<Lanes>() & -size)
                                                                         << (Lanes - size);
        return {__builtin_popcountll(static_cast<Mask>(votes << 1 << (size - 1 - rank()))),
                __builtin_popcountll(votes)};
    }
};

template <int Lanes>
struct SumBlock {
    static constexpr int size = sum_threads;
    BlockScan<sum_threads, Lanes> scan;
    bool is_long[sum_threads / least_sum_team];

    __device__ static int rank() { return thread_index(); }
    __device__ static bool goes_on(bool wish) { return __syncthreads_or(wish ? 1 : 0) != 0; }
    __device__ Tally tally(bool counts) {
        const PrefixSum sums = scan.sum(counts ? 1 : 0);
        return {static_cast<int>(sums.before), static_cast<int>(sums.total)};
    }
};

template <class T>
class AddendRow {
public:
    __device__ AddendRow(const SortedTask<T>& task, int term, EntryRange entries, int most)
        : length(at_most(most + 1, entries.size())),
          columns(task.patterns.terms[term]
                      .right_columns()
                      .template tail<int>(entries.begin)
                      .counted_from(task.patterns.terms[term].right_columns().base())),
          values_(task.terms[term]),
          first_(entries.begin),
          factor_(task.factor(term)) {}

    [[nodiscard]] __device__ T value(int i) const {
        if (factor_.equals(0)) return {};
        return factor_.times(conjugate_if(values_.conjugates_right,
                                          platform::in_device_memory(values_.right)[first_ + i]));
    }

    int length;
    Indices<int> columns;

private:
    const TermValues<T>& values_;
    int64_t first_;
    Coefficient<T> factor_;
};

template <class T>
class RowSum {
public:
    /// A row past the last is empty.
    __device__ RowSum(const SortedTask<T>& task, int64_t row, int most)
        : task_(task),
          row_(row),
          a_(task, 0, entries_of(task.patterns.terms[0].right_offsets()), most),
          b_(task, 1, entries_of(task.patterns.terms[1].right_offsets()), most),
          result_(task.counts == nullptr ? entries_of(task.offsets) : EntryRange{}) {}

    [[nodiscard]] __device__ int longest() const { return at_least(a_.length, b_.length); }

    template <class Group>
    __device__ void run(Group& group, bool is_own) {
        if (!is_own) a_.length = b_.length = 0;
        const int common = place_entries<true>(group, a_, b_);
        if (group.goes_on(differs_ || a_.length != b_.length)) place_entries<false>(group, b_, a_);
        if (!is_own || row_ >= task_.rows) return;
        const int count = a_.length + b_.length - common;
        if (task_.counts != nullptr && group.rank() == 0)
            platform::in_device_memory(task_.counts)[row_] = count;
        if (fails_ || (task_.counts == nullptr && count != result_.size())) task_.gate.open();
    }

private:
    [[nodiscard]] __device__ EntryRange entries_of(const IndexArray& offsets) const {
        return row_ < task_.rows ? EntryRange{offsets[row_], offsets[row_ + 1]} : EntryRange{};
    }

    /// The first addend writes the entries that both have, and returns their count.
    template <bool IsFirst, class Group>
    __device__ int place_entries(Group& group, const AddendRow<T>& own, const AddendRow<T>& other) {
        int common = 0;
#pragma unroll 1
        for (int i = group.rank(); group.goes_on(i < own.length); i += group.size) {
            int column = 0, below = i;
            bool is_common = false;
            T value{};
            if (i < own.length) {
                column = own.columns[i];
                const int earlier = i > 0 ? own.columns[i - 1] : -1;
                // Addends often have one pattern.
                is_common = i < other.length && other.columns[i] == column;
                value = own.value(i);
                fails_ |= earlier >= column;
                differs_ |= !is_common;
                if (!is_common && (IsFirst || task_.counts == nullptr)) {
                    below = partition_point(0, other.length,
                                            [&](int j) { return other.columns[j] < column; });
                    is_common = below < other.length && other.columns[below] == column;
                }
            }
            const Tally commons = group.tally(is_common);
            const int place = i + below - common - commons.before;
            common += commons.total;
            if (i >= own.length || place < 0 || place >= result_.size() || (is_common && !IsFirst))
                continue;
            fails_ |= !task_.write(result_.begin + place, column,
                                   is_common ? value + other.value(below) : value);
        }
        return common;
    }

    const SortedTask<T>& task_;
    int64_t row_;
    AddendRow<T> a_, b_;
    EntryRange result_;
    bool differs_ = false;
    bool fails_ = false;
};

struct SumShape {
    int team_log2;
    int longest_for_team, longest_for_block;
};

template <class T, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    sum_threads,
    platform::tight_on_hopper(is_complex_v<T> ? 3
                                              : 5)) void sorted_sum_kernel(SortedTask<T> argument,
                                                                           SumShape shape) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const SortedTask<T>& task = platform::argument_at<0>(argument);
    auto& block = *shared_memory<SumBlock<Lanes>>();
    SumTeam<Lanes> team{1 << shape.team_log2};
    RowSum<T> own(task, grid_index() >> shape.team_log2, shape.longest_for_block);
    const bool is_long = own.longest() > shape.longest_for_team;
    if (own.longest() > shape.longest_for_block) task.gate.open();
    if (team.rank() == 0) block.is_long[thread_index() >> shape.team_log2] = is_long;
    const bool has_long_rows = block.goes_on(is_long);
    own.run(team, !is_long);
    if (!has_long_rows) return;
    const int teams = sum_threads >> shape.team_log2;
#pragma unroll 1
    for (int i = 0; i < teams; ++i) {
        if (block.is_long[i])
            RowSum<T>(task, block_index() * teams + i, shape.longest_for_block).run(block, true);
    }
}

inline float mean_addend(const TermPatterns& patterns) {
    return std::max(patterns.terms[0].mean_right(), patterns.terms[1].mean_right());
}

inline bool suits_sorted_sum(const Device& device, const TermPatterns& patterns) {
    return patterns.count == 2 && !patterns.terms[0].has_left() &&
           mean_addend(patterns) <= static_cast<float>(spgemm_tuning.on(device).mean_addend_row);
}

template <class T>
void launch_sorted_sum(const Context& context, const SortedTask<T>& task) {
    const SpgemmTuning& tuning = spgemm_tuning.on(context.device);
    const auto mean = static_cast<int64_t>(mean_addend(task.patterns));
    const int64_t filling = int64_t{tuning.filling_threads} * context.device.processors / task.rows;
    const int team_log2 = ceil_log2(
        at_most(context.device.wavefront, std::max({mean / 2, filling, int64_t{least_sum_team}})));
    const SumShape shape{team_log2, static_cast<int>(tuning.patience * (mean + (1 << team_log2))),
                         tuning.longest_addend_row};
    with_wavefront(context, [&]<int Lanes>() {
        launch(
            context, sorted_sum_kernel<T, Lanes>,
            {ceil_div(task.rows << team_log2, sum_threads), sum_threads, sizeof(SumBlock<Lanes>)},
            task, shape);
    });
}

}  // namespace waveblas
