#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `b = a`, checked, with `b` in CSR or COO, and `a` in CSC only if `b` is in CSR.
struct SparseConvertCall {
    waveblas_sparse_matrix a;
    waveblas_sparse_matrix b;
};

DispatchTable<SparseConvertCall> sparse_convert_table();

/// What the table's launchers do, for a routine that has already taken scratch memory.
void convert(const Context& context, Scratch& scratch, const SparseConvertCall& call);

}  // namespace waveblas
