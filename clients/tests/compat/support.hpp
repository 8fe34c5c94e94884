// What the tests of both drop-in libraries share. They are compiled in a few units, so a file keeps
// its names in a namespace of its own.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "call_tables/pointer.hpp"
#include "tests/support/array.hpp"
#include "tests/support/common.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients {

/// Padding, which must keep its value.
inline constexpr double pad = 99;

/// An Array that is passed as a pointer to any type.
struct Buffer : Array {
    using Array::Array;

    template <class T>
    operator T*() const {
        return Pointer(data());
    }
    Pointer operator+(std::int64_t index) const { return at(index); }
};

/// Whether a call of either library succeeded, and left `expected` in `output`.
template <class Status>
testing::AssertionResult gives(Status status, const Array& output, const Values& expected) {
    if (status == Status{}) return output.holds(expected);
    return testing::AssertionFailure() << testing::PrintToString(status);
}

/// Expects that, and then fills `output` with `fill`, so that the next call starts afresh.
template <class Status>
void expect_output(Status status, const Array& output, const Values& expected, Value fill = nan) {
    EXPECT_TRUE(gives(status, output, expected));
    output.assign(Values(expected.size(), fill));
}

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
    Scalar(waveblas_type type, Value value)
        : host_(format_of(type).bytes()), device_(type, {value}) {
        format_of(type).store(host_.data(), 0, format_of(type).encode(value));
    }

    [[nodiscard]] Pointer in(bool device) const { return device ? device_.data() : host_.data(); }

private:
    std::vector<std::byte> host_;
    Array device_;
};

/// The device array that a `_batched` routine takes: members of `array` that start at `offsets`.
class Members {
public:
    Members(const Array& array, const std::vector<std::int64_t>& offsets) {
        std::vector<const void*> members;
        members.reserve(offsets.size());
        for (const std::int64_t offset : offsets) members.push_back(array.at(offset));
        buffer_ = DeviceBuffer(std::as_bytes(std::span(members)));
    }

    [[nodiscard]] Pointer data() const { return buffer_.data(); }

private:
    DeviceBuffer buffer_;
};

/// Owns a handle or a descriptor.
template <class Object, auto destroy>
class Owned {
public:
    template <class Create, class... Arguments>
    explicit Owned(Create create, const Arguments&... arguments) {
        if (create(&object_, arguments...) != 0) throw std::runtime_error("creation failed");
    }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { static_cast<void>(destroy(object_)); }

    operator Object() const { return object_; }
    [[nodiscard]] const void* data() const { return object_; }

private:
    Object object_ = nullptr;
};

/// Expects `status` from each function when all its arguments are null or zero.
template <class Status, class... Functions>
void expect_from_nulls(Status status, Functions... functions) {
    const auto call = []<class... Parameters>(Status (*function)(Parameters...)) {
        return function(Parameters{}...);
    };
    EXPECT_EQ(std::vector{call(functions)...}, std::vector(sizeof...(functions), status));
}

/// An address as the logs spell it.
inline std::string hex(const void* address) {
    return (std::ostringstream() << "0x" << std::hex << reinterpret_cast<std::uintptr_t>(address))
        .str();
}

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
    explicit TestFile(const std::string& extension) {
        const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
        path_ = std::string(test.test_suite_name()) + "." + test.name() + extension;
    }
    TestFile(const TestFile&) = delete;
    TestFile& operator=(const TestFile&) = delete;
    ~TestFile() { std::remove(path()); }

    [[nodiscard]] const char* path() const { return path_.c_str(); }
    [[nodiscard]] std::string text() const {
        std::ifstream file(path_);
        return file ? (std::ostringstream() << file.rdbuf()).str() : "no such file";
    }

private:
    std::string path_;
};

}  // namespace waveblas::clients
