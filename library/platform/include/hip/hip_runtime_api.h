/* HIP's runtime API, as far as BLAS clients use it, for the nvidia and host targets. */
#pragma once

#include <hip/detail/types.h>
#include <hip/hip_version.h>
#include <hip/target/types.h>

/* AMD's header brings these in, and programs rely on it. */
#include <limits.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
#include <array>
#include <iosfwd>
#include <type_traits>

#define WAVEBLAS_HIP_DEFAULT(value) = value
#else
#define WAVEBLAS_HIP_DEFAULT(value)
#endif

/* Errors */

WAVEBLAS_HIP_API const char* hipGetErrorName(hipError_t error);
/* On the host target, the text of this thread's latest error gives its cause. */
WAVEBLAS_HIP_API const char* hipGetErrorString(hipError_t error);
WAVEBLAS_HIP_API hipError_t hipGetLastError(void);
WAVEBLAS_HIP_API hipError_t hipPeekAtLastError(void);

/* Devices */

WAVEBLAS_HIP_API hipError_t hipInit(unsigned flags);
WAVEBLAS_HIP_API hipError_t hipRuntimeGetVersion(int* version);
WAVEBLAS_HIP_API hipError_t hipDriverGetVersion(int* version);
WAVEBLAS_HIP_API hipError_t hipGetDeviceCount(int* count);
WAVEBLAS_HIP_API hipError_t hipGetDevice(int* device);
WAVEBLAS_HIP_API hipError_t hipSetDevice(int device);
WAVEBLAS_HIP_API hipError_t hipGetDeviceFlags(unsigned* flags);
WAVEBLAS_HIP_API hipError_t hipSetDeviceFlags(unsigned flags);
WAVEBLAS_HIP_API hipError_t hipDeviceSynchronize(void);
WAVEBLAS_HIP_API hipError_t hipDeviceReset(void);

WAVEBLAS_HIP_API hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
WAVEBLAS_HIP_API hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute,
                                                  int device);
WAVEBLAS_HIP_API hipError_t hipDeviceGet(hipDevice_t* device, int ordinal);
WAVEBLAS_HIP_API hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device);
WAVEBLAS_HIP_API hipError_t hipDeviceGetPCIBusId(char* id, int size, int device);
WAVEBLAS_HIP_API hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device);
WAVEBLAS_HIP_API hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device);
WAVEBLAS_HIP_API hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device);

WAVEBLAS_HIP_API hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer);
WAVEBLAS_HIP_API hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
WAVEBLAS_HIP_API hipError_t hipDeviceDisablePeerAccess(int peer);

/* Allocation */

WAVEBLAS_HIP_API hipError_t hipMemGetInfo(size_t* available, size_t* total);
WAVEBLAS_HIP_API hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes,
                                                    const void* memory);

WAVEBLAS_HIP_API hipError_t hipMalloc(void** memory, size_t bytes);
WAVEBLAS_HIP_API hipError_t hipMallocPitch(void** memory, size_t* pitch, size_t width,
                                           size_t height);
WAVEBLAS_HIP_API hipError_t hipFree(void* memory);
WAVEBLAS_HIP_API hipError_t hipMallocAsync(void** memory, size_t bytes, hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipFreeAsync(void* memory, hipStream_t stream);

WAVEBLAS_HIP_API hipError_t hipMallocManaged(
    void** memory, size_t bytes, unsigned flags WAVEBLAS_HIP_DEFAULT(hipMemAttachGlobal));
WAVEBLAS_HIP_API hipError_t hipMemPrefetchAsync(const void* memory, size_t bytes, int device,
                                                hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));
WAVEBLAS_HIP_API hipError_t hipMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice,
                                         int device);

WAVEBLAS_HIP_API hipError_t hipHostMalloc(
    void** memory, size_t bytes, unsigned flags WAVEBLAS_HIP_DEFAULT(hipHostMallocDefault));
WAVEBLAS_HIP_API hipError_t hipHostAlloc(void** memory, size_t bytes,
                                         unsigned flags WAVEBLAS_HIP_DEFAULT(hipHostMallocDefault));
WAVEBLAS_HIP_API hipError_t hipMallocHost(void** memory, size_t bytes);
WAVEBLAS_HIP_API hipError_t hipHostFree(void* memory);
WAVEBLAS_HIP_API hipError_t hipFreeHost(void* memory);
WAVEBLAS_HIP_API hipError_t hipHostRegister(void* memory, size_t bytes, unsigned flags);
WAVEBLAS_HIP_API hipError_t hipHostUnregister(void* memory);
WAVEBLAS_HIP_API hipError_t hipHostGetDevicePointer(void** on_device, void* on_host,
                                                    unsigned flags);

/* Copies. Widths and pitches count bytes. */

