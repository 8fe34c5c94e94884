// Named ranges in the vendor's profiler: roctx, if the build found it. Each target has a header of
// this name.
#pragma once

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

}  // namespace waveblas::platform
