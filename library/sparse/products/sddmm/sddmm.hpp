#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// Checked, with `c` in CSR or COO and with entries.
struct SddmmCall {
    Scalar alpha;
    waveblas_matrix a;
    waveblas_matrix b;
    Scalar beta;
    waveblas_sparse_matrix c;
};

DispatchTable<SddmmCall> sddmm_table();

}  // namespace waveblas
