#include "core/error.hpp"

namespace waveblas {

void fail_hip(hipError_t error, const char* action) {
    const char* cause = hipGetErrorString(error);
    switch (error) {
        case hipErrorOutOfMemory: fail(WAVEBLAS_OUT_OF_MEMORY, action, ": ", cause);
        // Which of these a launch gives depends on the vendor and on the runtime's version.
        case hipErrorNoBinaryForGpu:
        case hipErrorInvalidImage:
        case hipErrorInvalidDeviceFunction:
            fail(WAVEBLAS_WRONG_ARCHITECTURE, action,
                 ": this library was not built for the GPU's architecture (", cause, ")");
        default: fail(WAVEBLAS_RUNTIME_ERROR, action, ": ", cause);
    }
}

}  // namespace waveblas
