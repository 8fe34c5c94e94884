#pragma once

#include "api/views.hpp"

namespace waveblas {

/// The offsets of a CSR or CSC matrix decide its entries, and its count is a hint. So a count of
/// zero is trusted only of a matrix that lacks an array.
inline bool may_have_entries(const waveblas_sparse_matrix& a) {
    if (a.entries > 0 || !has_offsets(a)) return a.entries > 0;
    return a.offsets != nullptr && a.values != nullptr && by_lines(a).col_indices != nullptr;
}

}  // namespace waveblas
