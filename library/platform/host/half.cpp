#include <hip/hip_fp16.h>

#include <cmath>

#include "../narrow_floats.hpp"

using namespace waveblas::portable;

unsigned short hipHostNarrowToHalf(double value) {
    // Rounding to an odd float keeps the second rounding from seeing a false tie.
    const auto nearest = static_cast<float>(value);
    uint32_t bits = bits_of(nearest);
    if (std::abs(nearest) > std::abs(value)) --bits;
    if (nearest != value) bits |= 1;
    return narrow_f16(float_of(bits));
}

float hipHostWidenHalf(unsigned short bits) {
    return widen_f16(bits);
}
