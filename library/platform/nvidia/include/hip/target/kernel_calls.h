/* The runtime's calls on a program's own kernels and device variables, for C++. */
#pragma once

#include <cuda_runtime.h>

/* Launches and occupancy. These take CUDA's own types, so its templates serve as they are. */

#define hipLaunchKernel cudaLaunchKernel
#define hipLaunchCooperativeKernel cudaLaunchCooperativeKernel
#define hipOccupancyMaxActiveBlocksPerMultiprocessor cudaOccupancyMaxActiveBlocksPerMultiprocessor
#define hipOccupancyMaxPotentialBlockSize cudaOccupancyMaxPotentialBlockSize

using hipFuncAttributes = cudaFuncAttributes;
using hipFuncAttribute = cudaFuncAttribute;
#define hipFuncAttributeMaxDynamicSharedMemorySize cudaFuncAttributeMaxDynamicSharedMemorySize
#define hipFuncAttributePreferredSharedMemoryCarveout cudaFuncAttributePreferredSharedMemoryCarveout
#define hipFuncGetAttributes cudaFuncGetAttributes
#define hipFuncSetAttribute cudaFuncSetAttribute

using hipFuncCache_t = cudaFuncCache;
#define hipFuncCachePreferNone cudaFuncCachePreferNone
#define hipFuncCachePreferShared cudaFuncCachePreferShared
#define hipFuncCachePreferL1 cudaFuncCachePreferL1
#define hipFuncCachePreferEqual cudaFuncCachePreferEqual
#define hipFuncSetCacheConfig cudaFuncSetCacheConfig
#define hipDeviceGetCacheConfig cudaDeviceGetCacheConfig
#define hipDeviceSetCacheConfig cudaDeviceSetCacheConfig

using hipLimit_t = cudaLimit;
#define hipLimitStackSize cudaLimitStackSize
#define hipLimitPrintfFifoSize cudaLimitPrintfFifoSize
#define hipLimitMallocHeapSize cudaLimitMallocHeapSize
#define hipDeviceGetLimit cudaDeviceGetLimit
#define hipDeviceSetLimit cudaDeviceSetLimit

/* Device variables */

#define HIP_SYMBOL(variable) variable
#define hipGetSymbolAddress cudaGetSymbolAddress
#define hipGetSymbolSize cudaGetSymbolSize

template <class T>
WAVEBLAS_HIP_API hipError_t hipMemcpyToSymbol(const T& symbol, const void* from, size_t bytes,
                                              size_t offset = 0,
                                              hipMemcpyKind kind = hipMemcpyHostToDevice) {
    return cudaMemcpyToSymbol(symbol, from, bytes, offset, static_cast<cudaMemcpyKind>(kind));
}

template <class T>
WAVEBLAS_HIP_API hipError_t hipMemcpyFromSymbol(void* to, const T& symbol, size_t bytes,
                                                size_t offset = 0,
                                                hipMemcpyKind kind = hipMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(to, symbol, bytes, offset, static_cast<cudaMemcpyKind>(kind));
}

template <class T>
WAVEBLAS_HIP_API hipError_t hipMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                                   size_t offset, hipMemcpyKind kind,
                                                   hipStream_t stream = nullptr) {
    return cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, static_cast<cudaMemcpyKind>(kind),
                                   stream);
}

template <class T>
WAVEBLAS_HIP_API hipError_t hipMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes,
                                                     size_t offset, hipMemcpyKind kind,
                                                     hipStream_t stream = nullptr) {
    return cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, static_cast<cudaMemcpyKind>(kind),
                                     stream);
}
