/* HIP's kernel language on the CPU.
 *
 * Shared memory is dynamic only, which lets the executor bound it and poison it. Every thread of a
 * block must reach each __syncthreads, and every lane of a wavefront each wavefront operation.
 */
#pragma once

#include <hip/target/faults.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <type_traits>

/* Where in the source a thread waits. */
struct hipHostSite {
    const char* file;
    int line;
    constexpr explicit hipHostSite(const char* in = __builtin_FILE(), int at = __builtin_LINE())
        : file(in), line(at) {}
};

/* Does the work of a whole wavefront, given the address of each lane's operand. */
using hipHostCombine = void (*)(const uint64_t* operands, int lanes);
using hipHostCondition = bool (*)(void* closure);

#pragma GCC visibility push(default)
extern "C" {
/* The running thread. These are variables, not macros, because programs use the same names for
 * their own. The fixed TLS model makes reading one a single load. */
#define WAVEBLAS_HIP_BUILT_IN(name) \
    name __asm__("hipHost_" #name) __attribute__((tls_model("initial-exec")))
extern __thread dim3 WAVEBLAS_HIP_BUILT_IN(threadIdx);
extern __thread dim3 WAVEBLAS_HIP_BUILT_IN(blockIdx);
extern __thread dim3 WAVEBLAS_HIP_BUILT_IN(blockDim);
extern __thread dim3 WAVEBLAS_HIP_BUILT_IN(gridDim);
extern __thread int WAVEBLAS_HIP_BUILT_IN(warpSize);
extern __thread void* WAVEBLAS_HIP_BUILT_IN(hipSharedMemory);
#undef WAVEBLAS_HIP_BUILT_IN

/* Runs `body(closure)` on every thread of the grid. */
hipError_t hipHostLaunchClosure(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                                void (*body)(const void*), const void* closure, size_t size);
/* The same as Hopper allows it: a block may take all of a processor's shared memory, and each
 * `cluster` neighbouring blocks run together. A block's barrier then spans its cluster. */
hipError_t hipHostLaunchClusters(dim3 grid, dim3 block, size_t shared_bytes, int cluster,
                                 hipStream_t stream, void (*body)(const void*), const void* closure,
                                 size_t size);
/* The shared memory of a block of the running cluster. */
void* hipHostSharedMemoryOf(int rank);
/* Waits for the block; returns how many of its threads voted true. */
int hipHostSyncBlock(bool vote, hipHostSite site);
/* Waits for the wavefront; returns the word that each of its lanes passed. */
const uint64_t* hipHostSyncWave(uint64_t word, hipHostSite site);
/* Waits for the wavefront, and then for one call of `combine`. */
void hipHostCombineWave(void* operand, hipHostCombine combine, hipHostSite site);
/* Lets other wavefronts and blocks run until `holds(closure)`. If none can, the launch fails. */
void hipHostWaitUntil(hipHostCondition holds, void* closure, hipHostSite site);
/* The WAVEBLAS_HOST_PROFILE that the running kernel was launched under. */
const char* hipHostRunningProfile();
/* Adds a kernel to the file that WAVEBLAS_HOST_LAUNCH_LOG names, if it names one. */
hipError_t hipHostLogLaunch(const void* kernel);
}
#pragma GCC visibility pop

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declarator take none.
#define HIP_DYNAMIC_SHARED(type, name) auto* const name = static_cast<type*>(hipSharedMemory);
// NOLINTEND(bugprone-macro-parentheses)

template <class Body>
void hipHostCall(const void* closure) {
    static_assert(std::is_trivially_copyable<Body>::value, "kernel arguments are copied as bytes");
    (*static_cast<const Body*>(closure))();
}

template <class Body>
hipError_t hipHostLaunch(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                         const Body& body) {
    return hipHostLaunchClosure(grid, block, shared_bytes, stream, hipHostCall<Body>, &body,
                                sizeof body);
}

/* The kernel alone decides the types, so that arguments convert as in a call. */
template <class... Args>
void hipLaunchKernelGGL(void (*kernel)(Args...), dim3 grid, dim3 block, size_t shared_bytes,
                        hipStream_t stream, typename std::decay<Args>::type... args) {
    hipHostLaunch(grid, block, shared_bytes, stream, [=] { kernel(args...); });
}

#define __syncthreads() static_cast<void>(hipHostSyncBlock(false, hipHostSite()))
#define __syncthreads_count(predicate) hipHostSyncBlock(predicate, hipHostSite())
#define __syncthreads_or(predicate) (hipHostSyncBlock(predicate, hipHostSite()) != 0)
#define __syncwarp() static_cast<void>(hipHostSyncWave(0, hipHostSite()))

/* The operands that the lanes of a wavefront bring to a collective. */
template <class Lane>
struct hipHostWave {
    const uint64_t* operands;
    int lanes; /* Fewer than warpSize if the block ends within the wavefront. */

    Lane& operator[](int lane) const { return *reinterpret_cast<Lane*>(operands[lane]); }

    bool require_lanes(int expected) const {
        if (lanes != expected)
            hipHostReportFault("a wavefront lacks the lanes that its code expects");
        return lanes == expected;
    }
};

/* Each lane brings a `Lane`, and gets it back once `Lane::combine` has worked on those of all. */
template <class Lane>
inline Lane hipHostCollective(Lane mine, hipHostSite site) {
    const auto combine = [](const uint64_t* operands, int lanes) {
        Lane::combine(hipHostWave<Lane>{operands, lanes});
    };
    hipHostCombineWave(&mine, combine, site);
    return mine;
}

inline unsigned long long __ballot(int predicate, hipHostSite site = hipHostSite()) {
    struct Lane {
        uint64_t votes;

        static void combine(hipHostWave<Lane> wave) {
            uint64_t all = 0;
            for (int lane = 0; lane < wave.lanes; ++lane) all |= wave[lane].votes << lane;
            for (int lane = 0; lane < wave.lanes; ++lane) wave[lane].votes = all;
        }
    };
    return hipHostCollective(Lane{predicate != 0 ? 1U : 0U}, site).votes;
}

inline int __any(int predicate) {
    return __ballot(predicate) != 0 ? 1 : 0;
}

template <class T>
T __shfl(T value, int lane) {
    static_assert(sizeof(T) <= sizeof(uint64_t), "a lane passes one word");
    uint64_t word = 0;
    std::memcpy(&word, &value, sizeof value);
    const uint64_t* words = hipHostSyncWave(word, hipHostSite());
    std::memcpy(&value, &words[lane & (warpSize - 1)], sizeof value);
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
T atomicOr(T* address, T value) {
    return __atomic_fetch_or(address, value, __ATOMIC_RELAXED);
}

template <class T>
T atomicCAS(T* address, T expected, T desired) {
    __atomic_compare_exchange_n(address, &expected, desired, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    return expected;
}

template <class T>
T atomicMin(T* address, T value) {
    T seen = __atomic_load_n(address, __ATOMIC_RELAXED);
    while (value < seen && !__atomic_compare_exchange_n(address, &seen, value, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return seen;
}

template <class T>
T atomicMax(T* address, T value) {
    T seen = __atomic_load_n(address, __ATOMIC_RELAXED);
    while (value > seen && !__atomic_compare_exchange_n(address, &seen, value, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return seen;
}

inline uint64_t __umul64hi(uint64_t a, uint64_t b) {
    return static_cast<uint64_t>((static_cast<__uint128_t>(a) * b) >> 64);
}
