// A segmented sum of one step of products. The lanes leave them in shared memory, and each then
// adds up a *run* of consecutive ones, starting again after every line.
#pragma once

#include "device/wave.hpp"

namespace waveblas {

/// The schedule counts on six blocks, which wide positions leave too few registers.
template <class Input>
constexpr int resident_blocks = sizeof(typename Input::Int) == sizeof(int) ? 6 : 3;

/// A wavefront's shared memory.
template <class Sum, int Lanes>
struct Runs {
    /// Odd, so that runs start in different banks.
    static constexpr int length = sizeof(Sum) <= 4 ? 9 : sizeof(Sum) <= 8 ? 7 : 3;

    Sum terms[length * Lanes];  ///< Products. Each line's last is then replaced by its sum.
    unsigned line_ends[Lanes];  ///< For each run, a bit for each entry that is a line's last.

    __device__ void mark_end(uint16_t entry) {
        atomicOr(&line_ends[entry / length], 1U << entry % length);
    }

    /// Takes and returns the sum of the line that is `open` between steps.
    __device__ Sum add_up(Sum open) {
        const int lane = lane_index<Lanes>();
        Sum* const run = terms + lane * length;
        const unsigned ends = line_ends[lane];
        line_ends[lane] = 0;
        Sum sum = lane == 0 ? open : Sum{};
#pragma unroll
        for (int i = 0; i < length; ++i) {
            sum = sum + run[i];
            if ((ends >> i & 1) == 0) continue;
            run[i] = sum;
            sum = {};
        }
        // The run's first line may have begun in earlier ones.
        sum = wave_segmented_sum<Lanes>(sum, ends != 0);
        const Sum earlier = wave_shuffle(sum, lane - 1);
        if (lane > 0 && ends != 0) run[lowest_bit(ends)] = earlier + run[lowest_bit(ends)];
        return wave_shuffle(sum, Lanes - 1);
    }
};

}  // namespace waveblas
