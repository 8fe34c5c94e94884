// Streams, events and captured graphs.
#include <chrono>
#include <utility>
#include <vector>

#include "runtime.hpp"

using namespace hip_host;

struct ihipGraph {
    std::vector<Work> steps;
};

struct ihipStream_t {
    std::unique_ptr<ihipGraph> capture;
    bool capture_is_invalid = false;
};

struct ihipEvent_t {
    std::chrono::steady_clock::time_point time;
};

bool hip_host::is_capturing(hipStream_t stream) {
    return stream != nullptr && stream->capture;
}

hipError_t hip_host::submit(hipStream_t stream, Work work) {
    if (!is_capturing(stream)) return work();
    stream->capture->steps.push_back(std::move(work));
    return hipSuccess;
}

hipError_t hipStreamCreate(hipStream_t* stream) {
    *stream = new ihipStream_t;
    return hipSuccess;
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned /*flags*/) {
    return hipStreamCreate(stream);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
    delete stream;
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    if (!is_capturing(stream)) return hipSuccess;
    stream->capture_is_invalid = true;
    return fail(hipErrorStreamCaptureUnsupported, "cannot wait for a stream during its capture");
}

hipError_t hipStreamWaitEvent(hipStream_t /*stream*/, hipEvent_t /*event*/, unsigned /*flags*/) {
    return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t* event) {
    *event = new ihipEvent_t;
    return hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned /*flags*/) {
    return hipEventCreate(event);
}

hipError_t hipEventDestroy(hipEvent_t event) {
    delete event;
    return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t /*stream*/) {
    event->time = std::chrono::steady_clock::now();
    return hipSuccess;
}

hipError_t hipEventSynchronize(hipEvent_t /*event*/) {
    return hipSuccess;
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
    *milliseconds = std::chrono::duration<float, std::milli>(stop->time - start->time).count();
    return hipSuccess;
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode /*mode*/) {
    if (stream == nullptr) {
        return fail(hipErrorStreamCaptureUnsupported, "the null stream cannot be captured");
    }
    if (stream->capture) return fail(hipErrorIllegalState, "the stream is already being captured");
    *stream = {std::make_unique<ihipGraph>()};
    return hipSuccess;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
    *graph = nullptr;
    if (!is_capturing(stream))
        return fail(hipErrorIllegalState, "the stream is not being captured");
    auto captured = std::move(stream->capture);
    if (stream->capture_is_invalid) {
        return fail(hipErrorStreamCaptureUnsupported, "the stream was waited for during capture");
    }
    *graph = captured.release();
    return hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
    *status = is_capturing(stream) ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone;
    return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                               hipGraphNode_t* /*error_node*/, char* /*log*/, size_t /*log_size*/) {
    *executable = new ihipGraph(*graph);
    return hipSuccess;
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
    for (const Work& step : executable->steps) {
        if (const auto error = submit(stream, step)) return error;
    }
    return hipSuccess;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return hipGraphDestroy(executable);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
    delete graph;
    return hipSuccess;
}
