#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `b = a`, checked, with `b` in CSR or COO. The data of `counts` may be null.
struct DenseToSparseCall {
    waveblas_matrix a;
    waveblas_vector counts;
    waveblas_sparse_matrix b;
};

DispatchTable<DenseToSparseCall> dense_to_sparse_table();

}  // namespace waveblas
