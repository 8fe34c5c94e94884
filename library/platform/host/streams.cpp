// Work is done before the call that queues it returns, unless its stream is being captured.
#include "streams.hpp"

#include <utility>

#include "handles.hpp"

using namespace hip_host;

namespace {

Handles<ihipStream_t> streams("the stream was never created, or has been destroyed");
const Immortal<ihipStream_t> null_stream;
const PerThread<ihipStream_t> per_thread_stream;

/// Fails, and spoils the capture, if the stream is in one.
hipError_t check_not_captured(hipStream_t stream) {
    if (const auto error = resolve(stream)) return error;
    const auto capture = stream->capture.lock();
    if (!capture) return check_capture_mode();
    capture->invalid = true;
    return fail(hipErrorStreamCaptureUnsupported, "cannot wait for a stream during its capture");
}

}  // namespace

hipError_t hip_host::resolve(hipStream_t& stream) {
    if (stream != nullptr && stream != hipStreamPerThread) return streams.check(stream);
    stream = stream == nullptr ? &*null_stream : &*per_thread_stream;
    return hipSuccess;
}

hipError_t hip_host::submit(hipStream_t stream, Work work) {
    if (const auto error = resolve(stream)) return error;
    const auto capture = stream->capture.lock();
    if (!capture) return work();
    if (capture->invalid) return invalid_capture();
    capture->steps.push_back(std::move(work));
    return hipSuccess;
}

void hip_host::destroy_streams() {
    streams.destroy_all();
}

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int /*priority*/) {
    if (const auto error = check_flags(flags, hipStreamNonBlocking)) return error;
    return streams.create(stream, {.flags = flags});
}

hipError_t hipStreamDestroy(hipStream_t stream) {
    return streams.destroy(stream);
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
    if (const auto error = resolve(stream)) return error;
    return answer(flags, stream->flags);
}

// Priorities are clamped to the device's range, which holds only zero.
hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
    if (const auto error = resolve(stream)) return error;
    return answer(priority, 0);
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least != nullptr) *least = 0;
    if (greatest != nullptr) *greatest = 0;
    return hipSuccess;
}

hipError_t hipStreamQuery(hipStream_t stream) {
    return check_not_captured(stream);
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    return check_not_captured(stream);
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data,
                                unsigned flags) {
    if (callback == nullptr) return null_argument();
    if (const auto error = check_flags(flags, 0)) return error;
    if (const auto error = check_not_captured(stream)) return error;
    callback(stream, hipSuccess, data);
    return hipSuccess;
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data) {
    if (function == nullptr) return null_argument();
    return submit(stream, [=] {
        function(data);
        return hipSuccess;
    });
}
