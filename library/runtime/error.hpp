// Inside the library a failure is an exception. The C boundary turns it into a status.
#pragma once

#include <hip/hip_runtime_api.h>
#include <waveblas/waveblas.h>

#include <stdexcept>
#include <string>
#include <type_traits>

namespace waveblas {

struct Error : std::runtime_error {
    Error(waveblas_status code, const std::string& cause) : runtime_error(cause), status(code) {}
    waveblas_status status;
};

/// Joins texts and integers.
template <class... Parts>
std::string join(const Parts&... parts) {
    std::string text;
    const auto append = [&]<class Part>(const Part& part) {
        if constexpr (std::is_integral_v<Part>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(waveblas_status status, const Parts&... cause) {
    throw Error(status, join(cause...));
}

[[noreturn]] void fail_hip(hipError_t error, const char* action);

/// Tests what a HIP call returned. hipGetLastError is never consulted: it may hold the caller's.
inline void check_hip(hipError_t result, const char* action) {
    if (result != hipSuccess) fail_hip(result, action);
}

/// Runs a HIP call, and returns false if it gave the `expected` error. That one is ours to handle,
/// so the caller does not find it pending.
template <class Call>
bool succeeds_unless(hipError_t expected, Call call, const char* action) {
    const bool had_error = hipPeekAtLastError() != hipSuccess;
    const hipError_t result = call();
    if (result == expected) {
        if (!had_error) static_cast<void>(hipGetLastError());
        return false;
    }
    check_hip(result, action);
    return true;
}

}  // namespace waveblas
