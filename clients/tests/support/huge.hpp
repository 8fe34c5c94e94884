// Arrays too long for 32 bits. They are filled and checked by repeating a short period, so that a
// test costs little more than copying its output to the host once.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/array.hpp"

namespace waveblas::clients {

inline constexpr std::int64_t two_to_30 = std::int64_t{1} << 30;
inline constexpr std::int64_t two_to_31 = std::int64_t{1} << 31;
inline constexpr std::int64_t two_to_32 = std::int64_t{1} << 32;

using Exceptions = std::map<std::int64_t, Value>;

class HugeArray : public Array {
public:
    /// Starts as `period` over and over or, without one, unset.
    HugeArray(waveblas_type type, std::int64_t size, const Values& period = {})
        : Array(format_of(type), size) {
        if (!period.empty()) fill(period);
    }

    void fill(const Values& period) const {
        const auto start = repeat(period, 1);
        buffer_.write(start);
        for (std::int64_t filled = std::ssize(start); filled < buffer_.size(); filled *= 2) {
            const std::int64_t bytes = std::min(filled, buffer_.size() - filled);
            check_hip(hipMemcpy(buffer_.data() + filled, data(), bytes, hipMemcpyDeviceToDevice),
                      "filling an array");
        }
    }

    void set(const Exceptions& values) const {
        for (const auto& [index, value] : values)
            buffer_.write(repeat({value}, 1), index * format_.bytes());
    }

    /// Whether these elements have these values. The rest is not examined.
    [[nodiscard]] testing::AssertionResult has(const Exceptions& values) const {
        check_hip(hipDeviceSynchronize(), "waiting for the device");
        std::vector<std::byte> bytes(format_.bytes());
        for (const auto& [index, value] : values) {
            buffer_.read(bytes, index * format_.bytes());
            if (bytes != repeat({value}, 1)) return failure(index, bytes.data(), value);
        }
        return testing::AssertionSuccess();
    }

    /// Whether it is `period` over and over, apart from the `exceptions`, which this overwrites.
    [[nodiscard]] testing::AssertionResult repeats(const Values& period,
                                                   const Exceptions& exceptions = {}) const {
        if (auto result = has(exceptions); !result) return result;
        for (const auto& [index, value] : exceptions) set({{index, period[index % period.size()]}});

        const auto expected = repeat(period, (8 << 20) / std::ssize(period) / format_.bytes());
        std::vector<std::byte> actual(expected.size());
        for (std::int64_t offset = 0; offset < buffer_.size(); offset += std::ssize(expected)) {
            actual.resize(std::min(std::ssize(expected), buffer_.size() - offset));
            buffer_.read(actual, offset);
            if (std::memcmp(actual.data(), expected.data(), actual.size()) == 0) continue;
            const auto wrong =
                (std::ranges::mismatch(actual, expected).in1 - actual.begin()) / format_.bytes();
            return failure(offset / format_.bytes() + wrong, &actual[wrong * format_.bytes()],
                           period[wrong % period.size()]);
        }
        return testing::AssertionSuccess();
    }

private:
    [[nodiscard]] std::vector<std::byte> repeat(const Values& period, std::int64_t times) const {
        const std::int64_t length = std::ssize(period) * format_.bytes();
        std::vector<std::byte> bytes(length * times);
        for (std::int64_t i = 0; i < std::ssize(period); ++i)
            format_.store(bytes.data(), i, format_.encode(period[i]));
        for (std::int64_t i = 1; i < times; ++i)
            std::memcpy(&bytes[i * length], bytes.data(), length);
        return bytes;
    }

    [[nodiscard]] testing::AssertionResult failure(std::int64_t index, const std::byte* element,
                                                   Value expected) const {
        return testing::AssertionFailure()
               << "element " << index << " is " << format_.describe(format_.load(element, 0))
               << ", expected " << expected;
    }
};

/// Why a test that needs this much device memory cannot run, or "" if it can.
inline std::string shortage(std::size_t gibibytes) {
    if (std::string_view(waveblas_backend()) == "host") return "needs a GPU";
    std::size_t available = 0;
    std::size_t total = 0;
    check_hip(hipMemGetInfo(&available, &total), "asking for free memory");
    if (available >> 30 >= gibibytes) return "";
    return "needs " + std::to_string(gibibytes) + " GiB of device memory, but " +
           std::to_string(available >> 30) + " are free";
}

#define SKIP_WITHOUT_GIBIBYTES(count) \
    if (const std::string reason = shortage(count); !reason.empty()) GTEST_SKIP() << reason

}  // namespace waveblas::clients
