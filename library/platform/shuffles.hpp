// Operations across a wavefront, built from HIP's ballot and its shuffle of one word. Every lane
// must take part in each.
#pragma once

#include <hip/hip_runtime.h>

#include <array>
#include <cstdint>
#include <type_traits>

namespace waveblas::portable {

template <int Lanes>
__device__ int lane_index() {
    return static_cast<int>(threadIdx.x % Lanes);
}

/// Has a bit for each lane.
template <int Lanes>
using LaneMask = std::conditional_t<Lanes == 32, uint32_t, uint64_t>;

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

/// A bit for each lane that has this one's `key`. Keys lie in `[0, limit)`, and all lanes give the
/// same `limit`, a power of two that is at most `2^Bits`.
template <int Lanes, int Bits>
__device__ LaneMask<Lanes> wave_match(int key, int limit) {
    using Mask = LaneMask<Lanes>;
    Mask alike = ~Mask{0};
    Mask unlike = 0;
#pragma unroll
    for (int bit = 0; bit < Bits; ++bit) {
        // A mask that is not a constant makes this one instruction on NVIDIA, instead of four.
        const bool set = (key & (limit >> 1 >> bit)) != 0;
        const auto votes = static_cast<Mask>(wave_ballot(set));
        if (set) {
            alike &= votes;
        } else {
            unlike |= votes;
        }
    }
    return alike & ~unlike;
}

/// The value that lane `from` holds. Lane numbers wrap round.
template <class T>
__device__ T wave_shuffle(const T& value, int from) {
    constexpr size_t word_bytes = sizeof(int);
    auto words = __builtin_bit_cast(std::array<int, sizeof(T) / word_bytes>, value);
#pragma unroll
    for (int& word : words) word = __shfl(word, from);
    return __builtin_bit_cast(T, words);
}

/// The sum of all the lanes' values, with the same bits in each.
template <int Lanes, class T>
__device__ T wave_sum(T value) {
#pragma unroll
    for (int distance = Lanes / 2; distance > 0; distance /= 2)
        value = value + portable::wave_shuffle(value, lane_index<Lanes>() ^ distance);
    return value;
}

/// The sum of the values of this lane and those before it.
template <int Lanes>
__device__ int64_t wave_inclusive_sum(int64_t value) {
    const int lane = lane_index<Lanes>();
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
        const int from = lane - distance;
        const int64_t earlier = portable::wave_shuffle(value, from < 0 ? 0 : from);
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
        const T earlier = portable::wave_shuffle(value, lane - distance);
        if (distance <= reach) value = earlier + value;
    }
    return value;
}

}  // namespace waveblas::portable
