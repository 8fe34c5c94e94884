// The numbers behind spmm's choice between spmv and gemmi.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 or an H200.
struct SpmmTuning {
    /// Most columns of `c` for which a COO matrix goes to spmv.
    int coo_columns = 4;
    /// Most mean nonzeros per row for which a CSC matrix times one column goes to spmv.
    int atomic_terms = 4096;
};

/// Not measured on other chips.
constexpr Tuned<SpmmTuning> spmm_tuning{};

}  // namespace waveblas
