/* HIP's kernel language on the CPU.
 *
 * Shared memory is dynamic only, which lets the executor bound it and poison it. Every thread of a
 * block must reach each __syncthreads, and every lane of a wavefront each wavefront operation.
 */
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus

#include <atomic>
#include <cstdint>
#include <cstring>
#include <type_traits>

#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width), y(height), z(depth) {}
};

/* Where in the source a thread waits. */
struct hipHostSite {
    const char* file;
    int line;
    constexpr explicit hipHostSite(const char* in = __builtin_FILE(), int at = __builtin_LINE())
        : file(in), line(at) {}
};

/* The running thread. The fixed TLS model makes reading threadIdx a single load. */
struct hipHostThreadState {
    dim3 thread, block, block_size, grid_size;
    int wavefront = 0;
    void* shared = nullptr;
};

#pragma GCC visibility push(default)
extern "C" {
extern __thread hipHostThreadState hipHostThread __attribute__((tls_model("initial-exec")));

/* Runs `body(closure)` on every thread of the grid. */
hipError_t hipHostLaunchClosure(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                                void (*body)(const void*), const void* closure, size_t size);
/* Waits for the block; returns how many of its threads voted true. */
int hipHostSyncBlock(bool vote, hipHostSite site);
/* Waits for the wavefront; returns the word that each of its lanes passed. */
const uint64_t* hipHostSyncWave(uint64_t word, hipHostSite site);
}
#pragma GCC visibility pop

#define threadIdx (static_cast<const dim3&>(hipHostThread.thread))
#define blockIdx (static_cast<const dim3&>(hipHostThread.block))
#define blockDim (static_cast<const dim3&>(hipHostThread.block_size))
#define gridDim (static_cast<const dim3&>(hipHostThread.grid_size))

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declarator take none.
#define HIP_DYNAMIC_SHARED(type, name) auto* const name = static_cast<type*>(hipHostThread.shared);
// NOLINTEND(bugprone-macro-parentheses)

template <class Body>
hipError_t hipHostLaunch(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                         const Body& body) {
    static_assert(std::is_trivially_copyable_v<Body>, "kernel arguments are copied as bytes");
    const auto call = [](const void* closure) { (*static_cast<const Body*>(closure))(); };
    return hipHostLaunchClosure(grid, block, shared_bytes, stream, call, &body, sizeof body);
}

template <class Kernel, class... Args>
void hipLaunchKernelGGL(Kernel kernel, dim3 grid, dim3 block, size_t shared_bytes,
                        hipStream_t stream, Args... args) {
    hipHostLaunch(grid, block, shared_bytes, stream, [=] { kernel(args...); });
}

#define __syncthreads() static_cast<void>(hipHostSyncBlock(false, hipHostSite()))
#define __syncthreads_count(predicate) hipHostSyncBlock(predicate, hipHostSite())
#define __syncthreads_or(predicate) (hipHostSyncBlock(predicate, hipHostSite()) != 0)
#define __syncwarp() static_cast<void>(hipHostSyncWave(0, hipHostSite()))

inline unsigned long long __ballot(int predicate) {
    const uint64_t* votes = hipHostSyncWave(predicate != 0 ? 1 : 0, hipHostSite());
    unsigned long long mask = 0;
    for (int lane = 0; lane < hipHostThread.wavefront; ++lane) mask |= votes[lane] << lane;
    return mask;
}

inline int __any(int predicate) {
    return __ballot(predicate) != 0 ? 1 : 0;
}

template <class T>
T __shfl(T value, int lane) {
    static_assert(sizeof(T) <= sizeof(uint64_t));
    uint64_t word = 0;
    std::memcpy(&word, &value, sizeof value);
    const uint64_t* words = hipHostSyncWave(word, hipHostSite());
    std::memcpy(&value, &words[lane & (hipHostThread.wavefront - 1)], sizeof value);
    return value;
}

inline void __threadfence() {
    std::atomic_thread_fence(std::memory_order_seq_cst);
}

template <class T>
T atomicAdd(T* address, T value) {
    return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}

template <class T>
T atomicMin(T* address, T value) {
    T seen = __atomic_load_n(address, __ATOMIC_RELAXED);
    while (value < seen && !__atomic_compare_exchange_n(address, &seen, value, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return seen;
}

inline uint64_t __umul64hi(uint64_t a, uint64_t b) {
    return static_cast<uint64_t>((static_cast<__uint128_t>(a) * b) >> 64);
}

#endif
