#include <algorithm>
#include <cstdint>

#include "fixture.hpp"

namespace {

using Allocation = HipTest;
using Copy = HipTest;
using Fill = HipTest;
using Refusal = HipTest;

constexpr int ascending[] = {1, 2, 3, 4, 5, 6, 7, 8};
constexpr size_t word = sizeof(int);

TEST_F(Allocation, DeviceMemoryIsAlignedAndKnown) {
    EXPECT_EQ(reinterpret_cast<uintptr_t>(words) % 256, 0U);
    const hipPointerAttribute_t attributes = attributes_of(words + 3);
    EXPECT_EQ(attributes.type, hipMemoryTypeDevice);
    EXPECT_EQ(attributes.device, 0);
    EXPECT_EQ(attributes.devicePointer, words + 3);
    EXPECT_EQ(attributes.hostPointer, nullptr);
    EXPECT_EQ(attributes_of(ascending).type, hipMemoryTypeUnregistered);
}

TEST_F(Allocation, OfNothingIsNull) {
    const float* memory = nullptr;
    ASSERT_OK(hipMalloc(&memory, 0));
    EXPECT_EQ(memory, nullptr);
    EXPECT_OK(hipFree(nullptr));
    EXPECT_OK(hipHostFree(nullptr));
}

TEST_F(Allocation, CountsAgainstTheAvailableMemory) {
    constexpr size_t large = size_t{64} << 20;
    size_t before = 0, after = 0, total = 0;
    void* memory = nullptr;
    ASSERT_OK(hipMemGetInfo(&before, &total));
    ASSERT_OK(hipMalloc(&memory, large));
    ASSERT_OK(hipMemGetInfo(&after, &total));
    EXPECT_LE(before, total);
    EXPECT_LE(after + large, before);
    EXPECT_OK(hipFree(memory));
}

TEST_F(Allocation, PitchedRowsAreAlignedAndWhole) {
    char* rows = nullptr;
    size_t pitch = 0;
    ASSERT_OK(hipMallocPitch(&rows, &pitch, 300, 5));
    EXPECT_GE(pitch, 300U);
    EXPECT_EQ(pitch % 256, 0U);
    EXPECT_OK(hipMemset2D(rows, pitch, 1, 300, 5));
    EXPECT_OK(hipFree(rows));
}

TEST_F(Allocation, InStreamOrder) {
    int* memory = nullptr;
    ASSERT_OK(hipMallocAsync(&memory, bytes, stream));
    ASSERT_OK(hipMemsetD32Async(memory, 7, count, stream));
    ASSERT_OK(hipMemcpyDtoDAsync(words, memory, bytes, stream));
    ASSERT_OK(hipFreeAsync(memory, stream));
    EXPECT_EQ(contents(), Words(count, 7));
}

TEST_F(Allocation, PinnedMemoryIsVisibleToBothSides) {
    int* pinned = nullptr;
    void* on_device = nullptr;
    ASSERT_OK(hipHostMalloc(&pinned, bytes, hipHostMallocMapped | hipHostMallocNonCoherent));
    EXPECT_EQ(attributes_of(pinned).type, hipMemoryTypeHost);
    ASSERT_OK(hipHostGetDevicePointer(&on_device, pinned, 0));
    ASSERT_OK(hipMemsetD32(on_device, 9, count));
    EXPECT_EQ(Words(pinned, pinned + count), Words(count, 9));
    EXPECT_OK(hipHostFree(pinned));
}

TEST_F(Allocation, PinnedMemoryHasOlderNames) {
    void *first = nullptr, *second = nullptr;
    ASSERT_OK(hipMallocHost(&first, bytes));
    ASSERT_OK(hipHostAlloc(&second, bytes, hipHostMallocPortable));
    for (void* memory : {first, second}) {
        EXPECT_EQ(attributes_of(memory).type, hipMemoryTypeHost);
        EXPECT_OK(hipFreeHost(memory));
    }
}

TEST_F(Allocation, RegisteredMemoryIsPinnedUntilUnregistered) {
    Words own(4096);
    ASSERT_OK(hipHostRegister(own.data(), own.size() * word, hipHostRegisterDefault));
    EXPECT_EQ(attributes_of(&own[5]).type, hipMemoryTypeHost);
    ASSERT_OK(hipHostUnregister(own.data()));
    EXPECT_EQ(attributes_of(&own[5]).type, hipMemoryTypeUnregistered);
}

TEST_F(Allocation, ManagedMemoryMovesBothWays) {
    int* managed = nullptr;
    ASSERT_OK(hipMallocManaged(&managed, bytes));
    EXPECT_EQ(attributes_of(managed).type, hipMemoryTypeManaged);
    EXPECT_EQ(attributes_of(managed).isManaged, 1);
    std::copy_n(ascending, count, managed);
    EXPECT_OK(hipMemAdvise(managed, bytes, hipMemAdviseSetPreferredLocation, 0));
    EXPECT_OK(hipMemPrefetchAsync(managed, bytes, 0, stream));
    EXPECT_OK(hipMemsetAsync(managed, 0, 6 * word, stream));
    EXPECT_OK(hipMemPrefetchAsync(managed, bytes, hipCpuDeviceId, stream));
    ASSERT_OK(hipStreamSynchronize(stream));
    EXPECT_EQ(Words(managed, managed + count), (Words{0, 0, 0, 0, 0, 0, 7, 8}));
    EXPECT_OK(hipFree(managed));
}

TEST_F(Copy, InEachDirectionByName) {
    Words back(count);
    ASSERT_OK(hipMemcpyHtoD(words, ascending, 3 * word));
    ASSERT_OK(hipMemcpyDtoD(words + 4, words, 3 * word));
    ASSERT_OK(hipMemcpyDtoH(back.data(), words, bytes));
    EXPECT_EQ(back, (Words{1, 2, 3, 0, 1, 2, 3, 0}));
}

TEST_F(Copy, InEachDirectionOnAStream) {
    Words back(count);
    ASSERT_OK(hipMemcpyHtoDAsync(words, ascending, 3 * word, stream));
    ASSERT_OK(hipMemcpyAsync(words + 5, words, 3 * word, hipMemcpyDefault, stream));
    ASSERT_OK(hipMemcpyDtoHAsync(back.data(), words, bytes, stream));
    ASSERT_OK(hipStreamSynchronize(stream));
    EXPECT_EQ(back, (Words{1, 2, 3, 0, 0, 1, 2, 3}));
}

TEST_F(Copy, RowsLeaveTheirGapsAlone) {
    ASSERT_OK(hipMemcpy2DAsync(words, 3 * word, ascending, 2 * word, 2 * word, 3,
                               hipMemcpyHostToDevice, stream));
    EXPECT_EQ(contents(), (Words{1, 2, 0, 3, 4, 0, 5, 6}));
    Words back(5, -1);
    ASSERT_OK(
        hipMemcpy2D(back.data(), 2 * word, words + 1, 3 * word, word, 3, hipMemcpyDeviceToHost));
    EXPECT_EQ(back, (Words{2, -1, 4, -1, 6}));
}

TEST_F(Copy, OfNothingNeedsNoMemory) {
    EXPECT_OK(hipMemcpy(nullptr, nullptr, 0, hipMemcpyHostToDevice));
    EXPECT_OK(hipMemset(nullptr, 0, 0));
}

TEST_F(Copy, BetweenNamedDevices) {
    ASSERT_OK(hipMemcpyHtoD(words, ascending, 2 * word));
    ASSERT_OK(hipMemcpyPeer(words + 2, 0, words, 0, 2 * word));
    ASSERT_OK(hipDeviceSynchronize());
    ASSERT_OK(hipMemcpyPeerAsync(words + 5, 0, words + 1, 0, 3 * word, stream));
    EXPECT_EQ(contents(), (Words{1, 2, 1, 2, 0, 2, 1, 2}));
    EXPECT_EQ(hipMemcpyPeer(words + 2, 1000, words, 0, word), hipErrorInvalidDevice);
}

TEST_F(Fill, CountsWordsOfItsWidth) {
    ASSERT_OK(hipMemsetD8(words, 0x11, 4));
    ASSERT_OK(hipMemsetD16(words + 2, 0x2233, 3));
    ASSERT_OK(hipMemsetD32(words + 5, 0x44556677, 2));
    EXPECT_EQ(contents(), (Words{0x11111111, 0, 0x22332233, 0x2233, 0, 0x44556677, 0x44556677, 0}));
}

TEST_F(Fill, OnAStream) {
    ASSERT_OK(hipMemsetD32Async(words, 5, count, stream));
    ASSERT_OK(hipMemsetD16Async(words + 1, 0x0102, 2, stream));
    ASSERT_OK(hipMemsetD8Async(words + 2, 0xff, 4, stream));
    ASSERT_OK(hipMemset2DAsync(words + 3, 2 * word, 0, word, 3, stream));
    EXPECT_EQ(contents(), (Words{5, 0x01020102, -1, 0, 5, 0, 5, 0}));
}

TEST_F(Refusal, OfTooMuchMemory) {
    void* memory = nullptr;
    EXPECT_EQ(hipMalloc(&memory, size_t{1} << 50), hipErrorOutOfMemory);
}

TEST_F(Refusal, OfBadFrees) {
    int local = 0;
    void* memory = nullptr;
    EXPECT_EQ(hipFree(&local), hipErrorInvalidValue);
    EXPECT_EQ(hipFree(words + 1), hipErrorInvalidValue);
    EXPECT_EQ(hipHostFree(words), hipErrorInvalidValue);
    ASSERT_OK(hipMalloc(&memory, bytes));
    ASSERT_OK(hipFree(memory));
    EXPECT_EQ(hipFree(memory), hipErrorInvalidValue);
}

TEST_F(Refusal, OfBadCopies) {
    EXPECT_EQ(hipMemcpy2D(words, word, ascending, 2 * word, 2 * word, 2, hipMemcpyHostToDevice),
              hipErrorInvalidPitchValue);
    EXPECT_EQ(hipMemcpy(words, ascending, bytes, static_cast<hipMemcpyKind>(7)),
              hipErrorInvalidMemcpyDirection);
    EXPECT_EQ(hipMemcpy(nullptr, ascending, bytes, hipMemcpyHostToDevice), hipErrorInvalidValue);
    EXPECT_EQ(contents(), Words(count, 0));
}

TEST_F(Refusal, ToRegisterTwice) {
    Words own(4096);
    ASSERT_OK(hipHostRegister(own.data(), own.size() * word, hipHostRegisterDefault));
    EXPECT_EQ(hipHostRegister(own.data(), word, hipHostRegisterDefault),
              hipErrorHostMemoryAlreadyRegistered);
    ASSERT_OK(hipHostUnregister(own.data()));
    EXPECT_NE(hipHostUnregister(own.data()), hipSuccess);
}

}  // namespace
