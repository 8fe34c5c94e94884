// Hopper's asynchronous units: the copy engine, warpgroup instructions, and the barriers and
// clusters that join them. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "vendor.hpp"
#include "wgmma.hpp"

#define WAVEBLAS_HAS_WARPGROUPS 1

/// Leaves an argument where the copy engine can read it.
#define WAVEBLAS_IN_PLACE __grid_constant__

namespace waveblas::platform {

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
constexpr bool targets_warpgroups = true;
#else
constexpr bool targets_warpgroups = false;
#endif

/// Marks the code that has them, for runs_warpgroups().
#define WAVEBLAS_WARPGROUP_BOUNDS(threads) \
    __launch_bounds__(platform::targets_warpgroups ? (threads) : 1, 1)

/// Whether the current device runs the sm_90a code of a kernel with WAVEBLAS_WARPGROUP_BOUNDS. All
/// kernels are built alike, so one answer serves a device.
inline bool runs_warpgroups(const void* kernel, int device) {
    thread_local int asked_device = -1;
    thread_local bool runs = false;
    if (device != asked_device) {
        cudaFuncAttributes code{};
        runs = cudaFuncGetAttributes(&code, kernel) == cudaSuccess && code.maxThreadsPerBlock > 1;
        asked_device = device;
    }
    return runs;
}

using TensorMap = CUtensorMap;

/// Elements outside the source read as zeros, and f32 is rounded to TF32.
template <class T>
hipError_t make_tensor_map(TensorMap& map, const SlabSource& source) {
    static const auto encode =
        driver_function<decltype(cuTensorMapEncodeTiled)>("cuTensorMapEncodeTiled");
    constexpr auto type = sizeof(T) == 1   ? CU_TENSOR_MAP_DATA_TYPE_UINT8
                          : sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_UINT16
                                           : CU_TENSOR_MAP_DATA_TYPE_TFLOAT32;
    const int64_t extents[] = {source.line_length, source.lines, source.members};
    const int64_t strides[] = {source.line_stride_bytes, source.member_stride_bytes};
    const cuuint32_t box[] = {Slab::line_bytes / sizeof(T), Slab::lines, 1};
    const cuuint32_t steps[] = {1, 1, 1};
    // Longer fetches help unless the lines start within sectors.
    const bool cuts_sectors =
        (reinterpret_cast<uintptr_t>(source.data) | source.line_stride_bytes) % 32 != 0;
    const auto promotion =
        cuts_sectors ? CU_TENSOR_MAP_L2_PROMOTION_L2_128B : CU_TENSOR_MAP_L2_PROMOTION_L2_256B;
    const CUresult result = encode(
        &map, type, 3, const_cast<void*>(source.data), reinterpret_cast<const cuuint64_t*>(extents),
        reinterpret_cast<const cuuint64_t*>(strides), box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
        CU_TENSOR_MAP_SWIZZLE_128B, promotion, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return result == CUDA_SUCCESS ? hipSuccess : hipErrorInvalidValue;
}

__device__ inline uint32_t shared_address(const void* pointer) {
    return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

/// A barrier in shared memory, whose phase ends once it has all its arrivals and expected bytes.
class AsyncBarrier {
public:
    /// A cluster_barrier() must follow.
    __device__ void start(int arrivals) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals));
        asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
    }

    __device__ void arrive_expecting(int bytes) {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                     "r"(bytes)
                     : "memory");
    }

    /// Arrives once all that the thread has given to copy_async() is done.
    __device__ void arrive_after_copies() {
        asm volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];" ::"r"(address())
                     : "memory");
    }

    /// Arrives at this barrier's twin in a block of the cluster.
    __device__ void arrive_in(int rank) {
        uint32_t twin;
        asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(twin) : "r"(address()), "r"(rank));
        asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(twin) : "memory");
    }

    /// Waits until the phase that is under way does not have this parity. The first has 0.
    __device__ void wait(int parity) {
        uint32_t ended = 0;
        do {
            asm volatile(
                "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;"
                " selp.b32 %0, 1, 0, p; }"
                : "=r"(ended)
                : "r"(address()), "r"(parity)
                : "memory");
        } while (ended == 0);
    }

    [[nodiscard]] __device__ uint32_t address() const { return shared_address(&state_); }

private:
    uint64_t state_;
};

/// Starts to copy the slab that begins at a position of a line of a member, and has its bytes
/// counted at `barrier`. With `blocks` above 1 it goes to the same places in all of the cluster.
__device__ inline void copy_slab(Slab& to, const TensorMap& from, int position, int line,
                                 int member, AsyncBarrier& barrier, int blocks) {
#define WAVEBLAS_COPY "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
    if (blocks == 1) {
        asm volatile(WAVEBLAS_COPY " [%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(&to)),
                     "l"(&from), "r"(position), "r"(line), "r"(member), "r"(barrier.address())
                     : "memory");
    } else {
        asm volatile(WAVEBLAS_COPY ".multicast::cluster [%0], [%1, {%2, %3, %4}], [%5], %6;" ::"r"(
                         shared_address(&to)),
                     "l"(&from), "r"(position), "r"(line), "r"(member), "r"(barrier.address()),
                     "h"(static_cast<uint16_t>((1 << blocks) - 1))
                     : "memory");
    }
#undef WAVEBLAS_COPY
}

/// wgmma reads shared memory by the copy engine's path, and needs this to see other writes.
__device__ inline void show_copies_to_warpgroups() {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

__device__ inline void prefetch_tensor_map(const TensorMap& map) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map));
}

/// Waits for every thread of the cluster. It publishes barriers that were started, but no other
/// writes, which would take a fence of half a microsecond.
__device__ inline void cluster_barrier() {
    asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
}

/// Leaves each thread of the warpgroup `Count` registers, and the block's others the rest.
template <int Count>
__device__ void give_up_registers() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Count));
}

template <int Count>
__device__ void take_registers() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Count));
}

/// Starts `sums += a * transpose(b)`, where `a` is one slab and `b` is `N / 64` of them.
template <class T, int N, bool AAlongTerms, bool BAlongTerms, class Sum>
__device__ void start_slab_product(const Slab* a, const Slab* b, WarpgroupSums<Sum, N>& sums) {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int step = 0; step < Slab::line_bytes / Slab::instruction_bytes; ++step) {
        wgmma<T, N, AAlongTerms, BAlongTerms>(describe_slabs(shared_address(a), AAlongTerms, step),
                                              describe_slabs(shared_address(b), BAlongTerms, step),
                                              sums.items);
    }
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/// Waits until at most the latest `Pending` products are under way. The sums are valid after 0.
template <int Pending, class Sums>
__device__ void await_slab_products(Sums& sums) {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Pending) : "memory");
    if constexpr (Pending == 0) {
        // Keeps the compiler from reading a sum any earlier.
#pragma unroll
        for (auto& sum : sums.items) {
            if constexpr (std::is_same_v<decltype(sum), float&>) {
                asm volatile("" : "+f"(sum));
            } else {
                asm volatile("" : "+r"(sum));
            }
        }
    }
}

}  // namespace waveblas::platform
