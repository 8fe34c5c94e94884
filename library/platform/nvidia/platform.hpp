// What kernels need beyond portable HIP, on NVIDIA GPUs. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include <iterator>

#include "platform/narrow_floats.hpp"
#include "platform/shuffles.hpp"

// Asks for registers few enough that `blocks` blocks share a processor, or as many as the chip
// being compiled for can hold.
#define WAVEBLAS_LAUNCH_BOUNDS(threads, blocks) \
    __launch_bounds__(threads, ::waveblas::platform::blocks_that_fit(threads, blocks))

// WAVEBLAS_INLINED marks a function that Turing's copies make so long that nvcc would not inline
// it. The sums that it adds to would then go to memory.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 900
#define WAVEBLAS_BEFORE_HOPPER
#define WAVEBLAS_INLINED __attribute__((always_inline))
#else
#define WAVEBLAS_INLINED
#endif

namespace waveblas::platform {

/// The chip being compiled for, as in sm_90. It is for the `blocks` of a launch bound, which no
/// other target reads.
#ifdef __CUDA_ARCH__
constexpr int sm = __CUDA_ARCH__ / 10;
#else
constexpr int sm = 90;
#endif

/// Given no `blocks`, which is what 0 means, ptxas chooses. From sm_100 on it spills some kernels
/// to fit more.
constexpr int from_blackwell(int blocks) {
    return sm >= 100 ? blocks : 0;
}

/// The same for a kernel that ptxas would spill on any chip but Hopper.
constexpr int except_on_hopper(int blocks) {
    return sm == 90 ? 0 : blocks;
}

/// For a bound that only just fits Hopper's registers, and would spill on other chips.
constexpr int tight_on_hopper(int blocks) {
    return sm == 90 ? blocks : (2 * blocks + 1) / 3;
}

/// ptxas drops a bound that asks for more threads than a processor holds.
constexpr int blocks_that_fit(int threads, int blocks) {
    constexpr int resident = sm < 80 ? 1024 : sm == 80 || (sm >= 90 && sm < 110) ? 2048 : 1536;
    return threads * blocks <= resident ? blocks : resident / threads;
}

constexpr bool targets_wavefront(int lanes) {
    return lanes == 32;
}
constexpr bool has_wavefront(int lanes) {
    return lanes == 32;
}

/// Whether the code that runs waits for the previous kernel. A Hopper or later chip may be given
/// code for an older one, which does not; and older runtimes cannot capture an early start.
inline bool can_start_early(const void* kernel) {
    constexpr int architectures[] = {__CUDA_ARCH_LIST__};  // In rising order.
    if (CUDART_VERSION < 12030 || std::end(architectures)[-1] < 900) return false;
    if (architectures[0] >= 900) return true;
    // All kernels are built alike, so one answer serves a device.
    thread_local int asked_device = -1;
    thread_local bool waits = false;
    if (int device = 0; cudaGetDevice(&device) == cudaSuccess && device != asked_device) {
        cudaFuncAttributes code{};
        waits = cudaFuncGetAttributes(&code, kernel) == cudaSuccess && code.ptxVersion >= 90;
        asked_device = device;
    }
    return waits;
}

inline hipError_t launch_function(const void* kernel, dim3 blocks, dim3 threads,
                                  size_t shared_bytes, int cluster, hipStream_t stream,
                                  void** arguments) {
    cudaLaunchAttribute attributes[2]{};
    unsigned count = 0;
    if (can_start_early(kernel)) {
        attributes[count].id = cudaLaunchAttributeProgrammaticStreamSerialization;
        attributes[count++].val.programmaticStreamSerializationAllowed = 1;
    }
    if (cluster > 1) {
        attributes[count].id = cudaLaunchAttributeClusterDimension;
        attributes[count++].val.clusterDim = {static_cast<unsigned>(cluster), 1, 1};
    }
    const cudaLaunchConfig_t config{blocks, threads, shared_bytes, stream, attributes, count};
    return cudaLaunchKernelExC(&config, kernel, arguments);
}

template <class... Args>
hipError_t launch(void (*kernel)(Args...), dim3 blocks, dim3 threads, size_t shared_bytes,
                  hipStream_t stream, Args... args) {
    void* addresses[] = {&args...};
    return launch_function(reinterpret_cast<const void*>(kernel), blocks, threads, shared_bytes, 1,
                           stream, addresses);
}

template <class... Args>
hipError_t launch_clusters(void (*kernel)(Args...), dim3 blocks, dim3 threads, size_t shared_bytes,
                           int cluster, hipStream_t stream, Args... args) {
    constexpr size_t granted_bytes = 48 << 10;
    const auto* const function = reinterpret_cast<const void*>(kernel);
    if (shared_bytes > granted_bytes) {
        // The limit is the kernel's, so one for just this launch could fail another thread's.
        constexpr auto limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
        constexpr auto optional = cudaDevAttrMaxSharedMemoryPerBlockOptin;
        int device = 0, most = 0;
        if (const auto error = cudaGetDevice(&device)) return error;
        if (const auto error = cudaDeviceGetAttribute(&most, optional, device)) return error;
        if (const auto error = cudaFuncSetAttribute(function, limit, most)) return error;
    }
    void* addresses[] = {&args...};
    return launch_function(function, blocks, threads, shared_bytes, cluster, stream, addresses);
}

/// Hopper's programmatic dependent launch: waits until the previous kernel has ended and its writes
/// are visible. Only then may the next one start early, since it may take all work before this
/// kernel to be done.
__device__ inline void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

/// The argument that follows `Offset` bytes of others, for a kernel short of registers to keep it
/// in.
template <size_t Offset, class T>
__device__ const T& argument_at(const T& argument) {
    return argument;
}

/// Moves an object, which must be aligned, in one piece.
template <class T>
__device__ T load_whole(const void* address) {
    return *static_cast<const T*>(address);
}

template <class T>
__device__ void store_whole(void* address, T value) {
    *static_cast<T*>(address) = value;
}

/// The same, for 16 bytes of device memory that should be the first to leave the cache.
template <class T>
__device__ void store_streaming(void* address, T value) {
    __stcs(static_cast<uint4*>(address), __builtin_bit_cast(uint4, value));
}

/// Loads a word of device memory that should be the first to leave the cache.
template <class Word>
__device__ Word load_streaming(const Word* address) {
    return __ldcs(address);
}

/// Adds one to a counter in device memory, after the thread's earlier writes. Returns its old
/// value.
__device__ inline unsigned atomic_inc_release(unsigned* counter) {
    unsigned old;
    asm volatile("atom.release.gpu.global.add.u32 %0, [%1], 1;"
                 : "=r"(old)
                 : "l"(counter)
                 : "memory");
    return old;
}

/// Lets another thread of the block release this one's writes, after a barrier. Here the barrier
/// is enough.
__device__ inline void release_before_barrier() {}

/// Lets the thread see the writes that came before a count that it has seen.
__device__ inline void acquire() {
    asm volatile("fence.acq_rel.gpu;" ::: "memory");
}

/// Adds to a number in device memory, and returns its old value.
template <class R>
__device__ R atomic_add(R* sum, R term) {
    return atomicAdd(sum, term);
}

/// `a + b`, never fused with a product that made either.
__device__ inline double add_unfused(double a, double b) {
    return __dadd_rn(a, b);
}

__device__ inline void prefetch(const void* address) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

/// Tells the compiler what it cannot know of a pointer that was itself loaded from memory.
template <class T>
__device__ T* in_device_memory(T* pointer) {
    __builtin_assume(__isGlobal(pointer));
    return pointer;
}

/// A pointer to device memory that the compiler must keep as it is. Otherwise it may fold the sum
/// that made it into every address that is made from it.
template <class T>
__device__ T* opaque_pointer(T* pointer) {
    asm("" : "+l"(pointer));
    return in_device_memory(pointer);
}

/// Only AMD's compiler needs an integer's origin hidden from it.
template <class Int>
__device__ Int opaque_integer(Int value) {
    return value;
}

/// The same number, whose uses the compiler must work out anew.
__device__ inline int64_t forgotten(int64_t value) {
    asm volatile("" : "+l"(value)::"memory");
    return value;
}

/// The same word, which the compiler must work out here and not where it is used.
__device__ inline uint32_t settled(uint32_t word) {
    asm volatile("" : "+r"(word));
    return word;
}

__device__ inline void wave_barrier() {
    __syncwarp();
}

using portable::wave_any;
using portable::wave_ballot;
using portable::wave_count;
using portable::wave_inclusive_sum;
using portable::wave_match;
using portable::wave_segmented_sum;
using portable::wave_shuffle;
using portable::wave_sum;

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

/// Two numbers as f16 or bf16, the first in the low half.
template <class T>
__device__ uint32_t narrow_pair(float low, float high) {
#if __CUDA_ARCH__ >= 800
    uint32_t bits;
    if constexpr (std::is_same_v<T, Half>) {
        asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(bits) : "f"(high), "f"(low));
    } else {
        asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(bits) : "f"(high), "f"(low));
    }
    return bits;
#else
    constexpr bool is_f16 = std::is_same_v<T, Half>;
    const auto bits = [](float value) -> uint32_t {
        return is_f16 ? narrow_f16(value) : narrow_bf16(value);
    };
    return bits(low) | bits(high) << 16;
#endif
}

}  // namespace waveblas::platform
