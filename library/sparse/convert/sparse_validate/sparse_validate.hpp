#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

constexpr uint32_t order_findings = WAVEBLAS_FOUND_REPEAT | WAVEBLAS_FOUND_UNSORTED_LINE |
                                    WAVEBLAS_FOUND_UNSORTED_COO_ROWS |
                                    WAVEBLAS_FOUND_ABOVE_DIAGONAL | WAVEBLAS_FOUND_BELOW_DIAGONAL;

/// `*found = ` the order_findings that hold for `a`, or at least the `wanted` ones. It is in CSR or
/// COO, has entries, and its offsets and indices are in range. Its arrays start at its first
/// offset.
struct SparseValidateCall {
    waveblas_sparse_matrix a;
    bool starts_late;
    uint32_t wanted;
    uint32_t* found;
};

DispatchTable<SparseValidateCall> sparse_validate_table();

}  // namespace waveblas
