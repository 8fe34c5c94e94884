// Force-included where CI compiles HIP 5.2's headers with a current clang and ROCm 6's device
// libraries. It supplies what the headers use, and those have dropped.
#pragma once

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX9__)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif

#include <hip/hip_runtime.h>

// The arguments are constants wherever this is inlined, so one fence remains.
extern "C" __device__ inline __attribute__((always_inline)) void __atomic_work_item_fence(
    __cl_mem_fence_flags /*flags*/, __memory_order order, __memory_scope scope) {
    if (scope != __memory_scope_work_group) {
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
    } else if (order == __memory_order_acquire) {
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    } else if (order == __memory_order_release) {
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    } else {
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
    }
}
