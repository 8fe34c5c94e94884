// NVIDIA's tensor cores. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "platform/matrix_instructions.hpp"

#if __CUDA_ARCH__ >= 800

namespace waveblas {

template <>
struct MatrixCore<Mma8x8x4> : Mma8x8x4 {
    __device__ static void multiply_add(const A& a, const B& b, C& c) {
        asm volatile(
            "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
            : "+d"(c.items[0]), "+d"(c.items[1])
            : "d"(a.items[0]), "d"(b.items[0]));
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

}  // namespace waveblas

#endif
