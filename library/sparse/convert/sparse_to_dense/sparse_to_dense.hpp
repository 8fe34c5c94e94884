#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `b = a`, checked and not empty, with `a` in CSR or COO.
struct SparseToDenseCall {
    waveblas_sparse_matrix a;
    waveblas_matrix b;
};

DispatchTable<SparseToDenseCall> sparse_to_dense_table();

}  // namespace waveblas
