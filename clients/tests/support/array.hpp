// A short device array, for tests that spell out their inputs and results.
#pragma once

#include <gtest/gtest.h>
#include <waveblas/waveblas.h>

#include <cstdint>
#include <limits>
#include <vector>

#include "harness/format.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double inf = std::numeric_limits<double>::infinity();

/// Ends where its allocation does, so that a sanitizer sees a read past the last element.
class Array {
public:
    Array(waveblas_type type, const std::vector<Value>& values);
    static Array from_bits(waveblas_type type, const std::vector<Element>& elements);

    [[nodiscard]] const void* at(std::int64_t index) const;
    [[nodiscard]] const void* data() const { return at(0); }
    [[nodiscard]] waveblas_vector vector() const;
    /// Column-major, without padding.
    [[nodiscard]] waveblas_matrix matrix(std::int64_t rows, std::int64_t cols) const;
    [[nodiscard]] waveblas_scalar scalar() const;
    [[nodiscard]] waveblas_result result() const;

    void assign(const std::vector<Value>& values) const;

    /// Waits for the device.
    [[nodiscard]] std::vector<Element> bits() const;

    /// Whether it holds exactly these values, signs of zero included. Any NaN matches any other.
    [[nodiscard]] testing::AssertionResult holds(const std::vector<Value>& expected) const;

private:
    void write(const std::vector<Element>& elements) const;

    Format format_;
    std::int64_t size_;
    DeviceBuffer buffer_;
};

}  // namespace waveblas::clients