WAVEBLAS_HIP_API hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind);
WAVEBLAS_HIP_API hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes,
                                           hipMemcpyKind kind,
                                           hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));
WAVEBLAS_HIP_API hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes,
                                                hipMemcpyKind kind, hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from,
                                        size_t from_pitch, size_t width, size_t height,
                                        hipMemcpyKind kind);
WAVEBLAS_HIP_API hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind,
                                             hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));

WAVEBLAS_HIP_API hipError_t hipMemcpyPeer(void* to, int to_device, const void* from,
                                          int from_device, size_t bytes);
WAVEBLAS_HIP_API hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from,
                                               int from_device, size_t bytes,
                                               hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));

WAVEBLAS_HIP_API hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes);
WAVEBLAS_HIP_API hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes);
WAVEBLAS_HIP_API hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes);
WAVEBLAS_HIP_API hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes,
                                               hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                                               hipStream_t stream);

/* Fills */

WAVEBLAS_HIP_API hipError_t hipMemset(void* to, int byte, size_t bytes);
WAVEBLAS_HIP_API hipError_t hipMemsetAsync(void* to, int byte, size_t bytes,
                                           hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));
WAVEBLAS_HIP_API hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t width,
                                        size_t height);
WAVEBLAS_HIP_API hipError_t hipMemset2DAsync(void* to, size_t pitch, int byte, size_t width,
                                             size_t height,
                                             hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));

WAVEBLAS_HIP_API hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count);
WAVEBLAS_HIP_API hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count);
WAVEBLAS_HIP_API hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count);
WAVEBLAS_HIP_API hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count,
                                             hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));
WAVEBLAS_HIP_API hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count,
                                              hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));
WAVEBLAS_HIP_API hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count,
                                              hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));

/* Streams */

typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void* data);

WAVEBLAS_HIP_API hipError_t hipStreamCreate(hipStream_t* stream);
WAVEBLAS_HIP_API hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags);
WAVEBLAS_HIP_API hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags,
                                                        int priority);
WAVEBLAS_HIP_API hipError_t hipStreamDestroy(hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags);
WAVEBLAS_HIP_API hipError_t hipStreamGetPriority(hipStream_t stream, int* priority);
WAVEBLAS_HIP_API hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest);
WAVEBLAS_HIP_API hipError_t hipStreamQuery(hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipStreamSynchronize(hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                               unsigned flags WAVEBLAS_HIP_DEFAULT(0));
WAVEBLAS_HIP_API hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback,
                                                 void* data, unsigned flags);
WAVEBLAS_HIP_API hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data);

/* Events */

WAVEBLAS_HIP_API hipError_t hipEventCreate(hipEvent_t* event);
WAVEBLAS_HIP_API hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
WAVEBLAS_HIP_API hipError_t hipEventDestroy(hipEvent_t event);
WAVEBLAS_HIP_API hipError_t hipEventRecord(hipEvent_t event,
                                           hipStream_t stream WAVEBLAS_HIP_DEFAULT(nullptr));
WAVEBLAS_HIP_API hipError_t hipEventQuery(hipEvent_t event);
WAVEBLAS_HIP_API hipError_t hipEventSynchronize(hipEvent_t event);
WAVEBLAS_HIP_API hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                                                hipEvent_t stop);

/* Graphs, by stream capture */

WAVEBLAS_HIP_API hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
WAVEBLAS_HIP_API hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph);
WAVEBLAS_HIP_API hipError_t hipStreamIsCapturing(hipStream_t stream,
                                                 hipStreamCaptureStatus* status);
WAVEBLAS_HIP_API hipError_t hipStreamGetCaptureInfo(hipStream_t stream,
                                                    hipStreamCaptureStatus* status,
                                                    unsigned long long* id);
WAVEBLAS_HIP_API hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode);
WAVEBLAS_HIP_API hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph);
WAVEBLAS_HIP_API hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                                hipGraphNode_t* error_node, char* log,
                                                size_t log_size);
WAVEBLAS_HIP_API hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable,
                                                         hipGraph_t graph,
                                                         unsigned long long flags);
WAVEBLAS_HIP_API hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream);
WAVEBLAS_HIP_API hipError_t hipGraphExecDestroy(hipGraphExec_t executable);
WAVEBLAS_HIP_API hipError_t hipGraphDestroy(hipGraph_t graph);

#undef WAVEBLAS_HIP_DEFAULT

#ifdef __cplusplus
#include <hip/detail/typed_allocation.h>
#endif

#ifdef WAVEBLAS_HIP_NVIDIA
#include <hip/detail/shorthands.h>
#include <hip/target/device.h>
#include <hip/target/memory.h>
#include <hip/target/streams.h>
#ifdef __cplusplus
#include <hip/target/kernel_calls.h>
#endif
#endif
