// The number types, named as AMD's mnemonics name them, and operations on their bits.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace waveblas::emulator {

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;
using f16 = _Float16;
using f32 = float;
using f64 = double;

template <class T>
using Bits = std::conditional_t<
    sizeof(T) == 8, u64,
    std::conditional_t<sizeof(T) == 4, u32, std::conditional_t<sizeof(T) == 2, u16, u8>>>;

template <class T>
constexpr Bits<T> to_bits(T value) {
    return std::bit_cast<Bits<T>>(value);
}

/// Ignores the bits that a `T` has no room for.
template <class T, class Word>
constexpr T from_bits(Word word) {
    return std::bit_cast<T>(static_cast<Bits<T>>(word));
}

constexpr u64 join(u32 low, u32 high) {
    return low | u64{high} << 32;
}

constexpr u32 join_halves(u16 low, u16 high) {
    return low | u32{high} << 16;
}

constexpr u64 ones(u32 count) {
    return count >= 64 ? ~u64{0} : (u64{1} << count) - 1;
}

/// `count` bits from bit `first` on, extended as `T` is signed or not.
template <class T>
constexpr T bit_field(T value, u32 first, u32 count) {
    constexpr u32 width = 8 * sizeof(T);
    const T shifted = value >> first;
    if (count == 0) return 0;
    if (count >= width) return shifted;
    return static_cast<T>(to_bits(shifted) << (width - count)) >> (width - count);
}

constexpr u32 reverse_bits(u32 value) {
    u32 reversed = 0;
    for (int bit = 0; bit < 32; ++bit) reversed |= (value >> bit & 1) << (31 - bit);
    return reversed;
}

// The searches for a bit give -1 if there is none.

template <class T>
constexpr i32 leading_zeros(T value) {
    return value == 0 ? -1 : std::countl_zero(value);
}

template <class T>
constexpr i32 trailing_zeros(T value) {
    return value == 0 ? -1 : std::countr_zero(value);
}

template <class T>
constexpr i32 leading_sign_bits(T value) {
    return leading_zeros(to_bits<T>(value < 0 ? ~value : value));
}

struct bf16 {
    u16 bits;

    /// Rounds to nearest even.
    static bf16 nearest(f32 value) {
        const u32 word = to_bits(value);
        const u32 rounded = std::isnan(value) ? word | 0x400000 : word + 0x7fff + (word >> 16 & 1);
        return {static_cast<u16>(rounded >> 16)};
    }

    constexpr explicit operator f32() const { return from_bits<f32>(u32{bits} << 16); }
};

/// Truncates as the GPU does: to the nearest end of the range, and NaN to 0.
template <class Int, class Real>
Int saturate(Real value) {
    constexpr Int most = ones(8 * sizeof(Int) - std::is_signed_v<Int>);
    constexpr Int least = std::is_signed_v<Int> ? ~most : 0;
    if (std::isnan(value)) return 0;
    if (value >= static_cast<Real>(most)) return most;
    return value <= static_cast<Real>(least) ? least : static_cast<Int>(value);
}

}  // namespace waveblas::emulator
