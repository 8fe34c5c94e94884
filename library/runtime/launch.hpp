// Kernel launch, and the indices of a thread and its block.
#pragma once

#include <type_traits>

#include "platform.hpp"
#include "runtime/context.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

struct Grid {
    int64_t blocks;  ///< A few more may run, so a kernel checks its block_index() or grid_index().
    int threads;
    size_t shared_bytes = 0;
};

/// A grid too long for one axis is folded into two. That keeps loops out of the kernels, and the
/// registers free that a compiler would spend on their invariants.
inline dim3 fold_grid(const Context& context, int64_t blocks) {
    // AMD allows 2^32 threads along an axis. A small device folds sooner, where tests can see it.
    const int64_t longest_axis = at_most((1 << 22) - 1, int64_t{4096} * context.device.processors);
    const int64_t folds = ceil_div(blocks, longest_axis);
    return {static_cast<unsigned>(ceil_div(blocks, folds)), at_most(UINT32_MAX, folds)};
}

/// The GPU may start the kernel while the previous one runs, which saves a short call about a
/// microsecond. So every kernel must call await_previous_kernel() before it touches memory.
template <class... Args>
void launch(const Context& context, void (*kernel)(Args...), Grid grid,
            std::type_identity_t<Args>... args) {
    check_hip(platform::launch(kernel, fold_grid(context, grid.blocks), dim3(grid.threads),
                               grid.shared_bytes, context.stream, args...),
              "launching a kernel");
}

/// The same, with what Hopper adds: a block may take all of a processor's shared memory, and each
/// `cluster` neighbouring blocks run together and can reach each other's.
template <class... Args>
void launch_clusters(const Context& context, void (*kernel)(Args...), Grid grid, int cluster,
                     std::type_identity_t<Args>... args) {
    check_hip(platform::launch_clusters(kernel, fold_grid(context, grid.blocks), dim3(grid.threads),
                                        grid.shared_bytes, cluster, context.stream, args...),
              "launching a kernel");
}

/// Calls `body.operator()<Lanes>()` with the device's wavefront size.
template <class Body>
void with_wavefront(const Context& context, Body body) {
    if constexpr (platform::has_wavefront(64)) {
        if (context.device.wavefront == 64) return body.template operator()<64>();
    }
    body.template operator()<32>();
}

using platform::await_previous_kernel;

/// The thread's number in its block.
__device__ inline int thread_index() {
    return static_cast<int>(threadIdx.x);
}

/// The block's number in the grid.
__device__ inline int64_t block_index() {
    return static_cast<int64_t>(uint64_t{blockIdx.y} * gridDim.x + blockIdx.x);
}

/// The thread's number in the grid.
__device__ inline int64_t grid_index() {
    return block_index() * blockDim.x + threadIdx.x;
}

__device__ inline int64_t grid_blocks() {
    return int64_t{gridDim.y} * gridDim.x;
}

struct alignas(16) SharedChunk {
    unsigned char bytes[16];
};

/// The block's shared memory, whose size the launch gave.
template <class T>
__device__ T* shared_memory() {
    HIP_DYNAMIC_SHARED(SharedChunk, chunks)
    return reinterpret_cast<T*>(chunks);
}

}  // namespace waveblas
