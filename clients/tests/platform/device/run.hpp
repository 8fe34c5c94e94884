#pragma once

#include <string>

#include "runtime/launch.hpp"

namespace waveblas::device_tests {

/// Runs a kernel to its end. Returns why it failed, or "".
template <class... Args>
std::string run(void (*kernel)(Args...), Grid grid, std::type_identity_t<Args>... args) {
    hipLaunchKernelGGL(kernel, dim3(grid.blocks), dim3(grid.threads), grid.shared_bytes, nullptr,
                       args...);
    hipError_t error = hipGetLastError();
    if (error == hipSuccess) error = hipDeviceSynchronize();
    return error == hipSuccess ? "" : hipGetErrorString(error);
}

}  // namespace waveblas::device_tests
