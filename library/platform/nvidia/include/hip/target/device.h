/* Errors and devices, over CUDA's runtime. */
#pragma once

#include <hip/detail/lists.h>
#include <stdio.h>

WAVEBLAS_HIP_API const char* hipGetErrorName(hipError_t error) {
#define WAVEBLAS_HIP_NAME(name) \
    if (error == (name)) return #name;
    WAVEBLAS_HIP_ERRORS(WAVEBLAS_HIP_NAME)
#undef WAVEBLAS_HIP_NAME
    return cudaGetErrorName(error);
}

WAVEBLAS_HIP_API const char* hipGetErrorString(hipError_t error) {
    return cudaGetErrorString(error);
}
WAVEBLAS_HIP_API hipError_t hipGetLastError(void) {
    return cudaGetLastError();
}
WAVEBLAS_HIP_API hipError_t hipPeekAtLastError(void) {
    return cudaPeekAtLastError();
}
WAVEBLAS_HIP_API hipError_t hipDriverGetVersion(int* version) {
    return cudaDriverGetVersion(version);
}

WAVEBLAS_HIP_API hipError_t hipGetDeviceCount(int* count) {
    if (count) *count = 0; /* Without a driver, CUDA leaves it unset. */
    return cudaGetDeviceCount(count);
}

WAVEBLAS_HIP_API hipError_t hipGetDevice(int* device) {
    return cudaGetDevice(device);
}
WAVEBLAS_HIP_API hipError_t hipSetDevice(int device) {
    return cudaSetDevice(device);
}
WAVEBLAS_HIP_API hipError_t hipGetDeviceFlags(unsigned* flags) {
    return cudaGetDeviceFlags(flags);
}
WAVEBLAS_HIP_API hipError_t hipSetDeviceFlags(unsigned flags) {
    return cudaSetDeviceFlags(flags);
}
WAVEBLAS_HIP_API hipError_t hipDeviceSynchronize(void) {
    return cudaDeviceSynchronize();
}
WAVEBLAS_HIP_API hipError_t hipDeviceReset(void) {
    return cudaDeviceReset();
}

WAVEBLAS_HIP_API hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
    struct cudaDeviceProp cuda;
    const hipError_t error = cudaGetDeviceProperties(uuid ? &cuda : NULL, device);
    if (error == hipSuccess) memcpy(uuid->bytes, cuda.uuid.bytes, sizeof uuid->bytes);
    return error;
}

WAVEBLAS_HIP_API hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) {
    return cudaDeviceCanAccessPeer(can, device, peer);
}
WAVEBLAS_HIP_API hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
    return cudaDeviceEnablePeerAccess(peer, flags);
}
WAVEBLAS_HIP_API hipError_t hipDeviceDisablePeerAccess(int peer) {
    return cudaDeviceDisablePeerAccess(peer);
}

