// Sums of sparse terms, each a product of two matrices or a single one: spgemm and spgeam.
#pragma once

#include <optional>
#include <vector>

#include "api/dispatch.hpp"
#include "sparse/primitives/staged_output.hpp"

namespace waveblas {

/// `factor * left * right`. Both may have entries.
struct SparseTerm {
    Scalar factor;
    std::optional<waveblas_sparse_matrix> left;
    waveblas_sparse_matrix right;
    bool has_values;  ///< Whether it adds more than a pattern to the output.
};

/// Checked, with up to two terms and an output in CSR.
struct SpgemmCall {
    std::vector<SparseTerm> terms;
    StagedOutput output;
};

DispatchTable<SpgemmCall> spgemm_table();

}  // namespace waveblas
