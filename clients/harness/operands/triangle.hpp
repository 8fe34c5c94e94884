// The part of a sparse matrix that a call reads.
#pragma once

#include <waveblas/waveblas.h>

#include "harness/operands/dense_layout.hpp"

namespace waveblas::clients {

constexpr bool includes(Triangle triangle, Position at) {
    if (triangle == Triangle::whole) return true;
    return triangle == Triangle::lower ? at.row >= at.col : at.row <= at.col;
}

inline waveblas_sparse_matrix apply(Triangle triangle, waveblas_sparse_matrix a) {
    if (triangle == Triangle::whole) return a;
    return triangle == Triangle::lower ? waveblas_sparse_lower(a) : waveblas_sparse_upper(a);
}

}  // namespace waveblas::clients
