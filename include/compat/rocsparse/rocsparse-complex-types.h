/* Complex numbers: the real part x, then the imaginary part y. SPDX-License-Identifier: MIT */
#ifndef ROCSPARSE_COMPLEX_TYPES_H
#define ROCSPARSE_COMPLEX_TYPES_H

#include "../waveblas_compat/complex.h"

#ifdef WAVEBLAS_COMPAT_OPERATORS
extern "C++" {
struct _rocsparse_handle;
template <class T>
using rocsparse_complex_num = waveblas_compat::complex<T, _rocsparse_handle>;
}
typedef rocsparse_complex_num<float> rocsparse_float_complex;
typedef rocsparse_complex_num<double> rocsparse_double_complex;
#else
typedef struct {
    float x, y;
} rocsparse_float_complex;
typedef struct {
    double x, y;
} rocsparse_double_complex;
#endif

#endif
