#pragma once

#include "runtime/context.hpp"

namespace waveblas {

/// Sorts each row of a CSR matrix that has entries. Repeats keep their order.
void sort_lines(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a);

}  // namespace waveblas
