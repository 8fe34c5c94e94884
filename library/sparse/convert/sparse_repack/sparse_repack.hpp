#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/staged_output.hpp"

namespace waveblas {

/// Checked, with an output in CSR, BSR or ELL. `a` is not ELL by column.
struct SparseRepackCall {
    waveblas_sparse_matrix a;
    StagedOutput output;
};

DispatchTable<SparseRepackCall> sparse_repack_table();

/// `a` itself if it is CSR, and otherwise a copy in scratch memory, with values unless its own are
/// null. They may have any type. It is not ELL by column; of ELL, the count of entries stays an
/// upper bound.
waveblas_sparse_matrix as_csr(const Context& context, Scratch& scratch, waveblas_sparse_matrix a);

}  // namespace waveblas
