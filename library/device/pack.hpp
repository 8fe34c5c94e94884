// Packs: the elements that a thread moves with one instruction.
#pragma once

#include <cstddef>
#include <cstdint>

#include "platform.hpp"

namespace waveblas {

constexpr int pack_bytes = 16;

template <class T>
constexpr int pack_width = pack_bytes / sizeof(T);

template <class T, int Width = pack_width<T>>
struct alignas(Width * sizeof(T) < pack_bytes ? Width * sizeof(T) : pack_bytes) Pack {
    T items[Width];

    __device__ T& operator[](int i) { return items[i]; }
    __device__ const T& operator[](int i) const { return items[i]; }
};

template <class T>
__host__ __device__ bool is_aligned(const T* address, size_t bytes = pack_bytes) {
    return reinterpret_cast<uintptr_t>(address) % bytes == 0;
}

/// How many elements lie between `address` and the boundary of `bytes` before it.
template <class T>
__device__ int elements_past_boundary(const T* address, unsigned bytes) {
    return static_cast<int>((reinterpret_cast<uintptr_t>(address) & (bytes - 1)) / sizeof(T));
}

/// The same, to the boundary at or after it.
template <class T>
__device__ int elements_to_boundary(const T* address, unsigned bytes) {
    return static_cast<int>((-reinterpret_cast<uintptr_t>(address) & (bytes - 1)) / sizeof(T));
}

/// A pack as the compiler must move it: in one piece, however narrow its elements.
struct alignas(pack_bytes) PackWords {
    uint32_t words[pack_bytes / sizeof(uint32_t)];
};

/// `address` is aligned to a whole pack.
template <class T>
__device__ Pack<T> load_aligned(const T* address) {
    return __builtin_bit_cast(Pack<T>, *reinterpret_cast<const PackWords*>(address));
}

template <class T>
__device__ void store_aligned(T* address, Pack<T> pack) {
    *reinterpret_cast<PackWords*>(address) = __builtin_bit_cast(PackWords, pack);
}

/// The elements `[first, first + width)` of a contiguous line, with zeros for those outside
/// `[0, length)`. One instruction when they are aligned and all inside.
template <class T>
__device__ Pack<T> load_clipped(const T* line, int first, int length) {
    const T* address = line + first;
    if (first >= 0 && first + pack_width<T> <= length && is_aligned(address)) {
        return load_aligned(address);
    }
    Pack<T> pack{};
#pragma unroll
    for (int i = 0; i < pack_width<T>; ++i) {
        if (first + i >= 0 && first + i < length) pack[i] = address[i];
    }
    return pack;
}

template <class T>
__device__ void store_clipped(T* line, int first, int length, Pack<T> pack) {
    T* address = line + first;
    if (first >= 0 && first + pack_width<T> <= length && is_aligned(address)) {
        return store_aligned(address, pack);
    }
#pragma unroll
    for (int i = 0; i < pack_width<T>; ++i) {
        if (first + i >= 0 && first + i < length) address[i] = pack[i];
    }
}

/// `count` elements, `step` apart, and then zeros. One instruction when they form an aligned pack.
template <int Width, class T>
__device__ Pack<T, Width> load_strided(const T* address, int64_t step, int count) {
    if constexpr (Width == pack_width<T>) {
        if (count == Width && step == 1 && is_aligned(address)) return load_aligned(address);
    }
    Pack<T, Width> pack{};
#pragma unroll
    for (int i = 0; i < Width; ++i) {
        if (i < count) pack[i] = address[i * step];
    }
    return pack;
}

template <int Width, class T>
__device__ void store_strided(T* address, int64_t step, int count, Pack<T, Width> pack) {
    if constexpr (Width == pack_width<T>) {
        if (count == Width && step == 1 && is_aligned(address)) return store_aligned(address, pack);
    }
#pragma unroll
    for (int i = 0; i < Width; ++i) {
        if (i < count) address[i * step] = pack[i];
    }
}

}  // namespace waveblas
