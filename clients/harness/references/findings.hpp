// What classify and sparse_validate are to find in a value.
#pragma once

#include <waveblas/waveblas.h>

#include <cmath>
#include <cstdint>

#include "harness/format.hpp"

namespace waveblas::clients {

inline std::uint32_t findings_of(const Format& format, Element element) {
    const Value value = format.decode(element);
    if (value == 0.0) return WAVEBLAS_FOUND_ZERO;
    if (format.is_integer()) return 0;
    const double least_normal = std::ldexp(1, 1 - format.exponent_bias());
    std::uint32_t found = 0;
    for (const double part : {value.real(), value.imag()}) {
        if (part != 0 && std::abs(part) < least_normal) found |= WAVEBLAS_FOUND_SUBNORMAL;
        if (std::isinf(part)) found |= WAVEBLAS_FOUND_INF;
        if (std::isnan(part)) found |= WAVEBLAS_FOUND_NAN;
    }
    return found;
}

}  // namespace waveblas::clients
