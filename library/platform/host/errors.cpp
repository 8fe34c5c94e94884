#include <utility>

#include "runtime.hpp"

namespace {

thread_local hipError_t pending = hipSuccess;
thread_local hipError_t latest = hipSuccess;
thread_local std::string latest_cause;

}  // namespace

hipError_t hip_host::fail(hipError_t error, std::string cause) {
    latest_cause = std::move(cause);
    pending = latest = error;
    return error;
}

hipError_t hipGetLastError() {
    return std::exchange(pending, hipSuccess);
}

hipError_t hipPeekAtLastError() {
    return pending;
}

const char* hipGetErrorName(hipError_t error) {
    switch (error) {
        case hipSuccess: return "hipSuccess";
        case hipErrorInvalidValue: return "hipErrorInvalidValue";
        case hipErrorOutOfMemory: return "hipErrorOutOfMemory";
        case hipErrorInvalidConfiguration: return "hipErrorInvalidConfiguration";
        case hipErrorInsufficientDriver: return "hipErrorInsufficientDriver";
        case hipErrorInvalidDeviceFunction: return "hipErrorInvalidDeviceFunction";
        case hipErrorNoDevice: return "hipErrorNoDevice";
        case hipErrorInvalidDevice: return "hipErrorInvalidDevice";
        case hipErrorNoBinaryForGpu: return "hipErrorNoBinaryForGpu";
        case hipErrorIllegalState: return "hipErrorIllegalState";
        case hipErrorNotReady: return "hipErrorNotReady";
        case hipErrorLaunchFailure: return "hipErrorLaunchFailure";
        case hipErrorNotSupported: return "hipErrorNotSupported";
        case hipErrorStreamCaptureUnsupported: return "hipErrorStreamCaptureUnsupported";
    }
    return "hipErrorUnknown";
}

const char* hipGetErrorString(hipError_t error) {
    return error != hipSuccess && error == latest ? latest_cause.c_str() : hipGetErrorName(error);
}
