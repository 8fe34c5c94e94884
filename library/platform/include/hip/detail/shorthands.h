/* The functions that only restate others. They are inline on nvidia, and part of the library on
 * host. */
#pragma once

#include <stdio.h>

// NOLINTBEGIN(misc-definitions-in-headers)

WAVEBLAS_HIP_API hipError_t hipInit(unsigned flags) {
    int count = 0;
    return flags == 0 ? hipGetDeviceCount(&count) : hipErrorInvalidValue;
}

WAVEBLAS_HIP_API hipError_t hipRuntimeGetVersion(int* version) {
    if (!version) return hipErrorInvalidValue;
    *version = HIP_VERSION;
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
    int count = 0;
    const hipError_t error = hipGetDeviceCount(device ? &count : NULL);
    if (error != hipSuccess) return error;
    if (ordinal < 0 || ordinal >= count) return hipErrorInvalidDevice;
    *device = ordinal;
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device) {
    hipDeviceProp_t properties;
    const hipError_t error = hipGetDeviceProperties(name && size > 0 ? &properties : NULL, device);
    if (error != hipSuccess) return error;
    *name = '\0';
    strncat(name, properties.name, (size_t)size - 1);
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t hipDeviceGetPCIBusId(char* id, int size, int device) {
    hipDeviceProp_t properties;
    const hipError_t error = hipGetDeviceProperties(id && size > 0 ? &properties : NULL, device);
    if (error != hipSuccess) return error;
    return snprintf(id, (size_t)size, "%04x:%02x:%02x.0", (unsigned)properties.pciDomainID,
                    (unsigned)properties.pciBusID, (unsigned)properties.pciDeviceID) < size
               ? hipSuccess
               : hipErrorInvalidValue;
}

WAVEBLAS_HIP_API hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
    const hipError_t error =
        hipDeviceGetAttribute(major, hipDeviceAttributeComputeCapabilityMajor, device);
    if (error != hipSuccess) return error;
    return hipDeviceGetAttribute(minor, hipDeviceAttributeComputeCapabilityMinor, device);
}

WAVEBLAS_HIP_API hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device) {
    hipDeviceProp_t properties;
    const hipError_t error = hipGetDeviceProperties(bytes ? &properties : NULL, device);
    if (error == hipSuccess) *bytes = properties.totalGlobalMem;
    return error;
}

WAVEBLAS_HIP_API hipError_t hipHostAlloc(void** memory, size_t bytes, unsigned flags) {
    return hipHostMalloc(memory, bytes, flags);
}

WAVEBLAS_HIP_API hipError_t hipMallocHost(void** memory, size_t bytes) {
    return hipHostMalloc(memory, bytes, hipHostMallocDefault);
}

WAVEBLAS_HIP_API hipError_t hipFreeHost(void* memory) {
    return hipHostFree(memory);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes,
                                                hipMemcpyKind kind, hipStream_t stream) {
    const hipError_t error = hipMemcpyAsync(to, from, bytes, kind, stream);
    return error == hipSuccess ? hipStreamSynchronize(stream) : error;
}

WAVEBLAS_HIP_API hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes) {
    return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
    return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
    return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes,
                                               hipStream_t stream) {
    return hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream) {
    return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream) {
    return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) {
    return hipMemset(to, value, count);
}

WAVEBLAS_HIP_API hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count,
                                             hipStream_t stream) {
    return hipMemsetAsync(to, value, count, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
    const hipError_t error = hipMemsetD16Async(to, value, count, NULL);
    return error == hipSuccess ? hipStreamSynchronize(NULL) : error;
}

WAVEBLAS_HIP_API hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) {
    const hipError_t error = hipMemsetD32Async(to, value, count, NULL);
    return error == hipSuccess ? hipStreamSynchronize(NULL) : error;
}

WAVEBLAS_HIP_API hipError_t hipStreamCreate(hipStream_t* stream) {
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

WAVEBLAS_HIP_API hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
    return hipStreamCreateWithPriority(stream, flags, 0);
}

WAVEBLAS_HIP_API hipError_t hipEventCreate(hipEvent_t* event) {
    return hipEventCreateWithFlags(event, hipEventDefault);
}

WAVEBLAS_HIP_API hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                                hipGraphNode_t* error_node, char* log,
                                                size_t log_size) {
    if (error_node) *error_node = NULL;
    if (log && log_size > 0) *log = '\0';
    return hipGraphInstantiateWithFlags(executable, graph, 0);
}

// NOLINTEND(misc-definitions-in-headers)
