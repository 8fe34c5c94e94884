/* The upper 16 bits of a float. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_BFLOAT16_H
#define ROCBLAS_BFLOAT16_H

#include "../../waveblas_compat/narrow.h"

#ifdef WAVEBLAS_COMPAT_OPERATORS
extern "C++" {

#include <math.h>

#include <cmath>

struct rocblas_bfloat16 {
    static constexpr bool waveblas_narrow_float = true;

    /// Towards zero, or to nearest with ties going towards zero or to even.
    enum rocblas_truncate_t { rocblas_truncate, rocblas_round_near_zero, rocblas_round_near_even };

    uint16_t data;

    rocblas_bfloat16() = default;
    WAVEBLAS_HOST_DEVICE explicit rocblas_bfloat16(
        float value, rocblas_truncate_t rounding = rocblas_round_near_even) {
        const uint32_t odd = (waveblas_compat::bits_of(value) >> 16) & 1;
        const uint32_t below_half = 0x7fff;
        const uint32_t nearest = below_half + (rounding == rocblas_round_near_even ? odd : 0);
        data = waveblas_compat::narrow_bf16(value, rounding == rocblas_truncate ? 0 : nearest);
    }

    WAVEBLAS_HOST_DEVICE operator float() const { return waveblas_compat::widen_bf16(data); }
    WAVEBLAS_HOST_DEVICE constexpr explicit operator bool() const { return (data & 0x7fff) != 0; }

    template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    WAVEBLAS_HOST_DEVICE rocblas_bfloat16& operator=(T value) {
        return *this = rocblas_bfloat16(static_cast<float>(value));
    }
};

// Programs call these by their qualified names, so no other namespace will do.
namespace std {

WAVEBLAS_HOST_DEVICE constexpr bool isnan(rocblas_bfloat16 a) {
    return (a.data & 0x7fff) > 0x7f80;
}
WAVEBLAS_HOST_DEVICE constexpr bool isinf(rocblas_bfloat16 a) {
    return (a.data & 0x7fff) == 0x7f80;
}
WAVEBLAS_HOST_DEVICE constexpr bool iszero(rocblas_bfloat16 a) {
    return (a.data & 0x7fff) == 0;
}
WAVEBLAS_HOST_DEVICE constexpr rocblas_bfloat16 real(const rocblas_bfloat16& a) {
    return a;
}
WAVEBLAS_HOST_DEVICE inline rocblas_bfloat16 sin(rocblas_bfloat16 a) {
    return rocblas_bfloat16(::sinf(a));
}
WAVEBLAS_HOST_DEVICE inline rocblas_bfloat16 cos(rocblas_bfloat16 a) {
    return rocblas_bfloat16(::cosf(a));
}

}  // namespace std
}
#else
typedef struct {
    uint16_t data;
} rocblas_bfloat16;
#endif

#endif