WAVEBLAS_HIP_API enum cudaDeviceAttr hipCudaAttribute(hipDeviceAttribute_t attribute) {
    switch (attribute) {
        case hipDeviceAttributeEccEnabled: return cudaDevAttrEccEnabled;
        case hipDeviceAttributeAsyncEngineCount: return cudaDevAttrAsyncEngineCount;
        case hipDeviceAttributeCanMapHostMemory: return cudaDevAttrCanMapHostMemory;
        case hipDeviceAttributeClockRate: return cudaDevAttrClockRate;
        case hipDeviceAttributeComputeMode: return cudaDevAttrComputeMode;
        case hipDeviceAttributeConcurrentKernels: return cudaDevAttrConcurrentKernels;
        case hipDeviceAttributeConcurrentManagedAccess: return cudaDevAttrConcurrentManagedAccess;
        case hipDeviceAttributeCooperativeLaunch: return cudaDevAttrCooperativeLaunch;
        case hipDeviceAttributeIntegrated: return cudaDevAttrIntegrated;
        case hipDeviceAttributeIsMultiGpuBoard: return cudaDevAttrIsMultiGpuBoard;
        case hipDeviceAttributeKernelExecTimeout: return cudaDevAttrKernelExecTimeout;
        case hipDeviceAttributeL2CacheSize: return cudaDevAttrL2CacheSize;
        case hipDeviceAttributeComputeCapabilityMajor: return cudaDevAttrComputeCapabilityMajor;
        case hipDeviceAttributeComputeCapabilityMinor: return cudaDevAttrComputeCapabilityMinor;
        case hipDeviceAttributeManagedMemory: return cudaDevAttrManagedMemory;
        case hipDeviceAttributeMaxBlocksPerMultiProcessor:
            return cudaDevAttrMaxBlocksPerMultiprocessor;
        case hipDeviceAttributeMaxBlockDimX: return cudaDevAttrMaxBlockDimX;
        case hipDeviceAttributeMaxBlockDimY: return cudaDevAttrMaxBlockDimY;
        case hipDeviceAttributeMaxBlockDimZ: return cudaDevAttrMaxBlockDimZ;
        case hipDeviceAttributeMaxGridDimX: return cudaDevAttrMaxGridDimX;
        case hipDeviceAttributeMaxGridDimY: return cudaDevAttrMaxGridDimY;
        case hipDeviceAttributeMaxGridDimZ: return cudaDevAttrMaxGridDimZ;
        case hipDeviceAttributeMaxThreadsPerBlock: return cudaDevAttrMaxThreadsPerBlock;
        case hipDeviceAttributeMaxThreadsPerMultiProcessor:
            return cudaDevAttrMaxThreadsPerMultiProcessor;
        case hipDeviceAttributeMaxPitch: return cudaDevAttrMaxPitch;
        case hipDeviceAttributeMemoryBusWidth: return cudaDevAttrGlobalMemoryBusWidth;
        case hipDeviceAttributeMemoryClockRate: return cudaDevAttrMemoryClockRate;
        case hipDeviceAttributeMultiprocessorCount: return cudaDevAttrMultiProcessorCount;
        case hipDeviceAttributePageableMemoryAccess: return cudaDevAttrPageableMemoryAccess;
        case hipDeviceAttributePciBusId: return cudaDevAttrPciBusId;
        case hipDeviceAttributePciDeviceId: return cudaDevAttrPciDeviceId;
        case hipDeviceAttributePciDomainID: return cudaDevAttrPciDomainId;
        case hipDeviceAttributeMaxRegistersPerBlock: return cudaDevAttrMaxRegistersPerBlock;
        case hipDeviceAttributeMaxRegistersPerMultiprocessor:
            return cudaDevAttrMaxRegistersPerMultiprocessor;
        case hipDeviceAttributeMaxSharedMemoryPerBlock: return cudaDevAttrMaxSharedMemoryPerBlock;
        case hipDeviceAttributeSharedMemPerMultiprocessor:
        case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor:
            return cudaDevAttrMaxSharedMemoryPerMultiprocessor;
        case hipDeviceAttributeTextureAlignment: return cudaDevAttrTextureAlignment;
        case hipDeviceAttributeTotalConstantMemory: return cudaDevAttrTotalConstantMemory;
        case hipDeviceAttributeUnifiedAddressing: return cudaDevAttrUnifiedAddressing;
        case hipDeviceAttributeWarpSize: return cudaDevAttrWarpSize;
        case hipDeviceAttributeMemoryPoolsSupported: return cudaDevAttrMemoryPoolsSupported;
    }
    return cudaDevAttrMax; /* CUDA refuses it. */
}

WAVEBLAS_HIP_API hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute,
                                                  int device) {
    return cudaDeviceGetAttribute(value, hipCudaAttribute(attribute), device);
}

/* Numbers come from attributes, because CUDA 13's struct has dropped several. */
WAVEBLAS_HIP_API hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    struct cudaDeviceProp cuda;
    int value = 0;
    hipError_t error = cudaGetDeviceProperties(properties ? &cuda : NULL, device);
    if (error != hipSuccess) return error;
    memcpy(properties->name, cuda.name, sizeof properties->name);
    snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d", cuda.major,
             cuda.minor);
    properties->totalGlobalMem = cuda.totalGlobalMem;
#define WAVEBLAS_HIP_FILL(attribute, field)                                            \
    if (error == hipSuccess) error = hipDeviceGetAttribute(&value, attribute, device); \
    properties->field = value;
    WAVEBLAS_HIP_ATTRIBUTES(WAVEBLAS_HIP_FILL)
#undef WAVEBLAS_HIP_FILL
    return error;
}
