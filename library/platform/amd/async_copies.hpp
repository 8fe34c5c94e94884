// No AMD kernel uses NVIDIA's asynchronous copies, but templates name them. Each target has a
// header of this name.
#pragma once

#include <hip/hip_runtime.h>

namespace waveblas::platform {

constexpr bool has_async_copies = false;

template <int Bytes>
__device__ void copy_async(void* to, const void* from, bool is_valid);
__device__ void copy_pack_async(bool enabled, bool cached, void* to, const void* from,
                                bool is_valid);
__device__ void commit_copies();
__device__ void await_copies(int pending);

}  // namespace waveblas::platform
