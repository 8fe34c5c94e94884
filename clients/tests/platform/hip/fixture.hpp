// The fixture of the tests of the HIP layer.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <vector>

#define ASSERT_OK(call) ASSERT_STREQ(hipGetErrorName(call), "hipSuccess")
#define EXPECT_OK(call) EXPECT_STREQ(hipGetErrorName(call), "hipSuccess")

/// Skips the test if there is no device, and otherwise gives it a stream and some device memory.
class HipTest : public testing::Test {
protected:
    using Words = std::vector<int>;
    static constexpr size_t count = 8;
    static constexpr size_t bytes = count * sizeof(int);

    void SetUp() override {
        int devices = 0;
        if (hipGetDeviceCount(&devices) != hipSuccess) GTEST_SKIP() << "there is no device";
        hipGetLastError();
        ASSERT_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
        ASSERT_OK(hipMalloc(&words, bytes));
        ASSERT_OK(hipMemset(words, 0, bytes));
        ASSERT_OK(hipDeviceSynchronize());
    }

    void TearDown() override {
        if (stream == nullptr) return;
        EXPECT_OK(hipFree(words));
        EXPECT_OK(hipStreamDestroy(stream));
    }

    /// The contents of `words`, once `stream` is done.
    [[nodiscard]] Words contents() const {
        Words copy(count);
        EXPECT_OK(hipMemcpyWithStream(copy.data(), words, bytes, hipMemcpyDeviceToHost, stream));
        return copy;
    }

    static hipPointerAttribute_t attributes_of(const void* memory) {
        hipPointerAttribute_t attributes{};
        EXPECT_OK(hipPointerGetAttributes(&attributes, memory));
        return attributes;
    }

    hipStream_t stream = nullptr;
    int* words = nullptr;  ///< `count` of them, zero at first.
};
