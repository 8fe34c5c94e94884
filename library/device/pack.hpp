// Packs: the elements that a thread moves with one instruction.
#pragma once

#include <waveblas/waveblas.h>

#include <cstddef>
#include <cstdint>

#include "api/views.hpp"
#include "device/bits.hpp"
#include "device/numbers.hpp"
#include "runtime/device.hpp"

namespace waveblas {

template <class T>
constexpr int pack_width = pack_bytes / sizeof(T);

template <class T, int Width = pack_width<T>>
class alignas(Width * sizeof(T) < pack_bytes ? Width * sizeof(T) : pack_bytes) Pack {
    // Narrow elements stay together in words until they are used. Given the chance, a compiler
    // splits them at once, and so waits for each load before it issues the next.
    static constexpr bool in_words = sizeof(T) < sizeof(uint32_t) && Width > 1;
    static constexpr int per_item = in_words ? pack_width<T> / pack_width<uint32_t> : 1;

public:
    __device__ T operator[](int i) const {
        if constexpr (in_words) {
            return __builtin_bit_cast(
                T, static_cast<Bits<sizeof(T)>>(items_[i / per_item] >> shift(i)));
        } else {
            return items_[i];
        }
    }

    __device__ void set(int i, T value) {
        if constexpr (in_words) {
            constexpr uint32_t mask = (1U << 8 * sizeof(T)) - 1;
            const uint32_t bits = __builtin_bit_cast(Bits<sizeof(T)>, value);
            items_[i / per_item] = (items_[i / per_item] & ~(mask << shift(i))) | bits << shift(i);
        } else {
            items_[i] = value;
        }
    }

private:
    static constexpr int shift(int i) { return i % per_item * 8 * sizeof(T); }

