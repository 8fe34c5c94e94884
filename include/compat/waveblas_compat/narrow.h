/* Conversions and C++ operators for the 16-bit floats. SPDX-License-Identifier: MIT */
#ifndef WAVEBLAS_COMPAT_NARROW_H
#define WAVEBLAS_COMPAT_NARROW_H

#include <stdint.h>

#include "language.h"

#ifdef WAVEBLAS_COMPAT_OPERATORS
extern "C++" {

#include <ostream>
#include <type_traits>

namespace waveblas_compat {

WAVEBLAS_HOST_DEVICE inline uint32_t bits_of(float value) {
    uint32_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    return bits;
}

WAVEBLAS_HOST_DEVICE inline float float_of(uint32_t bits) {
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

WAVEBLAS_HOST_DEVICE inline float widen_bf16(uint16_t bits) {
    return float_of(uint32_t{bits} << 16);
}

/// Adds `bias` to the bits and keeps the upper half. NaN stays NaN.
WAVEBLAS_HOST_DEVICE inline uint16_t narrow_bf16(float value, uint32_t bias) {
    const uint32_t bits = bits_of(value);
    const bool nan = (bits & 0x7fffffff) > 0x7f800000;
    return static_cast<uint16_t>(nan ? (bits >> 16) | 0x40 : (bits + bias) >> 16);
}

WAVEBLAS_HOST_DEVICE inline float widen_f16(uint16_t bits) {
    const uint32_t sign = (bits & 0x8000U) << 16;
    const uint32_t magnitude = bits & 0x7fffU;
    if (magnitude >= 0x7c00) return float_of(sign | 0x7f800000 | (magnitude << 13));
    if (magnitude >= 0x400) return float_of(sign | ((magnitude << 13) + (112 << 23)));
    return float_of(sign | bits_of(static_cast<float>(magnitude) / (1 << 24)));
}

/// Rounds to nearest even.
WAVEBLAS_HOST_DEVICE inline uint16_t narrow_f16(float value) {
    const uint32_t sign = (bits_of(value) >> 16) & 0x8000;
    const uint32_t magnitude = bits_of(value) & 0x7fffffff;
    if (magnitude > 0x7f800000) return static_cast<uint16_t>(sign | 0x7e00);
    if (float_of(magnitude) >= 65536) return static_cast<uint16_t>(sign | 0x7c00);
    if (float_of(magnitude) >= 1.0F / 16384) {
        const uint32_t odd = (magnitude >> 13) & 1;
        return static_cast<uint16_t>(sign | ((magnitude - (112 << 23) + 0xfff + odd) >> 13));
    }
    // Floats just above 0.5 are spaced like subnormal halves, so the addition does the rounding.
    return static_cast<uint16_t>(sign | (bits_of(float_of(magnitude) + 0.5F) - bits_of(0.5F)));
}

/// `H`, if it is one of the 16-bit floats.
template <class H>
using narrow = typename std::enable_if<H::waveblas_narrow_float, H>::type;

}  // namespace waveblas_compat

// Arithmetic is done in float and rounded once. Comparisons, and arithmetic with other types, come
// from the conversion to float.

template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator+(H a) {
    return a;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator-(H a) {
    a.data ^= 0x8000;
    return a;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator+(H a, H b) {
    return a += b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator-(H a, H b) {
    return a -= b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator*(H a, H b) {
    return a *= b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator/(H a, H b) {
    return a /= b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H>& operator+=(H& a, float b) {
    return a = static_cast<float>(a) + b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H>& operator-=(H& a, float b) {
    return a = static_cast<float>(a) - b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H>& operator*=(H& a, float b) {
    return a = static_cast<float>(a) * b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H>& operator/=(H& a, float b) {
    return a = static_cast<float>(a) / b;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H>& operator++(H& a) {
    return a += 1.0F;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H>& operator--(H& a) {
    return a -= 1.0F;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator++(H& a, int) {
    const H before = a;
    ++a;
    return before;
}
template <class H>
WAVEBLAS_HOST_DEVICE waveblas_compat::narrow<H> operator--(H& a, int) {
    const H before = a;
    --a;
    return before;
}
template <class H, class = waveblas_compat::narrow<H>>
std::ostream& operator<<(std::ostream& out, H a) {
    return out << static_cast<float>(a);
}
}
#endif

#endif
