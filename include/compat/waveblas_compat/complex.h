/* The C++ complex numbers of both libraries. SPDX-License-Identifier: MIT */
#ifndef WAVEBLAS_COMPAT_COMPLEX_H
#define WAVEBLAS_COMPAT_COMPLEX_H

#include "language.h"

#ifdef WAVEBLAS_COMPAT_OPERATORS
extern "C++" {

#include <math.h>

#include <complex>
#include <ostream>

namespace waveblas_compat {

/// Laid out like its C form, with the same public members. `Library` keeps the types of rocBLAS and
/// rocSPARSE apart, so that a program can overload on both.
template <class T, class Library>
struct complex {
    using value_type = T;
    /// As a parameter this is not deduced, so the argument may be anything that converts.
    using operand = complex;

    T x;
    T y;

    complex() = default;
    WAVEBLAS_HOST_DEVICE constexpr complex(T re, T im = 0) : x(re), y(im) {}
    constexpr complex(const std::complex<T>& z) : x(z.real()), y(z.imag()) {}
    template <class U>
    WAVEBLAS_HOST_DEVICE constexpr explicit complex(const complex<U, Library>& z)
        : x(static_cast<T>(z.x)), y(static_cast<T>(z.y)) {}

    constexpr operator std::complex<T>() const { return {x, y}; }
    WAVEBLAS_HOST_DEVICE constexpr explicit operator bool() const { return x != 0 || y != 0; }

    WAVEBLAS_HOST_DEVICE constexpr T real() const { return x; }
    WAVEBLAS_HOST_DEVICE constexpr T imag() const { return y; }
    WAVEBLAS_HOST_DEVICE void real(T re) { x = re; }
    WAVEBLAS_HOST_DEVICE void imag(T im) { y = im; }

    template <class U>
    WAVEBLAS_HOST_DEVICE complex& operator+=(const U& other) {
        return *this = *this + other;
    }
    template <class U>
    WAVEBLAS_HOST_DEVICE complex& operator-=(const U& other) {
        return *this = *this - other;
    }
    template <class U>
    WAVEBLAS_HOST_DEVICE complex& operator*=(const U& other) {
        return *this = *this * other;
    }
    template <class U>
    WAVEBLAS_HOST_DEVICE complex& operator/=(const U& other) {
        return *this = *this / other;
    }
};

template <class T, class L>
using operand = typename complex<T, L>::operand;
template <class T, class L>
using part = typename complex<T, L>::value_type;

// The operators are templates, so that they give way to any that a program defines for itself.

template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator+(complex<T, L> a) {
    return a;
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator-(complex<T, L> a) {
    return {-a.x, -a.y};
}

template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator+(complex<T, L> a, operand<T, L> b) {
    return {a.x + b.x, a.y + b.y};
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator+(part<T, L> a, complex<T, L> b) {
    return {a + b.x, b.y};
}

template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator-(complex<T, L> a, operand<T, L> b) {
    return {a.x - b.x, a.y - b.y};
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator-(part<T, L> a, complex<T, L> b) {
    return {a - b.x, -b.y};
}

template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator*(complex<T, L> a, operand<T, L> b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator*(complex<T, L> a, part<T, L> b) {
    return {a.x * b, a.y * b};
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator*(part<T, L> a, complex<T, L> b) {
    return b * a;
}

/// Smith's method: dividing through by the larger part of `b` keeps the terms in range.
template <class T, class L>
WAVEBLAS_HOST_DEVICE complex<T, L> operator/(complex<T, L> a, operand<T, L> b) {
    if (::fabs(b.x) >= ::fabs(b.y)) {
        const T ratio = b.y / b.x;
        return complex<T, L>(a.x + a.y * ratio, a.y - a.x * ratio) / (b.x + b.y * ratio);
    }
    const T ratio = b.x / b.y;
    return complex<T, L>(a.x * ratio + a.y, a.y * ratio - a.x) / (b.x * ratio + b.y);
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr complex<T, L> operator/(complex<T, L> a, part<T, L> b) {
    return {a.x / b, a.y / b};
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE complex<T, L> operator/(part<T, L> a, complex<T, L> b) {
    return complex<T, L>(a) / b;
}

template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr bool operator==(complex<T, L> a, complex<T, L> b) {
    return a.x == b.x && a.y == b.y;
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr bool operator==(complex<T, L> a, part<T, L> b) {
    return a.x == b && a.y == 0;
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr bool operator==(part<T, L> a, complex<T, L> b) {
    return a == b.x && b.y == 0;
}
template <class T, class L>
constexpr bool operator==(complex<T, L> a, const std::complex<T>& b) {
    return a.x == b.real() && a.y == b.imag();
}
template <class T, class L, class U>
WAVEBLAS_HOST_DEVICE constexpr bool operator!=(complex<T, L> a, const U& b) {
    return !(a == b);
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr bool operator!=(part<T, L> a, complex<T, L> b) {
    return !(a == b);
}

template <class T, class L>
std::ostream& operator<<(std::ostream& out, complex<T, L> z) {
    return out << std::complex<T>(z.x, z.y);
}

}  // namespace waveblas_compat

// Programs call these by their qualified names, so no other namespace will do.
namespace std {

template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr T real(const waveblas_compat::complex<T, L>& z) {
    return z.x;
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr T imag(const waveblas_compat::complex<T, L>& z) {
    return z.y;
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr waveblas_compat::complex<T, L> conj(
    const waveblas_compat::complex<T, L>& z) {
    return {z.x, -z.y};
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE constexpr T norm(const waveblas_compat::complex<T, L>& z) {
    return z.x * z.x + z.y * z.y;
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE T abs(const waveblas_compat::complex<T, L>& z) {
    return ::hypot(z.x, z.y);
}
template <class T, class L>
WAVEBLAS_HOST_DEVICE waveblas_compat::complex<T, L> fma(waveblas_compat::complex<T, L> a,
                                                        waveblas_compat::complex<T, L> b,
                                                        waveblas_compat::complex<T, L> c) {
    return {::fma(-a.y, b.y, ::fma(a.x, b.x, c.x)), ::fma(a.x, b.y, ::fma(a.y, b.x, c.y))};
}

}  // namespace std
}
#endif

#endif
