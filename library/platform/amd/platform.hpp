// What kernels need beyond portable HIP, on AMD GPUs. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "platform/narrow_floats.hpp"
#include "platform/shuffles.hpp"

// The register budget that `blocks` implies was measured on NVIDIA; here the compiler chooses.
#define WAVEBLAS_LAUNCH_BOUNDS(threads, blocks) __launch_bounds__(threads)
#define WAVEBLAS_INLINED

namespace waveblas::platform {

/// Whether this compiler pass serves devices of the given wavefront size.
constexpr bool targets_wavefront([[maybe_unused]] int lanes) {
#if !defined(__HIP_DEVICE_COMPILE__)
    return true;  // The host pass launches on any of the fat binary's chips.
#elif defined(__GFX8__) || defined(__GFX9__)
    return lanes == 64;
#else
    return lanes == 32;
#endif
}

/// Whether some device of this platform has the given wavefront size.
constexpr bool has_wavefront(int /*lanes*/) {
    return true;
}

template <class... Args>
hipError_t launch(void (*kernel)(Args...), dim3 blocks, dim3 threads, size_t shared_bytes,
                  hipStream_t stream, Args... args) {
    void* addresses[] = {&args...};
    return hipLaunchKernel(reinterpret_cast<const void*>(kernel), blocks, threads, addresses,
                           shared_bytes, stream);
}

/// There are no clusters, and any block may take all the shared memory that there is.
template <class... Args>
hipError_t launch_clusters(void (*kernel)(Args...), dim3 blocks, dim3 threads, size_t shared_bytes,
                           int cluster, hipStream_t stream, Args... args) {
    if (cluster > 1) return hipErrorInvalidConfiguration;
    return launch(kernel, blocks, threads, shared_bytes, stream, args...);
}

/// No AMD kernel starts before the previous one has ended.
__device__ inline void await_previous_kernel() {}

/// Clang loads every argument on entry, and spills what the scalar registers cannot hold. Read in
/// place, a field is loaded where it is used.
template <size_t Offset, class T>
__device__ const T& argument_at(const T& /*copy*/) {
    static_assert(Offset % alignof(T) == 0);
    return *(const T*)((const char*)__builtin_amdgcn_kernarg_segment_ptr() + Offset);
}

/// Clang splits a struct into its fields, and merges their accesses with those of a neighbouring
/// element-by-element path. A vector stays whole.
template <class T>
using Words [[gnu::vector_size(sizeof(T))]] = uint32_t;

/// Moves an object, which must be aligned, in one piece.
template <class T>
__device__ T load_whole(const void* address) {
    const Words<T> words = *static_cast<const Words<T>*>(address);
    return __builtin_bit_cast(T, words);
}

template <class T>
__device__ void store_whole(void* address, T value) {
    *static_cast<Words<T>*>(address) = __builtin_bit_cast(Words<T>, value);
}

// Cache hints are left out until they have been measured on an AMD card.
template <class T>
__device__ void store_streaming(void* address, T value) {
    store_whole(address, value);
}

template <class Word>
__device__ Word load_streaming(const Word* address) {
    return *address;
}

__device__ inline unsigned atomic_inc_release(unsigned* counter) {
    __threadfence();
    return atomicAdd(counter, 1U);
}

/// By the memory model, a release after a barrier also covers what other wavefronts wrote before
/// it. But a barrier need not wait for their stores to land, and LLVM has broken that promise on
/// some chips (pull request 160501). So each wavefront releases its own.
__device__ inline void release_before_barrier() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
}

__device__ inline void acquire() {
    __threadfence();
}

template <class R>
__device__ R atomic_add(R* sum, R term) {
    return atomicAdd(sum, term);
}

__device__ inline double add_unfused(double a, double b) {
    asm("" : "+v"(a), "+v"(b));
    return a + b;
}

__device__ inline void prefetch(const void* /*address*/) {}

/// Tells the compiler what it cannot know of a pointer that was itself loaded from memory.
template <class T>
__device__ T* in_device_memory(T* pointer) {
    using Global = __attribute__((address_space(1))) T;
    return (T*)reinterpret_cast<Global*>(reinterpret_cast<uintptr_t>(pointer));
}

/// Clang needs no telling to keep a pointer that it has worked out.
template <class T>
__device__ T* opaque_pointer(T* pointer) {
    return in_device_memory(pointer);
}

/// Clang keeps each comparison that it will need again as a mask, in two scalar registers. This
/// hides where an integer came from, so that it is kept and compared anew.
template <class Int>
__device__ Int opaque_integer(Int value) {
    asm volatile("" : "+v"(value));
    return value;
}

/// The same number, whose uses the compiler must work out anew. Here all lanes must agree on it.
__device__ inline int64_t forgotten(int64_t value) {
    asm volatile("" : "+s"(value)::"memory");
    return value;
}

/// The same word, which the compiler must work out here and not where it is used.
__device__ inline uint32_t settled(uint32_t word) {
    asm volatile("" : "+v"(word));
    return word;
}

/// Orders the shared-memory accesses of a wavefront. Its lanes already run in lockstep.
__device__ inline void wave_barrier() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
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
    return __builtin_bit_cast(_Float16, bits);
}

__device__ inline uint16_t narrow_f16(float value) {
    asm("" : "+v"(value));  // Clang 22 would fuse a product with this, and turn -0 into +0.
    return __builtin_bit_cast(uint16_t, static_cast<_Float16>(value));
}

using portable::narrow_bf16;

/// Two numbers as f16 or bf16, the first in the low half.
template <class T>
__device__ uint32_t narrow_pair(float low, float high) {
    constexpr bool is_f16 = std::is_same_v<T, Half>;
    const auto bits = [](float value) -> uint32_t {
        return is_f16 ? narrow_f16(value) : narrow_bf16(value);
    };
    return bits(low) | bits(high) << 16;
}

}  // namespace waveblas::platform
