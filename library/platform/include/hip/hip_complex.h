/* HIP's complex numbers: x is the real part and y the imaginary one. */
#pragma once

#include <hip/target/types.h>
#include <math.h>

#ifdef __cplusplus
#include <cmath>

namespace waveblas_hip {

/* A float2 or double2 with the constructors and operators that AMD's has and CUDA's lacks. AMD's
 * `*` and `/` of two pairs work part by part; they are left out, so hipCmul cannot be confused
 * with them. */
template <class Pair>
struct complex : Pair {
    using real = decltype(Pair::x);

    complex() = default;
    __host__ __device__ constexpr complex(Pair pair) : Pair(pair) {}
    __host__ __device__ constexpr explicit complex(real both) : Pair{both, both} {}
    template <class X, class Y>
    __host__ __device__ constexpr complex(X re, Y im)
        : Pair{static_cast<real>(re), static_cast<real>(im)} {}

    friend __host__ __device__ complex operator-(complex a) { return {-a.x, -a.y}; }
    friend __host__ __device__ complex operator+(complex a, complex b) {
        return {a.x + b.x, a.y + b.y};
    }
    friend __host__ __device__ complex operator-(complex a, complex b) {
        return {a.x - b.x, a.y - b.y};
    }
    friend __host__ __device__ complex operator*(complex a, real b) { return {a.x * b, a.y * b}; }
    friend __host__ __device__ complex operator*(real a, complex b) { return b * a; }
    friend __host__ __device__ complex operator/(complex a, real b) { return {a.x / b, a.y / b}; }
    friend __host__ __device__ bool operator==(complex a, complex b) {
        return a.x == b.x && a.y == b.y;
    }
    friend __host__ __device__ bool operator!=(complex a, complex b) { return !(a == b); }

    __host__ __device__ complex& operator+=(complex b) { return *this = *this + b; }
    __host__ __device__ complex& operator-=(complex b) { return *this = *this - b; }
    __host__ __device__ complex& operator*=(real b) { return *this = *this * b; }
    __host__ __device__ complex& operator/=(real b) { return *this = *this / b; }
};

}  // namespace waveblas_hip

typedef waveblas_hip::complex<float2> hipFloatComplex;
typedef waveblas_hip::complex<double2> hipDoubleComplex;
#define WAVEBLAS_HIP_INLINE inline __host__ __device__
#else
typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
#define WAVEBLAS_HIP_INLINE static inline
#endif

typedef hipFloatComplex hipComplex;

/* Single precision */

WAVEBLAS_HIP_INLINE hipFloatComplex make_hipFloatComplex(float x, float y) {
    return make_float2(x, y);
}

WAVEBLAS_HIP_INLINE float hipCrealf(hipFloatComplex z) {
    return z.x;
}

WAVEBLAS_HIP_INLINE float hipCimagf(hipFloatComplex z) {
    return z.y;
}

WAVEBLAS_HIP_INLINE float hipCsqabsf(hipFloatComplex z) {
    return z.x * z.x + z.y * z.y;
}

WAVEBLAS_HIP_INLINE float hipCabsf(hipFloatComplex z) {
    return hypotf(z.x, z.y);
}

WAVEBLAS_HIP_INLINE hipFloatComplex hipConjf(hipFloatComplex z) {
    return make_float2(z.x, -z.y);
}

WAVEBLAS_HIP_INLINE hipFloatComplex hipCaddf(hipFloatComplex a, hipFloatComplex b) {
    return make_float2(a.x + b.x, a.y + b.y);
}

WAVEBLAS_HIP_INLINE hipFloatComplex hipCsubf(hipFloatComplex a, hipFloatComplex b) {
    return make_float2(a.x - b.x, a.y - b.y);
}

WAVEBLAS_HIP_INLINE hipFloatComplex hipCmulf(hipFloatComplex a, hipFloatComplex b) {
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

WAVEBLAS_HIP_INLINE hipFloatComplex hipCdivf(hipFloatComplex a, hipFloatComplex b) {
    const hipFloatComplex product = hipCmulf(a, hipConjf(b));
    return make_float2(product.x / hipCsqabsf(b), product.y / hipCsqabsf(b));
}

WAVEBLAS_HIP_INLINE hipFloatComplex hipCfmaf(hipFloatComplex a, hipFloatComplex b,
                                             hipFloatComplex c) {
    return hipCaddf(hipCmulf(a, b), c);
}

/* Double precision */

WAVEBLAS_HIP_INLINE hipDoubleComplex make_hipDoubleComplex(double x, double y) {
    return make_double2(x, y);
}

WAVEBLAS_HIP_INLINE double hipCreal(hipDoubleComplex z) {
    return z.x;
}

WAVEBLAS_HIP_INLINE double hipCimag(hipDoubleComplex z) {
    return z.y;
}

WAVEBLAS_HIP_INLINE double hipCsqabs(hipDoubleComplex z) {
    return z.x * z.x + z.y * z.y;
}

WAVEBLAS_HIP_INLINE double hipCabs(hipDoubleComplex z) {
    return hypot(z.x, z.y);
}

WAVEBLAS_HIP_INLINE hipDoubleComplex hipConj(hipDoubleComplex z) {
    return make_double2(z.x, -z.y);
}

WAVEBLAS_HIP_INLINE hipDoubleComplex hipCadd(hipDoubleComplex a, hipDoubleComplex b) {
    return make_double2(a.x + b.x, a.y + b.y);
}

WAVEBLAS_HIP_INLINE hipDoubleComplex hipCsub(hipDoubleComplex a, hipDoubleComplex b) {
    return make_double2(a.x - b.x, a.y - b.y);
}

WAVEBLAS_HIP_INLINE hipDoubleComplex hipCmul(hipDoubleComplex a, hipDoubleComplex b) {
    return make_double2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

WAVEBLAS_HIP_INLINE hipDoubleComplex hipCdiv(hipDoubleComplex a, hipDoubleComplex b) {
    const hipDoubleComplex product = hipCmul(a, hipConj(b));
    return make_double2(product.x / hipCsqabs(b), product.y / hipCsqabs(b));
}

WAVEBLAS_HIP_INLINE hipDoubleComplex hipCfma(hipDoubleComplex a, hipDoubleComplex b,
                                             hipDoubleComplex c) {
    return hipCadd(hipCmul(a, b), c);
}

/* Conversions */

WAVEBLAS_HIP_INLINE hipComplex make_hipComplex(float x, float y) {
    return make_float2(x, y);
}

WAVEBLAS_HIP_INLINE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
    return make_float2((float)z.x, (float)z.y);
}

WAVEBLAS_HIP_INLINE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
    return make_double2(z.x, z.y);
}

#undef WAVEBLAS_HIP_INLINE
