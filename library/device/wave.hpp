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

/// Counts the thread at `counter`, after its earlier writes. The last of `expected` is told so, and
/// leaves the counter at zero again.
__device__ inline bool arrives_last(unsigned* counter, unsigned expected) {
    const bool last = platform::atomic_inc_release(counter) == expected - 1;
    if (last) *counter = 0;
    return last;
}

/// Each lane that `arrives` does so at its own `counter`. Returns a bit for each that was the last,
/// and then lets the wavefront see what the others wrote before they arrived.
__device__ inline uint64_t wave_arrives_last(bool arrives, unsigned* counter, unsigned expected) {
    wave_barrier();  // Puts the writes of all lanes before each count.
    const uint64_t lasts = wave_ballot(arrives && arrives_last(counter, expected));
    if (lasts != 0) {
        platform::acquire();
        wave_barrier();
    }
    return lasts;
}

}  // namespace waveblas
