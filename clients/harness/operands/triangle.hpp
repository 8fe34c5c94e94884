// The part of a matrix that a call reads or writes.
#pragma once

#include <waveblas/waveblas.h>

#include <algorithm>
#include <cstdint>

#include "harness/operands/dense_layout.hpp"

namespace waveblas::clients {

/// Both triangles include the diagonal. The matrix need not be square.
enum class Triangle : std::uint8_t { whole, lower, upper };

constexpr bool includes(Triangle triangle, Position at) {
    if (triangle == Triangle::whole) return true;
    return triangle == Triangle::lower ? at.row >= at.col : at.row <= at.col;
}

/// In all members.
constexpr std::int64_t count_elements(Triangle triangle, Shape shape) {
    const auto [rows, cols, members] = shape;
    if (triangle == Triangle::whole) return rows * cols * members;
    const std::int64_t diagonal = std::min(rows, cols);
    const std::int64_t longest = triangle == Triangle::lower ? rows : cols;
    return (diagonal * longest - diagonal * (diagonal - 1) / 2) * members;
}

inline waveblas_matrix apply(Triangle triangle, waveblas_matrix a) {
    if (triangle == Triangle::whole) return a;
    return triangle == Triangle::lower ? waveblas_lower(a) : waveblas_upper(a);
}

inline waveblas_sparse_matrix apply(Triangle triangle, waveblas_sparse_matrix a) {
    if (triangle == Triangle::whole) return a;
    return triangle == Triangle::lower ? waveblas_sparse_lower(a) : waveblas_sparse_upper(a);
}

}  // namespace waveblas::clients
