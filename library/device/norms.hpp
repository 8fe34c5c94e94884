#pragma once

#include "device/flags.hpp"

namespace waveblas {

/// Raises the bits of a double to those of `size`, which is not negative or is NaN. As integers
/// they have the order of their numbers, with NaN on top.
__device__ inline void raise_norm(unsigned long long* norm, double size) {
    const auto bits = __builtin_bit_cast(unsigned long long, size) << 1 >> 1;
    // Few raise it, and the others spare the queue at the atomic.
    if (bits > load_relaxed(norm)) atomicMax(norm, bits);
}

}  // namespace waveblas
