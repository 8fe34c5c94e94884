// What kernels need beyond portable HIP, on the CPU. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>
#include <hip/target/faults.h>

#include <atomic>

#include "collectives.hpp"
#include "platform/narrow_floats.hpp"

#define WAVEBLAS_LAUNCH_BOUNDS(threads, blocks)
#define WAVEBLAS_INLINED

namespace waveblas::platform {

constexpr bool targets_wavefront(int /*lanes*/) {
    return true;
}
constexpr bool has_wavefront(int /*lanes*/) {
    return true;
}

[[gnu::tls_model("initial-exec")]] inline thread_local bool has_awaited = false;

inline void await_previous_kernel() {
    has_awaited = true;
}

/// Nothing starts early here, so a kernel that forgot to wait would pass. Instead its launch fails.
/// Only the first thread is watched, since a spare one may return at once.
template <class... Args>
auto watched_thread(void (*kernel)(Args...), Args... args) {
    return [=] {
        const bool watched = (threadIdx.x | blockIdx.x | blockIdx.y) == 0;
        if (watched) has_awaited = false;
        kernel(args...);
        if (watched && !has_awaited) hipHostReportFault("await_previous_kernel() was not called");
    };
}

template <class... Args>
hipError_t launch(void (*kernel)(Args...), dim3 blocks, dim3 threads, size_t shared_bytes,
                  hipStream_t stream, Args... args) {
    if (const auto error = hipHostLogLaunch(reinterpret_cast<const void*>(kernel))) return error;
    return hipHostLaunch(blocks, threads, shared_bytes, stream, watched_thread(kernel, args...));
}

template <class... Args>
hipError_t launch_clusters(void (*kernel)(Args...), dim3 blocks, dim3 threads, size_t shared_bytes,
                           int cluster, hipStream_t stream, Args... args) {
    if (const auto error = hipHostLogLaunch(reinterpret_cast<const void*>(kernel))) return error;
    const auto body = watched_thread(kernel, args...);
    return hipHostLaunchClusters(blocks, threads, shared_bytes, cluster, stream,
                                 hipHostCall<decltype(body)>, &body, sizeof body);
}

// These fault on a misaligned address, as a GPU does. They hide the alignment from g++ 12, which
// otherwise takes it for granted in a neighbouring branch that does not have it.
template <class T>
T load_whole(const void* address) {
    if (reinterpret_cast<uintptr_t>(address) % alignof(T) != 0) __builtin_trap();
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

template <class T>
void store_whole(void* address, T value) {
    if (reinterpret_cast<uintptr_t>(address) % alignof(T) != 0) __builtin_trap();
    // Unless it optimises, a compiler splits any other copy, and another thread's may come between.
    using Words [[gnu::vector_size(sizeof(T)), gnu::aligned(1)]] = uint32_t;
    *static_cast<volatile Words*>(address) = __builtin_bit_cast(Words, value);
}

template <class T>
void store_streaming(void* address, T value) {
    store_whole(address, value);
}

template <size_t Offset, class T>
const T& argument_at(const T& argument) {
    return argument;  // NOLINT(bugprone-return-const-ref-from-parameter): it outlives the kernel.
}

template <class Word>
Word load_streaming(const Word* address) {
    return *address;
}

inline unsigned atomic_inc_release(unsigned* counter) {
    __threadfence();
    return atomicAdd(counter, 1U);
}

inline void release_before_barrier() {}

inline void acquire() {
    __threadfence();
}

template <class R>
R atomic_add(R* sum, R term) {
    return std::atomic_ref(*sum).fetch_add(term, std::memory_order_relaxed);
}

inline double add_unfused(double a, double b) {
    asm("" : "+g"(a), "+g"(b));
    return a + b;
}

inline void prefetch(const void* /*address*/) {}

template <class T>
T* in_device_memory(T* pointer) {
    return pointer;
}

template <class T>
T* opaque_pointer(T* pointer) {
    return pointer;
}

/// Only AMD's compiler needs an integer's origin hidden from it.
template <class Int>
Int opaque_integer(Int value) {
    return value;
}

inline int64_t forgotten(int64_t value) {
    return value;
}

inline uint32_t settled(uint32_t word) {
    return word;
}

inline void wave_barrier() {
    __syncwarp();
}

using portable::narrow_bf16;
using portable::narrow_f16;
using portable::widen_f16;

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
