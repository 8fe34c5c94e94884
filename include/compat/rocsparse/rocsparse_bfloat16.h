/* The upper 16 bits of a float, as in later releases. SPDX-License-Identifier: MIT */
#ifndef ROCSPARSE_BFLOAT16_H
#define ROCSPARSE_BFLOAT16_H

#include "../waveblas_compat/narrow.h"

#ifdef WAVEBLAS_COMPAT_OPERATORS
extern "C++" {

struct rocsparse_bfloat16 {
    static constexpr bool waveblas_narrow_float = true;

    uint16_t data;

    rocsparse_bfloat16() = default;
    /// Rounds to nearest even. Unlike rocBLAS's type, this one is made from numbers implicitly.
    template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    WAVEBLAS_HOST_DEVICE rocsparse_bfloat16(T number) {
        const float value = static_cast<float>(number);
        const uint32_t odd = (waveblas_compat::bits_of(value) >> 16) & 1;
        data = waveblas_compat::narrow_bf16(value, 0x7fff + odd);
    }

    WAVEBLAS_HOST_DEVICE operator float() const { return waveblas_compat::widen_bf16(data); }
};
}
#else
typedef struct {
    uint16_t data;
} rocsparse_bfloat16;
#endif

#endif
