// The number types that kernels store, and the types that they compute in.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "platform.hpp"

namespace waveblas {

/// Aligned like its parts, as C's complex types are.
template <class R>
struct Complex {
    R real;
    R imag;
};

template <class T>
struct NumberTraits {
    using Compute = std::conditional_t<sizeof(T) == 2, float, T>;
    using Real = Compute;
};

template <class R>
struct NumberTraits<Complex<R>> {
    using Compute = Complex<R>;
    using Real = R;
};

template <class T>
using Compute = typename NumberTraits<T>::Compute;

template <class T>
using Real = typename NumberTraits<T>::Real;

template <class T>
constexpr bool is_complex_v = !std::is_same_v<Compute<T>, Real<T>>;

/// A real type drops the imaginary part.
template <class C>
constexpr C from_parts(Real<C> real, [[maybe_unused]] Real<C> imag) {
    if constexpr (is_complex_v<C>) {
        return {real, imag};
    } else {
        return real;
    }
}

template <class C>
constexpr Real<C> real_part(C value) {
    if constexpr (is_complex_v<C>) {
        return value.real;
    } else {
        return value;
    }
}

/// `|real| + |imag|`: the size of a number, to asum and iamax.
template <class C>
__device__ Real<C> magnitude(C value) {
    if constexpr (is_complex_v<C>) {
        return std::fabs(value.real) + std::fabs(value.imag);
    } else {
        return std::fabs(value);
    }
}

/// The absolute value, which overflows or vanishes only if the answer does.
template <class C>
__device__ double modulus(C value) {
    if constexpr (!is_complex_v<C>) {
        return std::fabs(value);
    } else {
        const double size = magnitude(value);
        const double shift = size > 0x1p500 ? 0x1p-600 : size < 0x1p-500 ? 0x1p600 : 1;
        const double real = shift * value.real;
        const double imag = shift * value.imag;
        return std::sqrt(std::fma(real, real, imag * imag)) / shift;
    }
}

template <class T>
__device__ Compute<T> widen(T value) {
    if constexpr (std::is_same_v<T, Half>) {
        return platform::widen_f16(value.bits);
    } else if constexpr (std::is_same_v<T, BFloat16>) {
        return portable::widen_bf16(value.bits);
    } else {
        return value;
    }
}

/// In the precision of `C`. A real number stays real.
template <class C, class T>
__device__ auto promote(T value) {
    if constexpr (is_complex_v<T>) {
        return C{value.real, value.imag};
    } else {
        return static_cast<Real<C>>(widen(value));
    }
}

/// For a sum that takes its terms one after another, and would drift in their own precision.
template <class C>
using SerialSum = std::conditional_t<is_complex_v<C>, Complex<double>, double>;

template <class C>
__device__ C demote(SerialSum<C> sum) {
    if constexpr (is_complex_v<C>) {
        return {static_cast<Real<C>>(sum.real), static_cast<Real<C>>(sum.imag)};
    } else {
        return static_cast<C>(sum);
    }
}

/// Rounds to nearest even.
template <class T>
__device__ T narrow(Compute<T> value) {
    if constexpr (std::is_same_v<T, Half>) {
        return {platform::narrow_f16(value)};
    } else if constexpr (std::is_same_v<T, BFloat16>) {
        return {platform::narrow_bf16(value)};
    } else {
        return value;
    }
}

template <class C>
__device__ C conjugate_if([[maybe_unused]] bool conjugate, C value) {
    if constexpr (is_complex_v<C>) value.imag = conjugate ? -value.imag : value.imag;
    return value;
}

template <class R>
__device__ Complex<R> operator+(Complex<R> a, Complex<R> b) {
    return {a.real + b.real, a.imag + b.imag};
}

template <class R>
__device__ Complex<R> operator-(Complex<R> a, Complex<R> b) {
    return {a.real - b.real, a.imag - b.imag};
}

template <class R>
__device__ Complex<R> operator-(Complex<R> a) {
    return {-a.real, -a.imag};
}

template <class R>
__device__ Complex<R> operator*(R a, Complex<R> b) {
    return {a * b.real, a * b.imag};
}

/// Four real products, with no recovery of infinities.
template <class R>
__device__ Complex<R> operator*(Complex<R> a, Complex<R> b) {
    return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

/// Smith's method, which never squares the divisor and so keeps its range. A power of two
/// first takes both numbers away from the ends of that range.
template <class R>
__device__ Complex<R> operator/(Complex<R> a, Complex<R> b) {
    constexpr R huge = std::numeric_limits<R>::max() / 2;
    const R size = magnitude(a) + magnitude(b);
    const R shift = size > huge ? R{0.5} : size < 1 ? R{0x1p64} : R{1};
    a = shift * a;
    b = shift * b;
    if (std::fabs(b.real) < std::fabs(b.imag)) {
        a = {a.imag, -a.real};
        b = {b.imag, -b.real};
    }
    const R ratio = b.imag / b.real;
    const R scale = b.real + b.imag * ratio;
    return {(a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale};
}

/// `sum + a * b`, fused. Left to itself, a compiler fuses some copies of a loop and not others, and
/// a result's bits then depend on its path.
template <class C>
__device__ C multiply_add(C a, C b, C sum) {
    if constexpr (is_complex_v<C>) {
        return {std::fma(-a.imag, b.imag, std::fma(a.real, b.real, sum.real)),
                std::fma(a.imag, b.real, std::fma(a.real, b.imag, sum.imag))};
    } else if constexpr (std::is_floating_point_v<C>) {
        return std::fma(a, b, sum);
    } else {
        return sum + a * b;
    }
}

}  // namespace waveblas
