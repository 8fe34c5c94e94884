/* Streams, events and graphs, over CUDA's runtime. HIP's flags and enums have CUDA's values. */
#pragma once

WAVEBLAS_HIP_API hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags,
                                                        int priority) {
    return cudaStreamCreateWithPriority(stream, flags, priority);
}

WAVEBLAS_HIP_API hipError_t hipStreamDestroy(hipStream_t stream) {
    return cudaStreamDestroy(stream);
}

WAVEBLAS_HIP_API hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
    return cudaStreamGetFlags(stream, flags);
}

WAVEBLAS_HIP_API hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
    return cudaStreamGetPriority(stream, priority);
}

WAVEBLAS_HIP_API hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
    return cudaDeviceGetStreamPriorityRange(least, greatest);
}

WAVEBLAS_HIP_API hipError_t hipStreamQuery(hipStream_t stream) {
    return cudaStreamQuery(stream);
}

WAVEBLAS_HIP_API hipError_t hipStreamSynchronize(hipStream_t stream) {
    return cudaStreamSynchronize(stream);
}

WAVEBLAS_HIP_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                               unsigned flags) {
    return cudaStreamWaitEvent(stream, event, flags);
}

WAVEBLAS_HIP_API hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback,
                                                 void* data, unsigned flags) {
    return cudaStreamAddCallback(stream, callback, data, flags);
}

WAVEBLAS_HIP_API hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function,
                                              void* data) {
    return cudaLaunchHostFunc(stream, function, data);
}

WAVEBLAS_HIP_API hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
    const unsigned amd_hints = hipEventReleaseToDevice | hipEventReleaseToSystem;
    return cudaEventCreateWithFlags(event, flags & ~amd_hints);
}

WAVEBLAS_HIP_API hipError_t hipEventDestroy(hipEvent_t event) {
    return cudaEventDestroy(event);
}

WAVEBLAS_HIP_API hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    return cudaEventRecord(event, stream);
}

WAVEBLAS_HIP_API hipError_t hipEventQuery(hipEvent_t event) {
    return cudaEventQuery(event);
}

WAVEBLAS_HIP_API hipError_t hipEventSynchronize(hipEvent_t event) {
    return cudaEventSynchronize(event);
}

WAVEBLAS_HIP_API hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                                                hipEvent_t stop) {
    return cudaEventElapsedTime(milliseconds, start, stop);
}

WAVEBLAS_HIP_API hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
    return cudaStreamBeginCapture(stream, (enum cudaStreamCaptureMode)mode);
}

WAVEBLAS_HIP_API hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
    return cudaStreamEndCapture(stream, graph);
}

WAVEBLAS_HIP_API hipError_t hipStreamIsCapturing(hipStream_t stream,
                                                 hipStreamCaptureStatus* status) {
    enum cudaStreamCaptureStatus cuda;
    const hipError_t error = cudaStreamIsCapturing(stream, status ? &cuda : NULL);
    if (error == hipSuccess) *status = (hipStreamCaptureStatus)cuda;
    return error;
}

WAVEBLAS_HIP_API hipError_t hipStreamGetCaptureInfo(hipStream_t stream,
                                                    hipStreamCaptureStatus* status,
                                                    unsigned long long* id) {
    enum cudaStreamCaptureStatus cuda;
#if CUDART_VERSION >= 13000
    const hipError_t error =
        cudaStreamGetCaptureInfo(stream, status ? &cuda : NULL, id, NULL, NULL, NULL, NULL);
#else
    const hipError_t error =
        cudaStreamGetCaptureInfo(stream, status ? &cuda : NULL, id, NULL, NULL, NULL);
#endif
    if (error == hipSuccess) *status = (hipStreamCaptureStatus)cuda;
    return error;
}

WAVEBLAS_HIP_API hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
    if (!mode) return cudaThreadExchangeStreamCaptureMode(NULL);
    enum cudaStreamCaptureMode cuda = (enum cudaStreamCaptureMode)(*mode);
    const hipError_t error = cudaThreadExchangeStreamCaptureMode(&cuda);
    *mode = (hipStreamCaptureMode)cuda;
    return error;
}

WAVEBLAS_HIP_API hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph) {
    return cudaGraphClone(clone, graph);
}

WAVEBLAS_HIP_API hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable,
                                                         hipGraph_t graph,
                                                         unsigned long long flags) {
    return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

WAVEBLAS_HIP_API hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
    return cudaGraphLaunch(executable, stream);
}

WAVEBLAS_HIP_API hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return cudaGraphExecDestroy(executable);
}

WAVEBLAS_HIP_API hipError_t hipGraphDestroy(hipGraph_t graph) {
    return cudaGraphDestroy(graph);
}