    std::conditional_t<in_words, uint32_t, T> items_[Width / per_item];
};

template <class T>
using WidePack = Pack<Compute<T>, pack_width<T>>;

/// The pack of `element(0), element(1), ...`.
template <int Width, class Element>
__device__ auto make_pack(Element element) {
    Pack<decltype(element(0)), Width> pack{};
#pragma unroll
    for (int i = 0; i < Width; ++i) pack.set(i, element(i));
    return pack;
}

template <class T>
__device__ Pack<T, 1> single(T value) {
    return make_pack<1>([&](int) { return value; });
}

template <class T, int Width>
__device__ Pack<Compute<T>, Width> widen_pack(const Pack<T, Width>& pack) {
    return make_pack<Width>([&](int i) { return widen(pack[i]); });
}

template <class T, int Width>
__device__ Pack<T, Width> narrow_pack(const Pack<Compute<T>, Width>& pack) {
    return make_pack<Width>([&](int i) { return narrow<T>(pack[i]); });
}

template <class C, int Width>
__device__ Pack<C, Width> conjugate_pack_if(bool conjugate, const Pack<C, Width>& pack) {
    return make_pack<Width>([&](int i) { return conjugate_if(conjugate, pack[i]); });
}

template <class C, int Width>
__device__ Pack<C, Width> operator+(const Pack<C, Width>& a, const Pack<C, Width>& b) {
    return make_pack<Width>([&](int i) { return a[i] + b[i]; });
}

template <class C, int Width>
__device__ Pack<C, Width> operator*(const Pack<C, Width>& a, const Pack<C, Width>& b) {
    return make_pack<Width>([&](int i) { return a[i] * b[i]; });
}

__host__ __device__ inline bool is_aligned(const void* address) {
    return reinterpret_cast<uintptr_t>(address) % pack_bytes == 0;
}

/// Whether every column of an unbatched matrix is a whole number of aligned packs.
template <class T, int Width = pack_width<T>>
bool has_whole_packs(const waveblas_matrix& a) {
    return a.row_stride == 1 && reinterpret_cast<uintptr_t>(a.data) % (Width * sizeof(T)) == 0 &&
           (a.rows | a.col_stride) % Width == 0;
}

/// Whether every line starts on a boundary of `bytes`. The host cannot see a batch's pointers, and
/// takes them to be aligned; that decides only speed.
template <class T>
bool has_aligned_lines(const waveblas_matrix& a, int bytes) {
    const uintptr_t start =
        a.batch.kind == WAVEBLAS_BATCH_POINTERS ? 0 : reinterpret_cast<uintptr_t>(a.data);
    const uintptr_t steps = (leading_dimension(a) | a.batch.stride | a.batch.offset) * sizeof(T);
    return (start | steps) % bytes == 0;
}

/// How many elements lie between `address` and the boundary of `bytes` at or before it.
template <class T>
__device__ int elements_past_boundary(const T* address, unsigned bytes) {
    return static_cast<int>((reinterpret_cast<uintptr_t>(address) & (bytes - 1)) / sizeof(T));
}

/// The same, to the boundary at or after it.
template <class T>
__device__ int elements_to_boundary(const T* address, unsigned bytes) {
    return static_cast<int>((-reinterpret_cast<uintptr_t>(address) & (bytes - 1)) / sizeof(T));
}

/// A pack as the compiler must move it: by one access, however narrow its elements.
struct alignas(pack_bytes) PackWords {
    uint32_t words[pack_bytes / sizeof(uint32_t)];
};

/// Of several such stores to one place, one wins without tearing, if `T` is aligned to its size.
template <class T>
__device__ void store_element(T* address, T value) {
    if constexpr (alignof(T) == pack_bytes) {
        platform::store_whole(address, value);
    } else {
        *address = value;
    }
}

/// `address` is aligned to a whole pack.
template <class T>
__device__ Pack<T> load_aligned(const T* address) {
    return __builtin_bit_cast(Pack<T>, platform::load_whole<PackWords>(address));
}

template <class T>
__device__ void store_aligned(T* address, Pack<T> pack) {
    platform::store_whole(address, __builtin_bit_cast(PackWords, pack));
}

/// The same, for a result that should not push the kernel's inputs out of the cache.
template <class T>
__device__ void store_result(T* address, Pack<T> pack) {
    platform::store_streaming(address, __builtin_bit_cast(PackWords, pack));
}

/// `address` is aligned to a word at least, so narrower elements need not move one by one.
template <class T>
__device__ void store_words(T* address, Pack<T> pack) {
    using Word = std::conditional_t<sizeof(T) < sizeof(uint32_t), uint32_t, T>;
    const auto words = __builtin_bit_cast(Pack<Word>, pack);
#pragma unroll
    for (int i = 0; i < pack_width<Word>; ++i) reinterpret_cast<Word*>(address)[i] = words[i];
}

/// Consecutive elements at any alignment.
template <class T>
__device__ Pack<T> load_pack(const T* address) {
    if (is_aligned(address)) return load_aligned(address);
    return make_pack<pack_width<T>>([&](int i) { return address[i]; });
}

template <class T>
__device__ void store_pack(T* address, Pack<T> pack) {
    if (is_aligned(address)) return store_result(address, pack);
#pragma unroll
    for (int i = 0; i < pack_width<T>; ++i) address[i] = pack[i];
}

/// The first `length` elements at any alignment, and zeros after them.
template <class T>
__device__ Pack<T> load_partly(const T* address, int length) {
    return make_pack<pack_width<T>>([&](int i) { return i < length ? address[i] : T{}; });
}

/// The elements `[first, first + width)` of a contiguous line, with zeros for those outside
/// `[0, length)`.
template <class T>
__device__ Pack<T> load_clipped(const T* line, int first, int length) {
    const T* address = line + first;
    if (first >= 0 && first + pack_width<T> <= length && is_aligned(address)) {
        return load_aligned(address);
    }
    return make_pack<pack_width<T>>(
        [&](int i) { return first + i >= 0 && first + i < length ? address[i] : T{}; });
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

}  // namespace waveblas
