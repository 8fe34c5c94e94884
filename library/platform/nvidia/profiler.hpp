// Named ranges in the vendor's profiler: NVTX. Each target has a header of this name.
#pragma once

#include <nvtx3/nvToolsExt.h>

namespace waveblas::platform {

inline void push_range(const char* name) {
    nvtxRangePushA(name);
}
inline void pop_range() {
    nvtxRangePop();
}

}  // namespace waveblas::platform
