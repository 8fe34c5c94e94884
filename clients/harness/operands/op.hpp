// BLAS's op(): how a routine is to see a stored matrix.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

#include "harness/operands/dense_layout.hpp"

namespace waveblas::clients {

enum class Op : std::uint8_t { none, transpose, conjugate_transpose, conjugate };

constexpr bool transposes(Op op) {
    return op == Op::transpose || op == Op::conjugate_transpose;
}

constexpr bool conjugates(Op op) {
    return op == Op::conjugate || op == Op::conjugate_transpose;
}

/// The op() that gives the transpose of op(A).
constexpr Op then_transposed(Op op) {
    if (conjugates(op)) return transposes(op) ? Op::conjugate : Op::conjugate_transpose;
    return transposes(op) ? Op::none : Op::transpose;
}

/// The shape of A, if op(A) has `shape`.
constexpr Shape stored_shape(Op op, Shape shape) {
    return transposes(op) ? Shape{shape.cols, shape.rows, shape.members} : shape;
}

/// Where in A an element of op(A) is.
constexpr Position stored_position(Op op, Position at) {
    return transposes(op) ? Position{at.col, at.row, at.member} : at;
}

inline waveblas_matrix apply(Op op, waveblas_matrix a) {
    if (transposes(op)) a = waveblas_transposed(a);
    return conjugates(op) ? waveblas_conjugated(a) : a;
}

/// A vector has no transpose.
inline waveblas_vector apply(Op op, waveblas_vector x) {
    return conjugates(op) ? waveblas_vector_conjugated(x) : x;
}

inline waveblas_sparse_vector apply(Op op, waveblas_sparse_vector x) {
    return conjugates(op) ? waveblas_sparse_vector_conjugated(x) : x;
}

inline waveblas_sparse_matrix apply(Op op, waveblas_sparse_matrix a) {
    if (transposes(op)) a = waveblas_sparse_transposed(a);
    return conjugates(op) ? waveblas_sparse_conjugated(a) : a;
}

}  // namespace waveblas::clients
