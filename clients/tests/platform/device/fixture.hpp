// The fixture of the tests that launch kernels of their own.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <vector>

#include "kernels.hpp"
#include "tests/support/common.hpp"

namespace waveblas::device_tests {

/// A copy of a vector in device memory.
template <class T>
class DeviceArray {
public:
    explicit DeviceArray(const std::vector<T>& values) : size_(values.size()) {
        EXPECT_EQ(hipMalloc(&data_, bytes()), hipSuccess);
        EXPECT_EQ(hipMemcpy(data_, values.data(), bytes(), hipMemcpyHostToDevice), hipSuccess);
    }
    explicit DeviceArray(size_t size) : DeviceArray(std::vector<T>(size)) {}
    DeviceArray(const DeviceArray&) = delete;
    DeviceArray& operator=(const DeviceArray&) = delete;
    ~DeviceArray() { EXPECT_EQ(hipFree(data_), hipSuccess); }

    [[nodiscard]] T* data() const { return data_; }

    [[nodiscard]] std::vector<T> values() const {
        std::vector<T> copy(size_);
        EXPECT_EQ(hipMemcpy(copy.data(), data_, bytes(), hipMemcpyDeviceToHost), hipSuccess);
        return copy;
    }

private:
    [[nodiscard]] size_t bytes() const { return size_ * sizeof(T); }

    size_t size_;
    T* data_ = nullptr;
};

class KernelTest : public clients::NeedsDevice {
protected:
    void SetUp() override {
        NeedsDevice::SetUp();
        if (IsSkipped()) return;
        ASSERT_EQ(hipGetDeviceProperties(&device, 0), hipSuccess);
    }

    hipDeviceProp_t device{};
};

}  // namespace waveblas::device_tests
