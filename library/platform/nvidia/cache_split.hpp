// The split between shared memory and the L1 cache, on NVIDIA GPUs. Each target has a header of
// this name.
#pragma once

#include <hip/hip_runtime.h>

#include <bit>

namespace waveblas::platform {

/// Leaves the cache all that `blocks` blocks of a kernel do not need, which is more than the driver
/// would. The sizes are Hopper's.
template <class... Args>
hipError_t prefer_cache(void (*kernel)(Args...), int blocks, size_t shared_bytes) {
    constexpr size_t reserved_bytes = 1 << 10, processor_bytes = 228 << 10;
    const size_t needed = std::bit_ceil(blocks * (shared_bytes + reserved_bytes));
    return cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel),
                                cudaFuncAttributePreferredSharedMemoryCarveout,
                                static_cast<int>(100 * needed / processor_bytes));
}

}  // namespace waveblas::platform
