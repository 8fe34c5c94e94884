// Operations across a wavefront. Every lane must take part in each.
#pragma once

#include "platform/shuffles.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

using portable::lane_index;

// platform/shuffles.hpp says what these do.
using platform::wave_any;
using platform::wave_ballot;
using platform::wave_count;
using platform::wave_inclusive_sum;
using platform::wave_match;
using platform::wave_segmented_sum;
using platform::wave_shuffle;
using platform::wave_sum;

/// Makes each lane's shared-memory writes visible to the others.
__device__ inline void wave_barrier() {
    platform::wave_barrier();
}

/// The wavefront's number in the grid. The shuffle tells the compiler that all lanes agree.
template <int Lanes>
__device__ int64_t wave_index() {
    return block_index() * (blockDim.x / Lanes) + wave_shuffle(threadIdx.x / Lanes, 0);
}

}  // namespace waveblas
