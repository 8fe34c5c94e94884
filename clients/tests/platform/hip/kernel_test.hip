// A program's own kernel. On nvidia this also shows that nvcc accepts every header.
#include <hip/hip_runtime.h>

// These come second, so that they meet the macros of the kernel language.
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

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

__global__ void reverse_the_first_lanes(int* lanes, unsigned count) {
    const int mirrored = __shfl(static_cast<int>(threadIdx.x), count - 1 - threadIdx.x % count);
    if (threadIdx.x < count) lanes[threadIdx.x] = mirrored;
}

TEST_F(Kernel, ShufflesWithinAWavefront) {
    hipLaunchKernelGGL(reverse_the_first_lanes, 1, 64, 0, stream, words, count);
    ASSERT_OK(hipGetLastError());
    EXPECT_EQ(contents(), (Words{7, 6, 5, 4, 3, 2, 1, 0}));
}

}  // namespace
