#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/staged_output.hpp"

namespace waveblas {

/// Checked, with both matrices in CSR.
struct SparseFilterCall {
    waveblas_sparse_matrix a;
    Scalar threshold;
    StagedOutput output;

    [[nodiscard]] bool tests_values() const { return threshold.on_device() || threshold.real >= 0; }
};

DispatchTable<SparseFilterCall> sparse_filter_table();

}  // namespace waveblas
