#include "runtime/capture.hpp"

#include "runtime/error.hpp"

namespace waveblas {

bool is_capturing(hipStream_t stream) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    if (stream != nullptr) check_hip(hipStreamIsCapturing(stream, &status), "querying the stream");
    return status != hipStreamCaptureStatusNone;
}

std::optional<uint64_t> capture_id(hipStream_t stream) {
    if (stream == nullptr) return std::nullopt;
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    unsigned long long id = 0;
    check_hip(hipStreamGetCaptureInfo(stream, &status, &id), "querying the stream");
    if (status == hipStreamCaptureStatusInvalidated)
        fail_hip(hipErrorStreamCaptureInvalidated, "querying the stream");
    return status == hipStreamCaptureStatusActive ? std::optional<uint64_t>(id) : std::nullopt;
}

}  // namespace waveblas
