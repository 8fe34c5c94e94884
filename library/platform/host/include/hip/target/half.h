/* HIP's half type on the CPU. Arithmetic is done in float and rounded once, which is exact. */
#pragma once

#include <hip/target/types.h>

#include <type_traits>

/* In the library, because not every compiler has _Float16. They round to nearest even. */
WAVEBLAS_HIP_API unsigned short hipHostNarrowToHalf(double value);
WAVEBLAS_HIP_API float hipHostWidenHalf(unsigned short bits);

struct __half_raw {
    unsigned short x;
};

class __half {
public:
    __half() = default;
    constexpr __half(__half_raw raw) : bits_(raw.x) {}
    template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
    __half(T value) : bits_(hipHostNarrowToHalf(static_cast<double>(value))) {}

    constexpr operator __half_raw() const { return {bits_}; }
    operator float() const { return hipHostWidenHalf(bits_); }

    __half& operator+=(__half b) { return *this = float(*this) + float(b); }
    __half& operator-=(__half b) { return *this = float(*this) - float(b); }
    __half& operator*=(__half b) { return *this = float(*this) * float(b); }
    __half& operator/=(__half b) { return *this = float(*this) / float(b); }
    __half operator-() const { return -float(*this); }

private:
    unsigned short bits_;
};

typedef __half half;

namespace waveblas_hip {

/* Two halves give a half. Comparisons and mixed operands go through the conversion to float. */
template <class T>
using if_half = typename std::enable_if<std::is_same<T, __half>::value, T>::type;

}  // namespace waveblas_hip

template <class T>
waveblas_hip::if_half<T> operator+(T a, T b) {
    return a += b;
}
template <class T>
waveblas_hip::if_half<T> operator-(T a, T b) {
    return a -= b;
}
template <class T>
waveblas_hip::if_half<T> operator*(T a, T b) {
    return a *= b;
}
template <class T>
waveblas_hip::if_half<T> operator/(T a, T b) {
    return a /= b;
}

inline __half __float2half(float value) {
    return value;
}
inline __half __float2half_rn(float value) {
    return value;
}
inline __half __double2half(double value) {
    return value;
}
inline float __half2float(__half value) {
    return value;
}
inline __half __ushort_as_half(unsigned short bits) {
    return __half_raw{bits};
}
inline unsigned short __half_as_ushort(__half value) {
    return value.operator __half_raw().x;
}

inline __half __hadd(__half a, __half b) {
    return a + b;
}
inline __half __hsub(__half a, __half b) {
    return a - b;
}
inline __half __hmul(__half a, __half b) {
    return a * b;
}
inline __half __hdiv(__half a, __half b) {
    return a / b;
}
