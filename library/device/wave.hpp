// Operations across a wavefront. Every lane must take part in each.
#pragma once

#include <array>

#include "device/launch.hpp"

namespace waveblas {

template <int Lanes>
__device__ int lane_index() {
    return static_cast<int>(threadIdx.x % Lanes);
}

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
    constexpr size_t word_bytes = sizeof(int);
    auto words = __builtin_bit_cast(std::array<int, sizeof(T) / word_bytes>, value);
#pragma unroll
    for (int& word : words) word = __shfl(word, from);
    return __builtin_bit_cast(T, words);
}

/// The wavefront's number in the grid. The shuffle tells the compiler that all lanes agree.
template <int Lanes>
__device__ int64_t wave_index() {
    return block_index() * (blockDim.x / Lanes) + wave_shuffle(threadIdx.x / Lanes, 0);
}

/// The sum of all the lanes' values, with the same bits in each.
template <int Lanes, class T>
__device__ T wave_sum(T value) {
#pragma unroll
    for (int distance = Lanes / 2; distance > 0; distance /= 2)
        value = value + wave_shuffle(value, lane_index<Lanes>() ^ distance);
    return value;
}

/// The sum of the values of this lane and those before it.
template <int Lanes>
__device__ int64_t wave_inclusive_sum(int64_t value) {
    const int lane = lane_index<Lanes>();
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
        const int64_t earlier = wave_shuffle(value, at_least(0, lane - distance));
        if (lane >= distance) value += earlier;
    }
    return value;
}

/// The same, back to the nearest lane that `starts` a segment.
template <int Lanes, class T>
__device__ T wave_segmented_sum(T value, bool starts) {
    const int lane = lane_index<Lanes>();
    const uint64_t starters = wave_ballot(starts) | 1;
    const int reach = Lanes == 32 ? __builtin_clz(static_cast<uint32_t>(starters) << (31 - lane))
                                  : __builtin_clzll(starters << (63 - lane));
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
        const T earlier = wave_shuffle(value, lane - distance);
        if (distance <= reach) value = earlier + value;
    }
    return value;
}

/// Counts the thread at `counter`, after its earlier writes. The last of `expected` is told so, and
/// leaves the counter at zero again.
__device__ inline bool arrives_last(unsigned* counter, unsigned expected) {
    const bool last = platform::count_in_order(counter) == expected - 1;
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
