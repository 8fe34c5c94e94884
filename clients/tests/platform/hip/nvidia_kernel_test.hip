// The parts of HIP that only the nvidia target gives to a program's own kernels.
#include <hip/hip_runtime.h>

// These come second, so that they meet our macros. They bring in the CUDA headers that Thrust does.
#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>

#include <array>

#include "fixture.hpp"

#if !defined(__HIP__) || !defined(__HIPCC__) || \
    defined(__HIP_DEVICE_COMPILE__) != defined(__CUDA_ARCH__)
#error "a program would take its CPU branches in a kernel"
#endif

/// As a program that takes pairs for complex numbers would write them.
static double2 operator*(double2 a, double2 b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
static double2 operator+(double2 a, int b) {
    return {a.x + b, a.y};
}

namespace {

using Kernel = HipTest;
using Symbol = HipTest;

__constant__ int factors[2];
__device__ float total;

__global__ void add_factors() {
    unsafeAtomicAdd(&total, static_cast<float>(factors[threadIdx.x % 2]));
}

TEST_F(Symbol, CarriesValuesToAKernelAndBack) {
    const int three = 3, five = 5;
    float sum = 100;
    ASSERT_OK(hipMemcpyToSymbol(HIP_SYMBOL(factors), &three, sizeof three));
    ASSERT_OK(hipMemcpyToSymbol(factors, &five, sizeof five, sizeof three));
    ASSERT_OK(hipDeviceSynchronize());
    ASSERT_OK(hipMemcpyToSymbolAsync(total, &sum, sizeof sum, 0, hipMemcpyHostToDevice, stream));
    add_factors<<<1, 5, 0, stream>>>();
    ASSERT_OK(hipMemcpyFromSymbolAsync(words + 1, factors, sizeof factors, 0,
                                       hipMemcpyDeviceToDevice, stream));
    EXPECT_EQ(contents(), (Words{0, 3, 5, 0, 0, 0, 0, 0}));
    ASSERT_OK(hipMemcpyFromSymbol(&sum, total, sizeof sum));
    EXPECT_EQ(sum, 119);
}

TEST_F(Symbol, HasAnAddressAndASize) {
    void* address = nullptr;
    size_t size = 0;
    ASSERT_OK(hipGetSymbolAddress(&address, HIP_SYMBOL(factors)));
    ASSERT_OK(hipGetSymbolSize(&size, HIP_SYMBOL(factors)));
    EXPECT_EQ(attributes_of(address).type, hipMemoryTypeDevice);
    EXPECT_EQ(size, sizeof factors);
}

__host__ __device__ int4 blend(int4 a, int4 b) {
    a += 2 * b - 1;
    a /= 2;
    return -a * b;
}

TEST(Vectors, WorkPartByPart) {
    const int4 whole = blend({1, 3, 5, 7}, {1, 2, 3, -4});
    EXPECT_EQ((std::array{whole.x, whole.y, whole.z, whole.w}), (std::array{-1, -6, -15, -4}));
    const float3 real = 6 / float3{1, 2, 4} + float3{0, 0, 1};
    EXPECT_EQ((std::array{real.x, real.y, real.z}), (std::array{6.F, 3.F, 2.5F}));
}

TEST(Vectors, LeaveAProgramItsOwnOperators) {
    const double2 z{1, 2};
    const double2 result = (z * z + 1.) * 2;
    EXPECT_EQ((std::array{result.x, result.y}), (std::array{-4., 8.}));
}

TEST(Vectors, OfBfloat16HaveTheirConversions) {
    const __hip_bfloat162 pair = __floats2bfloat162_rn(257, 259);
    EXPECT_EQ((std::array{__low2float(pair), __high2float(pair)}), (std::array{256.F, 260.F}));
}

__global__ void blend_halves(int4* halves) {
    halves[0] = blend({1, 3, 5, 7}, halves[1] + int4{1, 2, 3, -4});
}

TEST_F(Kernel, HasVectorArithmetic) {
    blend_halves<<<1, 1, 0, stream>>>(reinterpret_cast<int4*>(words));
    EXPECT_EQ(contents(), (Words{-1, -6, -15, -4, 0, 0, 0, 0}));
}

__global__ void vote(int* verdicts) {
    const unsigned lane = threadIdx.x;
    const int found[] = {__any(lane == 31), __any(lane == 32), __all(lane < 32), __all(lane < 31),
                         static_cast<int>(__ballot(lane < 3))};
    if (lane > 0) return;
    for (const int verdict : found) *verdicts++ = verdict;
}

TEST_F(Kernel, VotesWithinAWavefront) {
    void* arguments[] = {&words};
    ASSERT_OK(hipLaunchKernel(reinterpret_cast<const void*>(vote), 1, 32, arguments, 0, stream));
    EXPECT_EQ(contents(), (Words{1, 0, 1, 0, 7, 0, 0, 0}));
}

/// Each block leaves its number at the far end of its shared memory, and reads its neighbour's.
__global__ void rotate_blocks(int* numbers, int last_word) {
    HIP_DYNAMIC_SHARED(int, shared)
    const auto grid = cooperative_groups::this_grid();
    numbers[blockIdx.x] = static_cast<int>(blockIdx.x);
    grid.sync();
    shared[last_word] = numbers[(blockIdx.x + 1) % gridDim.x];
    grid.sync();
    numbers[blockIdx.x] = shared[last_word];
}

TEST_F(Kernel, CanTakeMoreSharedMemoryAndWaitForItsGrid) {
    constexpr int shared_bytes = 60 << 10;
    int resident = 0, last_word = shared_bytes / sizeof(int) - 1;
    hipFuncAttributes attributes{};
    ASSERT_OK(hipFuncSetAttribute(rotate_blocks, hipFuncAttributeMaxDynamicSharedMemorySize,
                                  shared_bytes));
    ASSERT_OK(hipFuncGetAttributes(&attributes, rotate_blocks));
    EXPECT_EQ(attributes.maxDynamicSharedSizeBytes, shared_bytes);
    ASSERT_OK(
        hipOccupancyMaxActiveBlocksPerMultiprocessor(&resident, rotate_blocks, 1, shared_bytes));
    ASSERT_GT(resident, 0);

    void* arguments[] = {&words, &last_word};
    ASSERT_OK(hipLaunchCooperativeKernel(rotate_blocks, count, 1, arguments, shared_bytes, stream));
    EXPECT_EQ(contents(), (Words{1, 2, 3, 4, 5, 6, 7, 0}));
}

}  // namespace
