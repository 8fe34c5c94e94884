/* IEEE binary16. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_HALF_H
#define ROCBLAS_HALF_H

#include "../../waveblas_compat/narrow.h"

#if defined(ROCM_USE_FLOAT16)
typedef _Float16 rocblas_half;
#elif defined(WAVEBLAS_COMPAT_OPERATORS)
extern "C++" {

/// An aggregate, as in C: braces give it bits, and assignment gives it a value.
struct rocblas_half {
    static constexpr bool waveblas_narrow_float = true;

    uint16_t data;

    WAVEBLAS_HOST_DEVICE operator float() const { return waveblas_compat::widen_f16(data); }

    template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    WAVEBLAS_HOST_DEVICE rocblas_half& operator=(T value) {
        data = waveblas_compat::narrow_f16(static_cast<float>(value));
        return *this;
    }
};

namespace std {
WAVEBLAS_HOST_DEVICE constexpr rocblas_half real(const rocblas_half& a) {
    return a;
}
}  // namespace std
}
#else
typedef struct rocblas_half {
    uint16_t data;
} rocblas_half;
#endif

#endif
