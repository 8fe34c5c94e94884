// A program's own kernel. On nvidia this also shows that nvcc accepts every header.
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "fixture.hpp"

namespace {

using Kernel = HipTest;

/// Stores, for each thread, the real part of (index + i) * (scale + 2i).
template <class T, int scale>
__global__ void label_threads(T* labels) {
    const unsigned index = hipBlockIdx_x * hipBlockDim_x + threadIdx.x;
    const float real = hipCrealf(hipCmulf(hipFloatComplex(index, 1), hipFloatComplex(scale, 2)));
    labels[index] = static_cast<T>(__half2float(__float2half(real)));
}

TEST_F(Kernel, RunsOnEveryThreadOfItsGrid) {
    hipLaunchKernelGGL(HIP_KERNEL_NAME(label_threads<int, 10>), dim3(2), dim3(4), 0, stream, words);
    ASSERT_OK(hipGetLastError());
    EXPECT_EQ(contents(), (Words{-2, 8, 18, 28, 38, 48, 58, 68}));
}

}  // namespace
