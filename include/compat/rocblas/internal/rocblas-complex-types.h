/* Complex numbers: the real part x, then the imaginary part y. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_COMPLEX_TYPES_H
#define ROCBLAS_COMPLEX_TYPES_H

#include "../../waveblas_compat/complex.h"

#ifdef WAVEBLAS_COMPAT_OPERATORS
extern "C++" {
struct _rocblas_handle;
template <class T>
using rocblas_complex_num = waveblas_compat::complex<T, _rocblas_handle>;
}
#endif

#if defined(ROCM_MATHLIBS_API_USE_HIP_COMPLEX)
#include <hip/hip_complex.h>
typedef hipFloatComplex rocblas_float_complex;
typedef hipDoubleComplex rocblas_double_complex;
#elif defined(WAVEBLAS_COMPAT_OPERATORS)
typedef rocblas_complex_num<float> rocblas_float_complex;
typedef rocblas_complex_num<double> rocblas_double_complex;
#else
typedef struct {
    float x, y;
} rocblas_float_complex;
typedef struct {
    double x, y;
} rocblas_double_complex;
#endif

#endif
