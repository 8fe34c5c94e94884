// f16 and bf16, and their conversions in integer arithmetic, for wherever the hardware has none.
// Narrowing rounds to nearest even, overflows to infinity and keeps NaN a NaN.
#pragma once

#include <cstdint>

namespace waveblas {

struct Half {
    uint16_t bits;
};

struct BFloat16 {
    uint16_t bits;
};

}  // namespace waveblas

namespace waveblas::portable {

constexpr uint32_t bits_of(float value) {
    return __builtin_bit_cast(uint32_t, value);
}
constexpr float float_of(uint32_t bits) {
    return __builtin_bit_cast(float, bits);
}

constexpr uint32_t f32_infinity = 0x7f800000;
constexpr uint32_t exponent_rebias = (127 - 15) << 23;

constexpr uint32_t shift_rounding(uint32_t bits, int dropped) {
    const uint32_t odd = (bits >> dropped) & 1;
    return (bits + (1U << (dropped - 1)) - 1 + odd) >> dropped;
}

constexpr float widen_bf16(uint16_t bits) {
    return float_of(uint32_t{bits} << 16);
}

constexpr uint16_t narrow_bf16(float value) {
    const uint32_t bits = bits_of(value);
    const bool nan = (bits & 0x7fffffff) > f32_infinity;
    // Both are formed first, so that the choice is no branch.
    const uint32_t quiet = (bits >> 16) | 0x40;
    const uint32_t rounded = shift_rounding(bits, 16);
    return static_cast<uint16_t>(nan ? quiet : rounded);
}

constexpr float widen_f16(uint16_t bits) {
    const uint32_t sign = (bits & 0x8000U) << 16;
    const uint32_t magnitude = bits & 0x7fffU;
    if (magnitude >= 0x7c00) return float_of(sign | f32_infinity | (magnitude << 13));
    if (magnitude < 0x400)
        return float_of(sign | bits_of(static_cast<float>(magnitude) * 0x1p-24F));
    return float_of(sign | ((magnitude << 13) + exponent_rebias));
}

constexpr uint16_t narrow_f16(float value) {
    const uint32_t sign = (bits_of(value) >> 16) & 0x8000;
    const uint32_t magnitude = bits_of(value) & 0x7fffffff;
    if (magnitude > f32_infinity) return static_cast<uint16_t>(sign | 0x7e00);
    if (magnitude >= bits_of(0x1p16F)) return static_cast<uint16_t>(sign | 0x7c00);
    if (magnitude >= bits_of(0x1p-14F)) {
        return static_cast<uint16_t>(sign | shift_rounding(magnitude - exponent_rebias, 13));
    }
    // Floats just above 0.5 are spaced like subnormal halves, so the addition does the rounding.
    return static_cast<uint16_t>(sign | (bits_of(float_of(magnitude) + 0.5F) - bits_of(0.5F)));
}

}  // namespace waveblas::portable
