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

using Values = std::vector<Value>;

/// `count` numbers from `first` on, `step` apart.
Values rising(std::int64_t count, double first = 0, double step = 1);

/// Ends where its allocation does, so that a sanitizer sees a read past the last element.
class Array {
public:
    Array(waveblas_type type, const Values& values);
    static Array from_bits(waveblas_type type, const std::vector<Element>& elements);

    [[nodiscard]] waveblas_type type() const { return format_.type; }
    [[nodiscard]] std::int64_t size() const { return size_; }
    [[nodiscard]] const void* at(std::int64_t index) const {
        return buffer_.data() + index * format_.bytes();
    }
    [[nodiscard]] const void* data() const { return at(0); }

    /// Implicit, so that a whole array can be passed to the C API.
    operator waveblas_vector() const { return part(0, size_); }
    [[nodiscard]] waveblas_vector part(std::int64_t first, std::int64_t size,
                                       std::int64_t increment = 1) const;
    /// Column-major, without padding.
    [[nodiscard]] waveblas_matrix matrix(std::int64_t rows, std::int64_t cols) const {
        return block(0, rows, cols, rows);
    }
    [[nodiscard]] waveblas_matrix block(std::int64_t first, std::int64_t rows, std::int64_t cols,
                                        std::int64_t ld) const;
    [[nodiscard]] waveblas_scalar scalar() const { return waveblas_device_scalar(type(), data()); }
    [[nodiscard]] waveblas_result result() const {
        return waveblas_device_result(type(), buffer_.data());
    }

    void assign(const Values& values) const;

    /// These wait for the device.
    [[nodiscard]] std::vector<Element> bits() const;
    [[nodiscard]] Values values() const;

    /// Whether it holds exactly these values, signs of zero included. Any NaN matches any other.
    [[nodiscard]] testing::AssertionResult holds(const Values& expected) const;

protected:
    /// Leaves the elements unset.
    Array(const Format& format, std::int64_t size)
        : format_(format), size_(size), buffer_(size * format.bytes()) {}

    Format format_;
    std::int64_t size_;
    DeviceBuffer buffer_;

private:
    void write(const std::vector<Element>& elements) const;
};

/// These have an entry for each of the `values`, and take their types from the arrays. `major` is
/// the offsets or, in COO, the row indices.
waveblas_sparse_vector sparse_view(std::int64_t size, const Array& indices, const Array& values,
                                   int base = 0);
waveblas_sparse_matrix sparse_view(waveblas_format format, std::int64_t rows, std::int64_t cols,
                                   const Array& major, const Array& minor, const Array& values,
                                   int base = 0);

/// What a conversion gets in place of the counts of entries by row.
inline const waveblas_vector no_counts = waveblas_dense_vector(WAVEBLAS_I32, nullptr, 0, 1);

/// A sparse matrix that is spelled out.
struct SparseArrays {
    SparseArrays(waveblas_format format, waveblas_type type, std::int64_t rows, std::int64_t cols,
                 const Values& majors, const Values& minors, const Values& entries, int base = 0,
                 waveblas_type index_type = WAVEBLAS_I32)
        : major(index_type, majors),
          minor(index_type, minors),
          values(type, entries),
          view(sparse_view(format, rows, cols, major, minor, values, base)) {}

    operator waveblas_sparse_matrix() const { return view; }

    Array major, minor, values;
    waveblas_sparse_matrix view;
};

}  // namespace waveblas::clients
