#include <hip/hip_runtime.h>

#include "bench/device.hpp"

namespace waveblas::clients {
namespace {

__global__ void do_nothing() {}

}  // namespace

void launch_empty_kernel() {
    hipLaunchKernelGGL(do_nothing, dim3(1), dim3(1), 0, nullptr);
}

}  // namespace waveblas::clients
