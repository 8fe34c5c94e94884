// What the library's CPU code needs from AMD beyond portable HIP. Each target has a header of this
// name.
#pragma once

#include <hip/hip_runtime_api.h>

#ifdef WAVEBLAS_HAS_ROCTX
#include <roctracer/roctx.h>
#endif

namespace waveblas::platform {

#ifdef WAVEBLAS_HAS_ROCTX
inline void push_range(const char* name) {
    roctxRangePushA(name);
}
inline void pop_range() {
    roctxRangePop();
}
#else
inline void push_range(const char* /*name*/) {}
inline void pop_range() {}
#endif

/// AMD's code is never translated when it is loaded.
constexpr bool is_translation_failure(hipError_t /*error*/) {
    return false;
}

}  // namespace waveblas::platform
