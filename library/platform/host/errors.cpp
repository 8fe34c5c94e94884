#include <hip/detail/lists.h>

#include <utility>

#include "runtime.hpp"

namespace {

thread_local hipError_t pending = hipSuccess;
thread_local hipError_t latest = hipSuccess;
// Not a string, which would be gone when a program's static destructors call the runtime.
thread_local char latest_cause[1024];

}  // namespace

hipError_t hip_host::fail(hipError_t error, std::string_view cause) {
    latest_cause[cause.copy(latest_cause, sizeof latest_cause - 1)] = '\0';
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
#define NAME(name) \
    case name: return #name;
    switch (error) { WAVEBLAS_HIP_ERRORS(NAME) }
#undef NAME
    return "hipErrorUnknown";
}

const char* hipGetErrorString(hipError_t error) {
    return error != hipSuccess && error == latest ? latest_cause : hipGetErrorName(error);
}
