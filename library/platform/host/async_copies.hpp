// NVIDIA's asynchronous copies on the CPU, where they are done at once. Each target has a header of
// this name.
#pragma once

#include <cstdint>
#include <cstring>

namespace waveblas::platform {

constexpr bool has_async_copies = true;

template <int Bytes>
void copy_async(void* to, const void* from, bool is_valid) {
    if ((reinterpret_cast<uintptr_t>(to) | reinterpret_cast<uintptr_t>(from)) % Bytes != 0)
        __builtin_trap();
    std::memset(to, 0, Bytes);
    if (is_valid) std::memcpy(to, from, Bytes);
}

inline void copy_pack_async(bool enabled, bool /*cached*/, void* to, const void* from,
                            bool is_valid) {
    if (enabled) copy_async<16>(to, from, is_valid);
}

inline void commit_copies() {}
inline void await_copies(int /*pending*/) {}

}  // namespace waveblas::platform
