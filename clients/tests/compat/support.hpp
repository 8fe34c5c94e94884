// What the tests of both drop-in libraries share.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "tests/support/array.hpp"

namespace waveblas::clients {

using Values = std::vector<Value>;

/// Padding, which must keep its value.
inline constexpr double pad = 99;

/// Converts to whichever pointer a parameter is, so that one call serves every precision.
class Pointer {
public:
    Pointer(const void* address) : address_(const_cast<void*>(address)) {}
    Pointer(std::nullptr_t) {}
    Pointer(const Array& array) : Pointer(array.data()) {}

    template <class T>
    operator T*() const {
        return static_cast<T*>(address_);
    }

private:
    void* address_ = nullptr;
};

/// The same value in host memory and in device memory.
class Scalar {
public:
    Scalar(waveblas_type type, Value value);

    [[nodiscard]] Pointer in(bool device) const { return device ? device_.data() : host_.data(); }

private:
    std::vector<std::byte> host_;
    Array device_;
};

/// The device array that a `_batched` routine takes: members of `array` that start at `offsets`.
class Members {
public:
    Members(const Array& array, const std::vector<std::int64_t>& offsets);

    [[nodiscard]] Pointer data() const { return buffer_.data(); }

private:
    DeviceBuffer buffer_;
};

/// Skips the test if there is no device.
class CompatTest : public testing::Test {
protected:
    void SetUp() override;
};

/// An address as the logs spell it.
std::string hex(const void* address);

/// What `work` writes to stderr.
template <class Work>
std::string stderr_of(Work work) {
    testing::internal::CaptureStderr();
    work();
    return testing::internal::GetCapturedStderr();
}

/// A file in the working directory that is named after the running test, and is removed with it.
class TestFile {
public:
    explicit TestFile(const std::string& extension);
    TestFile(const TestFile&) = delete;
    TestFile& operator=(const TestFile&) = delete;
    ~TestFile();

    [[nodiscard]] const char* path() const { return path_.c_str(); }
    [[nodiscard]] std::string text() const;

private:
    std::string path_;
};

}  // namespace waveblas::clients
