// The host has no cache to split with shared memory. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

namespace waveblas::platform {

template <class... Args>
hipError_t prefer_cache(void (* /*kernel*/)(Args...), int /*blocks*/, size_t /*shared_bytes*/) {
    return hipSuccess;
}

}  // namespace waveblas::platform
