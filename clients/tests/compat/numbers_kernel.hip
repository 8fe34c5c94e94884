#include <hip/hip_runtime.h>

#include "tests/compat/numbers_kernel.hpp"

namespace waveblas::clients {
namespace {

__global__ void arithmetic_kernel(Numbers* numbers) {
    auto& [c, z, b, h] = *numbers;
    c = std::conj(c) * c / rocblas_float_complex(0, 1) + std::abs(c);
    z = std::fma(z, z, 2.0 * z);
    if (!std::isnan(b)) b = b * b + rocblas_bfloat16(0.5F);
    h += h * h;
}

}  // namespace

void launch_arithmetic(Numbers* numbers) {
    hipLaunchKernelGGL(arithmetic_kernel, dim3(1), dim3(1), 0, nullptr, numbers);
}

}  // namespace waveblas::clients
