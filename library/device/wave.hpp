// Operations across a wavefront. Every lane must take part in each.
#pragma once

#include <array>

#include "device/launch.hpp"

namespace waveblas {

/// Makes each lane's shared-memory writes visible to the others.
__device__ inline void wave_barrier() {
    platform::wave_barrier();
}

__device__ inline bool wave_any(bool predicate) {
    return __any(predicate ? 1 : 0) != 0;
}

/// A bit for each lane whose predicate holds.
__device__ inline uint64_t wave_ballot(bool predicate) {
    return __ballot(predicate ? 1 : 0);
}

__device__ inline int wave_count(bool predicate) {
    return __builtin_popcountll(wave_ballot(predicate));
}

/// The value that lane `from` holds.
template <class T>
__device__ T wave_shuffle(const T& value, int from) {
    auto words = __builtin_bit_cast(std::array<int, sizeof(T) / sizeof(int)>, value);
#pragma unroll
    for (int& word : words) word = __shfl(word, from);
    return __builtin_bit_cast(T, words);
}

/// The sum of all the lanes' values, with the same bits in each.
template <int Lanes, class T>
__device__ T wave_sum(T value) {
#pragma unroll
    for (int distance = Lanes / 2; distance > 0; distance /= 2)
        value = value + wave_shuffle(value, thread_index() % Lanes ^ distance);
    return value;
}

/// The sum of the values of this lane and those before it.
template <int Lanes>
__device__ int64_t wave_inclusive_sum(int64_t value) {
    const int lane = thread_index() % Lanes;
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
        const int64_t earlier = wave_shuffle(value, at_least(0, lane - distance));
        if (lane >= distance) value += earlier;
    }
    return value;
}

}  // namespace waveblas
