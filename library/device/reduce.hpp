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

#include <array>

#include "api/types.hpp"
#include "device/block.hpp"
#include "device/divider.hpp"
#include "device/flags.hpp"
#include "runtime/reduce_schedule.hpp"

namespace waveblas {

/// A partial sum with a ready flag beside each word, so that it needs no fence. It is zero before
/// the launch, and after it.
template <class Sum>
class PostedSum {
    static constexpr int word_bytes = sizeof(uint32_t);
    static constexpr int count = sizeof(Sum) / word_bytes;
    static constexpr uint64_t ready = uint64_t{1} << 32;
    using Words = std::array<uint32_t, count>;

public:
    __device__ void post(const Sum& sum) {
        const auto words = __builtin_bit_cast(Words, sum);
#pragma unroll
        for (int i = 0; i < count; ++i) store_relaxed(&words_[i], ready | words[i]);
    }

    /// Returns false if some of it has yet to arrive.
    __device__ bool try_read(Sum& sum) const {
        Words words;
        uint64_t all = ready;
#pragma unroll
        for (int i = 0; i < count; ++i) {
            const uint64_t word = load_relaxed(&words_[i]);
            words[i] = static_cast<uint32_t>(word);
            all &= word;
        }
        sum = __builtin_bit_cast(Sum, words);
        return all != 0;
    }

private:
    alignas(count % 2 == 0 ? 16 : 8) uint64_t words_[count];
};

struct ReduceGrid : ReduceSchedule {
    Divider tile_divider;
    void* partial_sums = nullptr;  ///< For each block and team.
    unsigned* starts = nullptr;    ///< For each tile, a count of its blocks.

    [[nodiscard]] __device__ int team() const {
        return side_by_side ? thread_index() & ((1 << teams_log2()) - 1)
                            : thread_index() >> team_log2;
    }

    [[nodiscard]] __device__ int lane() const {
        return side_by_side ? thread_index() >> teams_log2()
                            : thread_index() & ((1 << team_log2) - 1);
    }

    /// Gives lane 0 the team's sum: by shuffles as far as the narrowest wavefront reaches, and then
    /// through shared memory.
    template <class Sum>
    [[nodiscard]] __device__ Sum team_sum(Sum sum) const {
        constexpr int shuffle_reach = 32;
        int distance = side_by_side ? 1 << teams_log2() : 1;
        const int span = distance << team_log2;
#pragma unroll 1
        for (; distance < at_most(shuffle_reach, span); distance *= 2)
            sum = sum + wave_shuffle(sum, thread_index() ^ distance);
        if (distance == span) return sum;

        Sum* const mine = shared_memory<Sum>() + thread_index();
        *mine = sum;
        __syncthreads();
#pragma unroll 4
        for (int other = lane() == 0 ? distance : span; other < span; other += distance)
            sum = sum + mine[other];
        return sum;
    }

    /// The sum of the lane's share of a team's partial sums, once they have been posted.
    template <class Sum>
    [[nodiscard]] __device__ Sum collect(PostedSum<Sum>* posted) const {
        constexpr int in_flight = joined_in_flight - (sizeof(Sum) > 16 ? 1 : 0);
        Sum sum{};
#pragma unroll 1
        for (int first = lane(); first < splits; first += in_flight << team_log2) {
            Sum parts[in_flight] = {};
            const auto for_each_part = [&](auto body) {
#pragma unroll
                for (int i = 0; i < in_flight; ++i) {
                    if (const int split = first + (i << team_log2); split < splits)
                        body(posted[split << teams_log2()], parts[i]);
                }
            };
            wait_until([&] {
                bool all = true;
                for_each_part([&](const auto& slot, Sum& part) { all &= slot.try_read(part); });
                return all;
            });
            for_each_part([&](auto& slot, const Sum& part) {
                sum = sum + part;
                slot = {};
            });
        }
        return sum;
    }
};

template <class Reduction>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    1 << reduce_threads_log2,
    platform::tight_on_hopper(reduce_resident)) void reduce_kernel(Reduction given,
                                                                   ReduceGrid grid) {
    using Sum = typename Reduction::Sum;
    const Reduction& reduction = platform::argument_at<0>(given);
    await_previous_kernel();
    // Blocks that run together take the same terms, and so share what all outputs read.
    const auto [split, tile] = grid.tile_divider.divide(block_index());
    if (split >= grid.splits) return;
    const int64_t output = (tile << grid.teams_log2()) + grid.team();

    // The last block to start may wait for the others, and learns that while it adds.
    unsigned started = 0;
    if (grid.splits > 1 && thread_index() == 0)
        started = atomicAdd(platform::in_device_memory(grid.starts) + tile, 1U) + 1;

    Sum sum{};
    if (output < grid.outputs) {
        sum = reduction.sum(output, (split << grid.team_log2) + grid.lane(),
                            grid.splits << grid.team_log2);
    }
    sum = grid.team_sum(sum);

    if (grid.splits > 1) {
        auto* const posted =
            platform::in_device_memory(static_cast<PostedSum<Sum>*>(grid.partial_sums)) +
            (tile * grid.splits << grid.teams_log2()) + grid.team();
        if (grid.lane() == 0) posted[split << grid.teams_log2()].post(sum);
        if (__syncthreads_or(static_cast<int>(started) == grid.splits ? 1 : 0) == 0) return;
        if (thread_index() == 0) platform::in_device_memory(grid.starts)[tile] = 0;
        sum = grid.team_sum(grid.collect(posted));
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
        grid.starts = scratch.take_zeros<unsigned>(grid.tiles);
        grid.partial_sums = scratch.take_zeros<PostedSum<Sum>>(blocks << grid.teams_log2());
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
