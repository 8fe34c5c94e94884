// Operations across a wavefront. Every lane must take part in each.
#pragma once

#include "device/launch.hpp"

namespace waveblas {

/// Makes each lane's shared-memory writes visible to the others.
__device__ inline void wave_barrier() {
    platform::wave_barrier();
}

__device__ inline bool wave_any(bool predicate) {
    return __any(predicate ? 1 : 0) != 0;
}

/// The sum of the values of this lane and those before it.
template <int Lanes>
__device__ int64_t wave_inclusive_sum(int64_t value) {
    const int lane = thread_index() % Lanes;
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
        const int64_t earlier = __shfl(static_cast<long long>(value), at_least(0, lane - distance));
        if (lane >= distance) value += earlier;
    }
    return value;
}

}  // namespace waveblas
