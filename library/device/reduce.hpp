// The skeleton of reductions: many *outputs*, each the sum of many *terms*, in one launch and in an
// order that depends only on their shape and the device.
//
// A *team* of threads shares an output's terms. If there are too few outputs to fill the device,
// the terms are also *split* among blocks, and the last to start adds their partial sums.
//
// A reduction supplies:
//
//     Sum                        zero-initialised and combined with +
//     in_flight                  the terms that a thread loads before it adds the first
//     sum(output, first, step)   of the terms `first`, `first + step` and so on
//     finish(output, sum)
#pragma once

#include "api/types.hpp"
#include "device/block.hpp"
#include "device/divider.hpp"
#include "device/partial_sums.hpp"
#include "runtime/reduce_schedule.hpp"

namespace waveblas {

/// How a block's threads form teams.
class ReduceTeams {
public:
    /// If they are `side_by_side`, neighbouring threads are in different teams.
    ReduceTeams(int team_log2, bool side_by_side)
        : size_log2(team_log2),
          count_log2(reduce_threads_log2 - team_log2),
          team_shift_(side_by_side ? 0 : size_log2),
          team_mask_((1 << count_log2) - 1),
          lane_shift_(side_by_side ? count_log2 : 0),
          lane_mask_((1 << size_log2) - 1) {}

    [[nodiscard]] __device__ int team() const { return thread_index() >> team_shift_ & team_mask_; }
    [[nodiscard]] __device__ int lane() const { return thread_index() >> lane_shift_ & lane_mask_; }

    /// Gives lane 0 the team's sum: by shuffles as far as the narrowest wavefront reaches, and then
    /// through shared memory.
    template <class Sum>
    [[nodiscard]] __device__ Sum sum(Sum sum) const {
        constexpr int shuffle_reach = 32;
        int distance = 1 << lane_shift_;
        const int span = distance << size_log2;
#pragma unroll 1
        for (; distance < at_most(shuffle_reach, span); distance *= 2)
            sum = sum + wave_shuffle(sum, thread_index() ^ distance);
        if (distance == span) return sum;

        Sum* const mine = shared_memory<Sum>() + thread_index();
        *mine = sum;
        __syncthreads();
        if (lane() != 0) return sum;
#pragma unroll
        for (int other = 1; other < (1 << reduce_threads_log2) / shuffle_reach; ++other) {
            if (other * distance < span) sum = sum + mine[other * distance];
        }
        return sum;
    }

    int size_log2;
    int count_log2;

private:
    int team_shift_, team_mask_;
    int lane_shift_, lane_mask_;
};

struct ReduceGrid {
    /// Those of a tile lie together, by split and then by team.
    template <class Sum>
    [[nodiscard]] __device__ PartialSumsOf<Sum> partial_sums_of(int tile) const {
        auto* const all = platform::in_device_memory(static_cast<PostedSum<Sum>*>(partial_sums));
        return {all + ((tile * splits << teams.count_log2) + teams.team()), splits,
                teams.count_log2};
    }

    ReduceTeams teams;
    Divider32 tiles;
    int splits;
    int64_t outputs;
    void* partial_sums = nullptr;
    unsigned* starts = nullptr;  ///< For each tile, a count of its blocks.
};

/// From sm_120 on, the 16-bit sparse dot would spill even with three blocks.
template <class Reduction>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    1 << reduce_threads_log2,
    platform::sm >= 120
        ? 2
        : platform::tight_on_hopper(reduce_resident)) void reduce_kernel(Reduction given,
                                                                         ReduceGrid grid) {
    using Sum = typename Reduction::Sum;
    const Reduction& reduction = platform::argument_at<0>(given);
    const ReduceTeams& teams = grid.teams;
    // Blocks that run together take the same terms, and so share what all outputs read.
    const Division<int> block = grid.tiles.divide(static_cast<int>(block_index()));
    const int split = block.quotient, tile = block.remainder;
    const int64_t output = (int64_t{tile} << teams.count_log2) + teams.team();
    const bool has_output = output < grid.outputs, leads = has_output && teams.lane() == 0;
    await_previous_kernel();
    if (split >= grid.splits) return;

    // The last block to start may wait for the others, and learns that while it adds. If ptxas saw
    // that all threads have one address, it would pass the answer round, and so wait for it here.
    unsigned* const starts = platform::in_device_memory(grid.starts);
    int earlier_blocks = -1;
    if (grid.splits > 1 && leads) {
        if ((teams.team() | teams.lane()) == 0)
            earlier_blocks = static_cast<int>(atomicAdd(starts + tile + thread_index(), 1U));
        platform::prefetch(&grid.partial_sums_of<Sum>(tile)[split]);
    }

    Sum sum{};
    if (has_output) {
        sum = reduction.sum(output, (split << teams.size_log2) + teams.lane(),
                            grid.splits << teams.size_log2);
    }
    // The block that joins the partial sums goes round again, through code that it has fetched.
#pragma unroll 1
    for (bool is_whole = grid.splits == 1;; is_whole = true) {
        sum = teams.sum(sum);
        if (is_whole) break;
        const auto partial = grid.partial_sums_of<Sum>(static_cast<int>(platform::forgotten(tile)));
        if (leads) partial[split].post(sum);
        if (__syncthreads_or(earlier_blocks == grid.splits - 1 ? 1 : 0) == 0) return;
        if (thread_index() == 0) starts[tile] = 0;
        sum = has_output ? partial.collect(teams.lane(), 1 << teams.size_log2) : Sum{};
    }
    if (leads) reduction.finish(output, sum);
}

template <class Reduction>
void launch_reduction(const Context& context, Scratch& scratch, const Reduction& reduction,
                      const ReduceShape& shape) {
    using Sum = typename Reduction::Sum;
    const auto [team_log2, splits, tiles] =
        plan_reduction(context.device, shape, Reduction::in_flight, sizeof(Sum));
    ReduceGrid grid{{team_log2, shape.side_by_side}, Divider32(tiles), splits, shape.outputs};
    const int blocks = tiles * splits;
    if (splits > 1) {
        grid.starts = scratch.take_zeros<unsigned>(tiles);
        grid.partial_sums = scratch.take_zeros<PostedSum<Sum>>(blocks << grid.teams.count_log2);
    }
    launch(context, reduce_kernel<Reduction>,
           {blocks, 1 << reduce_threads_log2, sizeof(Sum) << reduce_threads_log2}, reduction, grid);
}

/// Calls `reduce(results)` with device memory for `count` results, which it then fetches if they
/// are for the host.
template <class Reduce>
void deliver(const Context& context, Scratch& scratch, const waveblas_result& result, int64_t count,
             Reduce reduce) {
    if (result.kind == WAVEBLAS_RESULT_DEVICE) return reduce(result.data);
    const int64_t bytes = count * type_info(result.type).size;
    void* const staged = scratch.take<char>(bytes);
    reduce(staged);
    context.fetch(result.data, staged, bytes);
}

}  // namespace waveblas
