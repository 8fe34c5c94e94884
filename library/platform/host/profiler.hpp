// The CPU has no vendor's profiler to mark ranges in. Each target has a header of this name.
#pragma once

namespace waveblas::platform {

inline void push_range(const char* /*name*/) {}
inline void pop_range() {}

}  // namespace waveblas::platform
