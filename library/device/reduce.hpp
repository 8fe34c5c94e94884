// The skeleton of reductions: many *outputs*, each the sum of many *terms*, in one launch and in an
// order that depends only on those two counts and the device.
//
// A *team* of threads shares an output's terms. If there are too few outputs to fill the device,
// the terms are also *split* among blocks, and the last to finish adds their partial sums.
//
// A reduction supplies:
//
//     Sum                  zero-initialised and combined with +
//     in_flight            the terms that a thread loads before it adds the first
//     read(output)         a reader, with `terms`, of which the first `whole_terms` need no checks,
//                          and load<Whole>(term) and add<Whole>(sum, loaded, term)
//     finish(output, sum)
#pragma once

#include "api/types.hpp"
#include "device/block.hpp"
#include "device/divider.hpp"
#include "runtime/reduce_schedule.hpp"

namespace waveblas {

struct ReduceGrid : ReduceSchedule {
    Divider tile_divider;
    void* partial_sums = nullptr;  ///< For each block and team.
    unsigned* arrivals = nullptr;  ///< For each tile.

    [[nodiscard]] __device__ int team() const {
        return side_by_side ? thread_index() & ((1 << teams_log2()) - 1)
                            : thread_index() >> team_log2;
    }

    [[nodiscard]] __device__ int lane() const {
        return side_by_side ? thread_index() >> teams_log2()
                            : thread_index() & ((1 << team_log2) - 1);
    }

    /// Gives lane 0 the team's sum.
    template <class Sum>
    [[nodiscard]] __device__ Sum team_sum(Sum sum) const {
        Sum* const mine = shared_memory<Sum>() + thread_index();
        for (int half = 1 << team_log2 >> 1; half > 0; half /= 2) {
            if (lane() >= half && lane() < 2 * half) *mine = sum;
            __syncthreads();
            if (lane() < half) sum = sum + mine[side_by_side ? half << teams_log2() : half];
        }
        return sum;
    }
};

/// Adds `InFlight` terms, `step` apart. Unless they are `Whole`, some may lie past the end.
template <bool Whole, int InFlight, class Reader, class Sum>
__device__ Sum add_round(const Reader& reader, Sum sum, int64_t first, int64_t step) {
    decltype(reader.template load<Whole>(first)) loaded[InFlight];
#pragma unroll
    for (int i = 0; i < InFlight; ++i) {
        const int64_t term = first + i * step;
        loaded[i] = reader.template load<Whole>(Whole ? term : at_most(reader.terms - 1, term));
    }
#pragma unroll
    for (int i = 0; i < InFlight; ++i) {
        const int64_t term = first + i * step;
        if (Whole || term < reader.terms) sum = reader.template add<Whole>(sum, loaded[i], term);
    }
    return sum;
}

/// The sum of the terms `first`, `first + step` and so on.
template <class Reduction, class Reader>
__device__ auto sum_terms(const Reader& reader, int64_t first, int64_t step) {
    constexpr int in_flight = Reduction::in_flight;
    typename Reduction::Sum sum{};
#pragma unroll 1
    for (; first + (in_flight - 1) * step < reader.whole_terms; first += in_flight * step) {
        sum = add_round<true, in_flight>(reader, sum, first, step);
    }
#pragma unroll 1
    for (; first < reader.terms; first += in_flight * step) {
        sum = add_round<false, in_flight>(reader, sum, first, step);
    }
    return sum;
}

/// No bound, except where ptxas would then spill: with sums of four floats on sm_120.
template <class Reduction>
constexpr int reduce_blocks(int sm) {
    return sm >= 110 && sizeof(typename Reduction::Sum) == 16 ? 1 : 0;
}

template <class Reduction>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    1 << reduce_threads_log2,
    reduce_blocks<Reduction>(platform::sm)) void reduce_kernel(Reduction reduction,
                                                               ReduceGrid grid) {
    using Sum = typename Reduction::Sum;
    await_previous_kernel();
    // Blocks that run together take the same terms, and so share what all outputs read.
    const auto [split, tile] = grid.tile_divider.divide(block_index());
    if (split >= grid.splits) return;
    const int64_t output = (tile << grid.teams_log2()) + grid.team();

    Sum sum{};
    if (output < grid.outputs) {
        sum = sum_terms<Reduction>(reduction.read(output), (split << grid.team_log2) + grid.lane(),
                                   grid.splits << grid.team_log2);
    }
    sum = grid.team_sum(sum);

    if (grid.splits > 1) {
        Sum* const partial_sums = platform::in_device_memory(static_cast<Sum*>(grid.partial_sums)) +
                                  (tile * grid.splits << grid.teams_log2()) + grid.team();
        if (grid.lane() == 0) partial_sums[split << grid.teams_log2()] = sum;
        if (!block_arrives_last(platform::in_device_memory(grid.arrivals) + tile, grid.splits))
            return;
        sum = {};
        for (int other = grid.lane(); other < grid.splits; other += 1 << grid.team_log2) {
            sum = sum + partial_sums[other << grid.teams_log2()];
        }
        sum = grid.team_sum(sum);
    }
    if (grid.lane() == 0 && output < grid.outputs) reduction.finish(output, sum);
}

template <class Reduction>
void launch_reduction(const Context& context, Scratch& scratch, const Reduction& reduction,
                      const ReduceShape& shape) {
    using Sum = typename Reduction::Sum;
    const ReduceSchedule schedule = plan_reduction(context.device, shape, Reduction::in_flight);
    ReduceGrid grid{schedule, Divider(schedule.tiles)};
    const int64_t blocks = grid.tiles * grid.splits;
    if (grid.splits > 1) {
        grid.arrivals = scratch.take_zeros<unsigned>(grid.tiles);
        grid.partial_sums = scratch.take<Sum>(blocks << grid.teams_log2());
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
