// What the tests of both drop-in libraries share.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/array.hpp"
#include "tests/support/scoped_variable.hpp"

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

/// A made-up address, for calls that return before they use it.
inline Pointer at(std::uintptr_t address) {
    return reinterpret_cast<const void*>(address);
}

/// Stands for a device array. A call that got past its checks and quick returns would fault on it.
inline Pointer untouchable(std::uintptr_t page = 1) {
    return at(page << 12);
}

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

/// What `work` logs with a new handle, leaving out the handle's own creation and destruction.
template <class Handle, class Work>
std::string log_of(const char* variable, const char* layers, Work work, bool device_scalars) {
    const ScopedVariable layer(variable, layers);
    std::optional<Handle> h;
    stderr_of([&] { h.emplace(device_scalars); });
    std::string text = stderr_of([&] { work(*h); });
    stderr_of([&] { h.reset(); });
    return text;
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
