// Routines that only move data see values as bits, so types of one size share their kernels.
#pragma once

#include <cstdint>
#include <type_traits>

namespace waveblas {

template <int Bytes>
using Unsigned = std::conditional_t<
    Bytes == 1, uint8_t,
    std::conditional_t<Bytes == 2, uint16_t, std::conditional_t<Bytes == 4, uint32_t, uint64_t>>>;

template <class Word, int Alignment>
struct alignas(Alignment) WordPair {
    Word low;
    Word high;
};

template <int Bytes, int Alignment = Bytes>
using Bits = std::conditional_t<Bytes == Alignment && Bytes <= 8, Unsigned<Bytes>,
                                WordPair<Unsigned<Bytes / 2>, Alignment>>;

/// The bits of a `T` that may be anywhere a `T` may.
template <class T>
using BitsOf = Bits<sizeof(T), alignof(T)>;

/// Calls `body.operator()<B>()` with the bits of `T`, moved by one access if the arrays allow it:
/// complex data need only be aligned like its parts.
template <class T, class Body>
void with_bits_of(const void* from, const void* to, Body body) {
    if constexpr (alignof(T) < sizeof(T)) {
        if ((reinterpret_cast<uintptr_t>(from) | reinterpret_cast<uintptr_t>(to)) % sizeof(T) !=
            0) {
            return body.template operator()<BitsOf<T>>();
        }
    }
    body.template operator()<Bits<sizeof(T)>>();
}

}  // namespace waveblas
