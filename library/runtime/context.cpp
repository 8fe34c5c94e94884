#include "runtime/context.hpp"

#include "runtime/capture.hpp"

namespace waveblas {

bool Context::capturing() const {
    return is_capturing(stream);
}

void Context::require_waiting() const {
    if (capturing()) {
        fail(WAVEBLAS_INVALID_VALUE, "the stream is being captured, so it cannot be waited for");
    }
}

void Context::synchronize() const {
    const RelaxedCaptureMode relaxed;
    check_hip(hipStreamSynchronize(stream), "waiting for the stream");
}

void Context::fetch(void* to, const void* from, size_t bytes) const {
    const RelaxedCaptureMode relaxed;
    const char* action = "copying from the device";
    check_hip(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream), action);
    check_hip(hipStreamSynchronize(stream), action);
}

}  // namespace waveblas
