// NVIDIA's tensor cores. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "platform/matrix_instructions.hpp"

namespace waveblas {

#if __CUDA_ARCH__ >= 800

template <>
struct MatrixCore<Mma16x8<double>> : Mma16x8<double> {
    __device__ static void multiply_add(const A& a, const B& b, C& c) {
#if __CUDA_ARCH__ >= 900
        asm volatile(
            "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
            " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
            : "+d"(c.items[0]), "+d"(c.items[1]), "+d"(c.items[2]), "+d"(c.items[3])
            : "d"(a.items[0]), "d"(a.items[1]), "d"(b.items[0]));
#else
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            asm volatile(
                "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                : "+d"(c.items[2 * i]), "+d"(c.items[2 * i + 1])
                : "d"(a.items[i]), "d"(b.items[0]));
        }
#endif
    }
};

// The text and the constraints of an asm statement must be literals.
#define WAVEBLAS_MMA_16X8(T, form, sum)                                                       \
    template <>                                                                               \
    struct MatrixCore<Mma16x8<T>> : Mma16x8<T> {                                              \
        __device__ static void multiply_add(const A& a, const B& b, C& c) {                   \
            const auto left = __builtin_bit_cast(uint4, a);                                   \
            const auto right = __builtin_bit_cast(uint2, b);                                  \
            asm volatile("mma.sync.aligned." form                                             \
                         " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"   \
                         : sum(c.items[0]), sum(c.items[1]), sum(c.items[2]), sum(c.items[3]) \
                         : "r"(left.x), "r"(left.y), "r"(left.z), "r"(left.w), "r"(right.x),  \
                           "r"(right.y));                                                     \
        }                                                                                     \
    }

WAVEBLAS_MMA_16X8(Half, "m16n8k16.row.col.f32.f16.f16.f32", "+f");
WAVEBLAS_MMA_16X8(BFloat16, "m16n8k16.row.col.f32.bf16.bf16.f32", "+f");
WAVEBLAS_MMA_16X8(int8_t, "m16n8k32.row.col.s32.s8.s8.s32", "+r");

#undef WAVEBLAS_MMA_16X8

#elif __CUDA_ARCH__ >= 750

// Turing's instructions are smaller, and tile the later ones.
template <>
struct MatrixCore<Mma16x8<Half>> : Mma16x8<Half> {
    __device__ static void multiply_add(const A& a, const B& b, C& c) {
        const auto left = __builtin_bit_cast(uint4, a);
        const auto right = __builtin_bit_cast(uint2, b);
        const auto add_half = [&](unsigned top, unsigned bottom, unsigned column) {
            asm volatile(
                "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
                " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                : "+f"(c.items[0]), "+f"(c.items[1]), "+f"(c.items[2]), "+f"(c.items[3])
                : "r"(top), "r"(bottom), "r"(column));
        };
        add_half(left.x, left.y, right.x);
        add_half(left.z, left.w, right.y);
    }
};

template <>
struct MatrixCore<Mma16x8<int8_t>> : Mma16x8<int8_t> {
    __device__ static void multiply_add(const A& a, const B& b, C& c) {
        const auto left = __builtin_bit_cast(uint4, a);
        const auto right = __builtin_bit_cast(uint2, b);
        const auto add_quarter = [](unsigned row, unsigned column, int32_t* sums) {
            asm volatile(
                "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
                : "+r"(sums[0]), "+r"(sums[1])
                : "r"(row), "r"(column));
        };
        add_quarter(left.x, right.x, c.items);
        add_quarter(left.y, right.x, c.items + 2);
        add_quarter(left.z, right.y, c.items);
        add_quarter(left.w, right.y, c.items + 2);
    }
};

#endif

namespace platform {

/// Whether some device of this platform has mma.sync.
constexpr bool has_mma = true;

/// ldmatrix: a word for each lane from each of 2 or 4 matrices in shared memory, of 8 by 8 16-bit
/// elements. Each eight lanes give the addresses of one matrix's rows.
template <int Count, bool Transposed>
__device__ MatrixWords<Count> load_matrices(const void* row) {
    const auto address = static_cast<uint32_t>(__cvta_generic_to_shared(row));
    MatrixWords<Count> matrices;
    uint32_t* const w = matrices.words;
#define WAVEBLAS_LOAD_MATRICES(form)                                                            \
    if constexpr (Count == 2) {                                                                 \
        asm volatile("ldmatrix.sync.aligned.m8n8.x2" form ".shared.b16 {%0, %1}, [%2];"         \
                     : "=r"(w[0]), "=r"(w[1])                                                   \
                     : "r"(address)                                                             \
                     : "memory");                                                               \
    } else {                                                                                    \
        asm volatile("ldmatrix.sync.aligned.m8n8.x4" form ".shared.b16 {%0, %1, %2, %3}, [%4];" \
                     : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])                           \
                     : "r"(address)                                                             \
                     : "memory");                                                               \
    }
    if constexpr (Transposed) {
        WAVEBLAS_LOAD_MATRICES(".trans")
    } else {
        WAVEBLAS_LOAD_MATRICES("")
    }
#undef WAVEBLAS_LOAD_MATRICES
    return matrices;
}

/// Hopper's tensor cores multiply f64 as fast as its plain units do f32, and leave them free.
#if __CUDA_ARCH__ == 900
using InputForFloat = double;
#else
using InputForFloat = float;
#endif

template <class T, class Body>
#ifdef WAVEBLAS_BEFORE_HOPPER
__forceinline__  // For Turing, nvcc would leave a long body as a call.
#endif
__device__ void
with_fastest_instruction(Body body) {
    using Input = std::conditional_t<std::is_same_v<T, float>, InputForFloat, T>;
    body(first_targeted<Mma16x8<Input>, FmaFor<T>>());
}

}  // namespace platform
}  // namespace waveblas
