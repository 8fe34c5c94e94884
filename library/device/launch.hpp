// Launching a kernel, and finding one's place inside it.
#pragma once

#include <algorithm>
#include <type_traits>

#include "core/context.hpp"
#include "core/integers.hpp"
#include "platform.hpp"

namespace waveblas {

struct Grid {
    int64_t blocks;  ///< The tasks to do. Fewer blocks may run, so kernels loop over their tasks.
    int threads;
    size_t shared_bytes = 0;
};

template <class... Args>
void launch(const Context& context, void (*kernel)(Args...), Grid grid,
            std::type_identity_t<Args>... args) {
    // Enough that the last, partly filled round costs nothing, and within every vendor's limit.
    constexpr int64_t blocks_per_processor = 4096;
    constexpr int64_t max_blocks = (int64_t{1} << 22) - 1;
    const int64_t blocks =
        std::min({grid.blocks, context.device.processors * blocks_per_processor, max_blocks});
    check_hip(platform::launch(kernel, static_cast<unsigned>(blocks), grid.threads,
                               grid.shared_bytes, context.stream, args...),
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

/// The thread's number in its block.
__device__ inline int thread_index() {
    return static_cast<int>(threadIdx.x);
}

/// The numbers `first, first + step, ...` below `last`, for a range-based loop.
struct StridedRange {
    int64_t first;
    int64_t last;
    int64_t step;

    [[nodiscard]] __device__ StridedRange begin() const { return *this; }
    [[nodiscard]] __device__ int64_t end() const { return last; }
    __device__ int64_t operator*() const { return first; }
    __device__ void operator++() { first += step; }
    __device__ bool operator!=(int64_t limit) const { return first < limit; }
};

/// This block's share of `count` tasks.
__device__ inline StridedRange block_tasks(int64_t count) {
    return {blockIdx.x, count, gridDim.x};
}

/// This thread's share of `count` tasks.
__device__ inline StridedRange thread_tasks(int64_t count) {
    return {int64_t{blockIdx.x} * blockDim.x + threadIdx.x, count, int64_t{gridDim.x} * blockDim.x};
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
