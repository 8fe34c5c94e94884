// BLAS's op(): how a routine is to see a stored matrix.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

namespace waveblas::clients {

enum class Op : std::uint8_t { none, transpose, conjugate_transpose, conjugate };

constexpr bool transposes(Op op) {
    return op == Op::transpose || op == Op::conjugate_transpose;
}

constexpr bool conjugates(Op op) {
    return op == Op::conjugate || op == Op::conjugate_transpose;
}

inline waveblas_matrix apply(Op op, waveblas_matrix a) {
    if (transposes(op)) a = waveblas_transposed(a);
    return conjugates(op) ? waveblas_conjugated(a) : a;
}

inline waveblas_sparse_matrix apply(Op op, waveblas_sparse_matrix a) {
    if (transposes(op)) a = waveblas_sparse_transposed(a);
    return conjugates(op) ? waveblas_sparse_conjugated(a) : a;
}

}  // namespace waveblas::clients
