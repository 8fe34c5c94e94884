/* HIP's kernel language, mapped onto CUDA's. */
#pragma once

#ifdef __CUDACC__

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
    kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)

/* HIP's wavefront operations take no mask: every lane joins in. */
#define __any(predicate) __any_sync(0xffffffffU, predicate)
#define __ballot(predicate) __ballot_sync(0xffffffffU, predicate)

/* The macro takes no arguments, because cuda_fp16.h may yet declare functions of this name. */
#define __shfl hipCudaShuffle
template <class T>
__device__ __forceinline__ T hipCudaShuffle(T value, int lane) {
    return __shfl_sync(0xffffffffU, value, lane);
}

#endif
