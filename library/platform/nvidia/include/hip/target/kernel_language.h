/* HIP's kernel language, mapped onto CUDA's. */
#pragma once

#ifdef __CUDACC__

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
    kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)

/* HIP's wavefront operations take no mask: every lane joins in. */
#define __all(predicate) __all_sync(0xffffffffU, predicate)
#define __any(predicate) __any_sync(0xffffffffU, predicate)
#define __ballot(predicate) __ballot_sync(0xffffffffU, predicate)

/* The macros take no arguments, because cuda_fp16.h may yet declare functions of these names. */
#define __shfl hipCudaShuffle
#define __shfl_up hipCudaShuffleUp
#define __shfl_down hipCudaShuffleDown
#define __shfl_xor hipCudaShuffleXor
template <class T>
__device__ __forceinline__ T hipCudaShuffle(T value, int lane, int width = 32) {
    return __shfl_sync(0xffffffffU, value, lane, width);
}
template <class T>
__device__ __forceinline__ T hipCudaShuffleUp(T value, unsigned distance, int width = 32) {
    return __shfl_up_sync(0xffffffffU, value, distance, width);
}
template <class T>
__device__ __forceinline__ T hipCudaShuffleDown(T value, unsigned distance, int width = 32) {
    return __shfl_down_sync(0xffffffffU, value, distance, width);
}
template <class T>
__device__ __forceinline__ T hipCudaShuffleXor(T value, int mask, int width = 32) {
    return __shfl_xor_sync(0xffffffffU, value, mask, width);
}

#endif
