/* The arithmetic that AMD's float4 and its like have, and CUDA's lack. It works part by part, and a
 * number stands for a vector that is full of it. A program's own operators win over templates. */
#pragma once

/* CUDA 13 deprecates double4 and its like, which only programs that name them should hear of. */
#pragma GCC system_header

#include <vector_types.h>

#include <type_traits>

namespace waveblas_hip {

template <class T, class... List>
struct IsAmong : std::false_type {};
template <class T, class First, class... Rest>
struct IsAmong<T, First, Rest...>
    : std::conditional<std::is_same<T, First>::value, std::true_type, IsAmong<T, Rest...>>::type {};

template <class T>
using IsVector =
    IsAmong<T, float2, float3, float4, double2, double3, double4, char2, char3, char4, uchar2,
            uchar3, uchar4, short2, short3, short4, ushort2, ushort3, ushort4, int2, int3, int4,
            uint2, uint3, uint4, long2, long3, long4, ulong2, ulong3, ulong4, longlong2, longlong3,
            longlong4, ulonglong2, ulonglong3, ulonglong4>;

template <class T>
using IfVector = typename std::enable_if<IsVector<T>::value, T>::type;

enum class Operation { add, subtract, multiply, divide };

/* Each operator comes straight here, since a program's own `*` of two pairs may be complex. */
template <class Vector, class Part = decltype(Vector::x)>
__host__ __device__ Vector zip(Operation operation, Vector a, Vector b) {
    for (size_t i = 0; i < sizeof(Vector) / sizeof(Part); ++i) {
        Part& x = reinterpret_cast<Part*>(&a)[i];
        const Part y = reinterpret_cast<Part*>(&b)[i];
        switch (operation) {
            case Operation::add: x += y; break;
            case Operation::subtract: x -= y; break;
            case Operation::multiply: x *= y; break;
            case Operation::divide: x /= y; break;
        }
    }
    return a;
}

template <class Vector, class Part = decltype(Vector::x)>
struct Broadcast {
    Vector vector;

    __host__ __device__ Broadcast(Part number) {
        for (size_t i = 0; i < sizeof(Vector) / sizeof(Part); ++i)
            reinterpret_cast<Part*>(&vector)[i] = number;
    }
};

/* A number as an operand. It takes a constructor, so a program's operator on any number wins. */
template <class Vector>
using Number = Broadcast<IfVector<Vector>>;

}  // namespace waveblas_hip

#define WAVEBLAS_HIP_OPERATORS(binary, compound, operation)                                   \
    template <class V>                                                                        \
    __host__ __device__ waveblas_hip::IfVector<V> operator binary(const V & a, const V & b) { \
        return waveblas_hip::zip(operation, a, b);                                            \
    }                                                                                         \
    template <class V>                                                                        \
    __host__ __device__ V operator binary(const V& a, waveblas_hip::Number<V> b) {            \
        return waveblas_hip::zip(operation, a, b.vector);                                     \
    }                                                                                         \
    template <class V>                                                                        \
    __host__ __device__ V operator binary(waveblas_hip::Number<V> a, const V& b) {            \
        return waveblas_hip::zip(operation, a.vector, b);                                     \
    }                                                                                         \
    template <class V>                                                                        \
    __host__ __device__ waveblas_hip::IfVector<V>& operator compound(V & a, const V & b) {    \
        return a = waveblas_hip::zip(operation, a, b);                                        \
    }                                                                                         \
    template <class V>                                                                        \
    __host__ __device__ V& operator compound(V & a, waveblas_hip::Number<V> b) {              \
        return a = waveblas_hip::zip(operation, a, b.vector);                                 \
    }
WAVEBLAS_HIP_OPERATORS(+, +=, waveblas_hip::Operation::add)
WAVEBLAS_HIP_OPERATORS(-, -=, waveblas_hip::Operation::subtract)
WAVEBLAS_HIP_OPERATORS(*, *=, waveblas_hip::Operation::multiply)
WAVEBLAS_HIP_OPERATORS(/, /=, waveblas_hip::Operation::divide)
#undef WAVEBLAS_HIP_OPERATORS

template <class V>
__host__ __device__ waveblas_hip::IfVector<V> operator-(const V& a) {
    return waveblas_hip::zip(waveblas_hip::Operation::multiply, a,
                             waveblas_hip::Number<V>(-1).vector);
}
