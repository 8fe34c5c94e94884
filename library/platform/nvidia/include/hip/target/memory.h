/* Allocation, copies and fills, over CUDA's runtime. HIP's flags and enums have CUDA's values. */
#pragma once

WAVEBLAS_HIP_API hipError_t hipMemGetInfo(size_t* available, size_t* total) {
    return cudaMemGetInfo(available, total);
}

WAVEBLAS_HIP_API hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes,
                                                    const void* memory) {
    struct cudaPointerAttributes cuda;
    const hipError_t error = cudaPointerGetAttributes(attributes ? &cuda : NULL, memory);
    if (error != hipSuccess) return error;
    attributes->type = (hipMemoryType)cuda.type;
    attributes->device = cuda.device;
    attributes->devicePointer = cuda.devicePointer;
    attributes->hostPointer = cuda.hostPointer;
    attributes->isManaged = cuda.type == cudaMemoryTypeManaged;
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t hipMalloc(void** memory, size_t bytes) {
    return cudaMalloc(memory, bytes);
}

WAVEBLAS_HIP_API hipError_t hipMallocPitch(void** memory, size_t* pitch, size_t width,
                                           size_t height) {
    return cudaMallocPitch(memory, pitch, width, height);
}

WAVEBLAS_HIP_API hipError_t hipFree(void* memory) {
    return cudaFree(memory);
}

WAVEBLAS_HIP_API hipError_t hipMallocAsync(void** memory, size_t bytes, hipStream_t stream) {
    return cudaMallocAsync(memory, bytes, stream);
}

WAVEBLAS_HIP_API hipError_t hipFreeAsync(void* memory, hipStream_t stream) {
    return cudaFreeAsync(memory, stream);
}

WAVEBLAS_HIP_API hipError_t hipMallocManaged(void** memory, size_t bytes, unsigned flags) {
    return cudaMallocManaged(memory, bytes, flags);
}

#if CUDART_VERSION >= 13000
WAVEBLAS_HIP_API struct cudaMemLocation hipCudaLocation(int device) {
    struct cudaMemLocation location;
    location.type = device == hipCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    location.id = device;
    return location;
}

WAVEBLAS_HIP_API hipError_t hipMemPrefetchAsync(const void* memory, size_t bytes, int device,
                                                hipStream_t stream) {
    return cudaMemPrefetchAsync(memory, bytes, hipCudaLocation(device), 0, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice,
                                         int device) {
    return cudaMemAdvise(memory, bytes, (enum cudaMemoryAdvise)advice, hipCudaLocation(device));
}

#else
WAVEBLAS_HIP_API hipError_t hipMemPrefetchAsync(const void* memory, size_t bytes, int device,
                                                hipStream_t stream) {
    return cudaMemPrefetchAsync(memory, bytes, device, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice,
                                         int device) {
    return cudaMemAdvise(memory, bytes, (enum cudaMemoryAdvise)advice, device);
}

#endif

WAVEBLAS_HIP_API hipError_t hipHostMalloc(void** memory, size_t bytes, unsigned flags) {
    const unsigned amd_hints =
        hipHostMallocNumaUser | hipHostMallocCoherent | hipHostMallocNonCoherent;
    return cudaHostAlloc(memory, bytes, flags & ~amd_hints);
}

WAVEBLAS_HIP_API hipError_t hipHostFree(void* memory) {
    return cudaFreeHost(memory);
}

WAVEBLAS_HIP_API hipError_t hipHostRegister(void* memory, size_t bytes, unsigned flags) {
    return cudaHostRegister(memory, bytes, flags);
}

WAVEBLAS_HIP_API hipError_t hipHostUnregister(void* memory) {
    return cudaHostUnregister(memory);
}

WAVEBLAS_HIP_API hipError_t hipHostGetDevicePointer(void** on_device, void* on_host,
                                                    unsigned flags) {
    return cudaHostGetDevicePointer(on_device, on_host, flags);
}

WAVEBLAS_HIP_API hipError_t hipMemcpy(void* to, const void* from, size_t bytes,
                                      hipMemcpyKind kind) {
    return cudaMemcpy(to, from, bytes, (enum cudaMemcpyKind)kind);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes,
                                           hipMemcpyKind kind, hipStream_t stream) {
    return cudaMemcpyAsync(to, from, bytes, (enum cudaMemcpyKind)kind, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from,
                                        size_t from_pitch, size_t width, size_t height,
                                        hipMemcpyKind kind) {
    return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, (enum cudaMemcpyKind)kind);
}

WAVEBLAS_HIP_API hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind, hipStream_t stream) {
    return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height,
                             (enum cudaMemcpyKind)kind, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyPeer(void* to, int to_device, const void* from,
                                          int from_device, size_t bytes) {
    return cudaMemcpyPeer(to, to_device, from, from_device, bytes);
}

WAVEBLAS_HIP_API hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from,
                                               int from_device, size_t bytes, hipStream_t stream) {
    return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemset(void* to, int byte, size_t bytes) {
    return cudaMemset(to, byte, bytes);
}

WAVEBLAS_HIP_API hipError_t hipMemsetAsync(void* to, int byte, size_t bytes, hipStream_t stream) {
    return cudaMemsetAsync(to, byte, bytes, stream);
}

WAVEBLAS_HIP_API hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t width,
                                        size_t height) {
    return cudaMemset2D(to, pitch, byte, width, height);
}

WAVEBLAS_HIP_API hipError_t hipMemset2DAsync(void* to, size_t pitch, int byte, size_t width,
                                             size_t height, hipStream_t stream) {
    return cudaMemset2DAsync(to, pitch, byte, width, height, stream);
}

/* Only the driver fills words. Asking the runtime for its functions spares programs from linking
 * it; they need the device's context to be current on this thread. */
WAVEBLAS_HIP_API hipError_t hipCudaDriverFunction(const char* name, void* function_pointer) {
    void* address = NULL;
    int device = 0;
    hipError_t error = cudaGetDevice(&device);
    if (error == hipSuccess) error = cudaSetDevice(device);
    if (error != hipSuccess) return error;
#if CUDART_VERSION >= 12050
    error = cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault, NULL);
#else
    error = cudaGetDriverEntryPoint(name, &address, cudaEnableDefault, NULL);
#endif
    memcpy(function_pointer, &address, sizeof address);
    return error == hipSuccess && !address ? hipErrorNotSupported : error;
}

WAVEBLAS_HIP_API hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count,
                                              hipStream_t stream) {
    hipError_t (*fill)(hipDeviceptr_t, unsigned short, size_t, hipStream_t) = NULL;
    const hipError_t error = hipCudaDriverFunction("cuMemsetD16Async", &fill);
    return error == hipSuccess ? fill(to, value, count, stream) : error;
}

WAVEBLAS_HIP_API hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count,
                                              hipStream_t stream) {
    hipError_t (*fill)(hipDeviceptr_t, int, size_t, hipStream_t) = NULL;
    const hipError_t error = hipCudaDriverFunction("cuMemsetD32Async", &fill);
    return error == hipSuccess ? fill(to, value, count, stream) : error;
}
