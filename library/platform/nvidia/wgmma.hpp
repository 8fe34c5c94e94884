// The text of wgmma, which names each of a thread's sums. It and the constraints must be literals.
#pragma once

#include "platform/warpgroup_operands.hpp"

#define WAVEBLAS_32_SUMS                                                     \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, " \
    "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define WAVEBLAS_64_SUMS                                                               \
    WAVEBLAS_32_SUMS                                                                   \
    ", "                                                                               \
    "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, " \
    "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define WAVEBLAS_96_SUMS                                                               \
    WAVEBLAS_64_SUMS                                                                   \
    ", "                                                                               \
    "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, " \
    "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define WAVEBLAS_128_SUMS                              \
    WAVEBLAS_96_SUMS                                   \
    ", "                                               \
    "%96, %97, %98, %99, %100, %101, %102, %103, "     \
    "%104, %105, %106, %107, %108, %109, %110, %111, " \
    "%112, %113, %114, %115, %116, %117, %118, %119, " \
    "%120, %121, %122, %123, %124, %125, %126, %127"

#define WAVEBLAS_BIND_4(as, i) as(c[i]), as(c[i + 1]), as(c[i + 2]), as(c[i + 3])
#define WAVEBLAS_BIND_16(as, i)                                                     \
    WAVEBLAS_BIND_4(as, i), WAVEBLAS_BIND_4(as, i + 4), WAVEBLAS_BIND_4(as, i + 8), \
        WAVEBLAS_BIND_4(as, i + 12)
#define WAVEBLAS_BIND_32(as, i) WAVEBLAS_BIND_16(as, i), WAVEBLAS_BIND_16(as, i + 16)
#define WAVEBLAS_BIND_64(as, i) WAVEBLAS_BIND_32(as, i), WAVEBLAS_BIND_32(as, i + 32)

// What follows the flag that keeps the old sums: the signs of both factors, and their layouts.
#define WAVEBLAS_NO_OPTIONS(a_across, b_across) ""
#define WAVEBLAS_SIGNS(a_across, b_across) ", 1, 1"
#define WAVEBLAS_SIGNS_AND_LAYOUTS(a_across, b_across) ", 1, 1, " a_across ", " b_across

#define WAVEBLAS_WGMMA_OF(text, ...)                          \
    asm volatile("wgmma.mma_async.sync.aligned.m64n" text ";" \
                 : __VA_ARGS__                                \
                 : "l"(a), "l"(b), "n"(AAlongTerms ? 0 : 1), "n"(BAlongTerms ? 0 : 1))

#define WAVEBLAS_WGMMA(form, as, options)                                                          \
    if constexpr (N == 64) {                                                                       \
        WAVEBLAS_WGMMA_OF("64" form " {" WAVEBLAS_32_SUMS "}, %32, %33, 1" options("%34", "%35"),  \
                          WAVEBLAS_BIND_32(as, 0));                                                \
    } else if constexpr (N == 128) {                                                               \
        WAVEBLAS_WGMMA_OF("128" form " {" WAVEBLAS_64_SUMS "}, %64, %65, 1" options("%66", "%67"), \
                          WAVEBLAS_BIND_64(as, 0));                                                \
    } else if constexpr (N == 192) {                                                               \
        WAVEBLAS_WGMMA_OF("192" form " {" WAVEBLAS_96_SUMS "}, %96, %97, 1" options("%98", "%99"), \
                          WAVEBLAS_BIND_64(as, 0), WAVEBLAS_BIND_32(as, 64));                      \
    } else {                                                                                       \
        WAVEBLAS_WGMMA_OF("256" form " {" WAVEBLAS_128_SUMS                                        \
                          "}, %128, %129, 1" options("%130", "%131"),                              \
                          WAVEBLAS_BIND_64(as, 0), WAVEBLAS_BIND_64(as, 64));                      \
    }

namespace waveblas::platform {

/// `float` stands for TF32.
template <class T, int N, bool AAlongTerms, bool BAlongTerms, class Sum>
__device__ void wgmma(uint64_t a, uint64_t b, Sum (&c)[N / 2]) {
    static_assert(N % 64 == 0 && N <= 256);
    static_assert(sizeof(T) == 2 || (AAlongTerms && BAlongTerms));
    if constexpr (std::is_same_v<T, Half>) {
        WAVEBLAS_WGMMA("k16.f32.f16.f16", "+f", WAVEBLAS_SIGNS_AND_LAYOUTS)
    } else if constexpr (std::is_same_v<T, BFloat16>) {
        WAVEBLAS_WGMMA("k16.f32.bf16.bf16", "+f", WAVEBLAS_SIGNS_AND_LAYOUTS)
    } else if constexpr (std::is_same_v<T, float>) {
        WAVEBLAS_WGMMA("k8.f32.tf32.tf32", "+f", WAVEBLAS_SIGNS)
    } else {
        WAVEBLAS_WGMMA("k32.s32.s8.s8", "+r", WAVEBLAS_NO_OPTIONS)
    }
}

}  // namespace waveblas::platform
