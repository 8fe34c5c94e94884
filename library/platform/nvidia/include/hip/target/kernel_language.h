/* HIP's kernel language, mapped onto CUDA's. */
#pragma once

#include <hip/target/vector_operators.h>

#ifdef __CUDACC__

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
    kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)

/* AMD's differ in whether they may use the hardware's instruction. CUDA's always do, safely. */
#define safeAtomicAdd atomicAdd
#define unsafeAtomicAdd atomicAdd

/* HIP's wavefront operations take no mask: every lane joins in. */
#define __all(predicate) __all_sync(0xffffffffU, predicate)
#define __ballot(predicate) __ballot_sync(0xffffffffU, predicate)

/* These macros take no arguments, because later headers declare such names: cuda_fp16.h has
 * shuffles, and Thrust's a class `__any`. */
#define __any hipCudaAny
#define __shfl hipCudaShuffle
#define __shfl_up hipCudaShuffleUp
#define __shfl_down hipCudaShuffleDown
#define __shfl_xor hipCudaShuffleXor
__device__ __forceinline__ int hipCudaAny(int predicate) {
    return __any_sync(0xffffffffU, predicate);
}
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
