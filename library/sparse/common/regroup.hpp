#pragma once

#include "core/context.hpp"

namespace waveblas {

/// The CSR or COO matrix `a`, which has entries, as CSC in scratch memory.
/// The entries of a column come in no fixed order.
waveblas_sparse_matrix regroup_by_column(Context& context, Scratch& scratch,
                                         const waveblas_sparse_matrix& a);

}  // namespace waveblas
