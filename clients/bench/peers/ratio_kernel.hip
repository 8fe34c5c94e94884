#include <hip/hip_runtime.h>

#include "bench/peers/ratio_kernel.hpp"

namespace waveblas::clients {
namespace {

__global__ void divide(const double* value, const double* divisor, double* ratios) {
    const double ratio = *value / *divisor;
    ratios[0] = ratio;
    ratios[1] = -ratio;
}

}  // namespace

void launch_ratio(const double* value, const double* divisor, double* ratios) {
    hipLaunchKernelGGL(divide, dim3(1), dim3(1), 0, nullptr, value, divisor, ratios);
}

}  // namespace waveblas::clients
