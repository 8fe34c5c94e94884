// Misuse that the host runtime reports, and that CUDA's may crash on or let pass.
#include <cstdint>

#include "fixture.hpp"

namespace {

using HostMisuse = HipTest;

TEST_F(HostMisuse, RangesPastTheEndOfAnAllocation) {
    Words own(2 * count, 1);
    EXPECT_EQ(hipMemcpy(words, own.data(), bytes + 1, hipMemcpyHostToDevice), hipErrorInvalidValue);
    EXPECT_STREQ(hipGetErrorString(hipGetLastError()),
                 "the range runs past the end of its allocation");
    EXPECT_EQ(hipMemcpyDtoH(own.data(), words + 1, bytes), hipErrorInvalidValue);
    EXPECT_EQ(hipMemsetD32(words, 1, count + 1), hipErrorInvalidValue);
    EXPECT_EQ(hipMemset2D(words, bytes / 2, 1, 1, 3), hipErrorInvalidValue);
    EXPECT_EQ(hipMemset2D(words, SIZE_MAX / 2 + 1, 1, 1, 3), hipErrorInvalidValue);
    EXPECT_EQ(contents(), Words(count, 0));
}

TEST_F(HostMisuse, BadPitchesAndAlignment) {
    void* memory = nullptr;
    size_t pitch = 0;
    EXPECT_EQ(hipMemset2D(words, 1, 0, 2, 2), hipErrorInvalidValue);
    EXPECT_EQ(hipMemsetD32(reinterpret_cast<char*>(words) + 2, 1, 1), hipErrorInvalidValue);
    EXPECT_EQ(hipMallocPitch(&memory, &pitch, SIZE_MAX, 2), hipErrorOutOfMemory);
    EXPECT_EQ(hipMallocPitch(&memory, &pitch, 1, SIZE_MAX / 256 + 2), hipErrorOutOfMemory);
}

TEST_F(HostMisuse, MemoryOfTheWrongKind) {
    void *pinned = nullptr, *on_device = nullptr;
    ASSERT_OK(hipHostMalloc(&pinned, bytes));
    EXPECT_EQ(hipFree(pinned), hipErrorInvalidValue);
    EXPECT_EQ(hipHostUnregister(pinned), hipErrorHostMemoryNotRegistered);
    EXPECT_EQ(hipMemPrefetchAsync(words, bytes, 0), hipErrorInvalidValue);
    EXPECT_EQ(hipHostGetDevicePointer(&on_device, words, 0), hipErrorInvalidValue);
    EXPECT_OK(hipHostFree(pinned));
}

TEST_F(HostMisuse, DestroyedHandles) {
    hipStream_t dead_stream = nullptr;
    hipEvent_t dead_event = nullptr;
    ASSERT_OK(hipStreamCreate(&dead_stream));
    ASSERT_OK(hipEventCreate(&dead_event));
    ASSERT_OK(hipStreamDestroy(dead_stream));
    ASSERT_OK(hipEventDestroy(dead_event));
    EXPECT_EQ(hipStreamDestroy(dead_stream), hipErrorInvalidHandle);
    EXPECT_EQ(hipStreamQuery(dead_stream), hipErrorInvalidHandle);
    EXPECT_EQ(hipMemsetAsync(words, 1, bytes, dead_stream), hipErrorInvalidHandle);
    EXPECT_EQ(hipEventDestroy(dead_event), hipErrorInvalidHandle);
    EXPECT_EQ(hipEventRecord(dead_event, stream), hipErrorInvalidHandle);
    EXPECT_EQ(hipStreamWaitEvent(stream, dead_event), hipErrorInvalidHandle);
    EXPECT_EQ(hipStreamDestroy(nullptr), hipErrorInvalidHandle);
    EXPECT_EQ(hipGraphLaunch(nullptr, stream), hipErrorInvalidHandle);
    EXPECT_EQ(contents(), Words(count, 0));
}

TEST_F(HostMisuse, NullOutputsAndUnknownFlags) {
    void* memory = nullptr;
    hipStream_t made = nullptr;
    EXPECT_EQ(hipMalloc(nullptr, bytes), hipErrorInvalidValue);
    EXPECT_EQ(hipGetDeviceCount(nullptr), hipErrorInvalidValue);
    EXPECT_EQ(hipDeviceGetName(nullptr, 8, 0), hipErrorInvalidValue);
    EXPECT_EQ(hipEventCreate(nullptr), hipErrorInvalidValue);
    EXPECT_EQ(hipStreamCreateWithFlags(&made, 0x10), hipErrorInvalidValue);
    EXPECT_EQ(hipHostMalloc(&memory, bytes, 0x100), hipErrorInvalidValue);
    EXPECT_EQ(hipMallocManaged(&memory, bytes, 0), hipErrorInvalidValue);
}

TEST_F(HostMisuse, FreshMemoryIsPoisoned) {
    ASSERT_OK(hipFree(words));
    ASSERT_OK(hipMalloc(&words, bytes));
    EXPECT_EQ(contents(), Words(count, -1));
}

}  // namespace
