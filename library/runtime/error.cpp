#include "runtime/error.hpp"

#include "vendor.hpp"

namespace waveblas {

void fail_hip(hipError_t error, const char* action) {
    const char* cause = hipGetErrorString(error);
    if (error == hipErrorOutOfMemory) fail(WAVEBLAS_OUT_OF_MEMORY, action, ": ", cause);
    // Which of these a launch gives depends on the vendor and on the runtime's version.
    if (error == hipErrorNoBinaryForGpu || error == hipErrorInvalidImage ||
        error == hipErrorInvalidDeviceFunction || platform::is_translation_failure(error)) {
        fail(WAVEBLAS_WRONG_ARCHITECTURE, action,
             ": this library was not built for the GPU's architecture (", cause, ")");
    }
    fail(WAVEBLAS_RUNTIME_ERROR, action, ": ", cause);
}

}  // namespace waveblas
