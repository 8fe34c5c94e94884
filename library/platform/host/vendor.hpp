// The CPU has no vendor's runtime or profiler. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime_api.h>

namespace waveblas::platform {

inline void push_range(const char* /*name*/) {}
inline void pop_range() {}

constexpr bool is_translation_failure(hipError_t /*error*/) {
    return false;
}

}  // namespace waveblas::platform
