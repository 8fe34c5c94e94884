// What the library's CPU code needs from NVIDIA beyond portable HIP. Each target has a header of
// this name.
#pragma once

#include <hip/hip_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

namespace waveblas::platform {

/// Opens a named range in the profiler.
inline void push_range(const char* name) {
    nvtxRangePushA(name);
}
inline void pop_range() {
    nvtxRangePop();
}

/// Without machine code for the GPU, the driver translates the library's PTX, if it can.
constexpr bool is_translation_failure(hipError_t error) {
    return error == cudaErrorInvalidPtx || error == cudaErrorUnsupportedPtxVersion ||
           error == cudaErrorJitCompilerNotFound || error == cudaErrorJitCompilationDisabled;
}

}  // namespace waveblas::platform
