#pragma once

#include "core/dispatch.hpp"
#include "core/scalar.hpp"

namespace waveblas {

/// `c = alpha * a * b + beta * c`, checked, with `c` not empty and entries in `b`.
struct GemmiCall {
    Scalar alpha;
    waveblas_matrix a;
    waveblas_sparse_matrix b;
    Scalar beta;
    waveblas_matrix c;
};

DispatchTable<GemmiCall> gemmi_table();

}  // namespace waveblas
