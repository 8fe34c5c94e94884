// What kernels need beyond portable HIP, on NVIDIA GPUs. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "platform/narrow_floats.hpp"

#define WAVEBLAS_LAUNCH_BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)

namespace waveblas::platform {

constexpr bool targets_wavefront(int lanes) {
    return lanes == 32;
}
constexpr bool has_wavefront(int lanes) {
    return lanes == 32;
}

template <class... Args>
hipError_t launch(void (*kernel)(Args...), dim3 blocks, dim3 threads, size_t shared_bytes,
                  hipStream_t stream, Args... args) {
    void* addresses[] = {&args...};
    return cudaLaunchKernel(kernel, blocks, threads, addresses, shared_bytes, stream);
}

/// Tells the compiler what it cannot know of a pointer that was itself loaded from memory.
template <class T>
__device__ T* in_device_memory(T* pointer) {
    __builtin_assume(__isGlobal(pointer));
    return pointer;
}

__device__ inline void wave_barrier() {
    __syncwarp();
}

__device__ inline float widen_f16(uint16_t bits) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
}

__device__ inline uint16_t narrow_f16(float value) {
    uint16_t bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
}

__device__ inline uint16_t narrow_bf16(float value) {
#if __CUDA_ARCH__ >= 800
    uint16_t bits;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#else
    return portable::narrow_bf16(value);
#endif
}

}  // namespace waveblas::platform
