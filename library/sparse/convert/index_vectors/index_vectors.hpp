// The routines whose operands are just vectors of integers. Their widths are run-time values, so
// they need no table.
#pragma once

#include "runtime/context.hpp"

namespace waveblas {

// Each takes checked operands, and an output that is not empty.

void launch_indices_to_offsets(const Context& context, const waveblas_vector& indices, int base,
                               const waveblas_vector& offsets);
void launch_offsets_to_indices(const Context& context, const waveblas_vector& offsets, int base,
                               const waveblas_vector& indices);
void launch_identity_permutation(const Context& context, const waveblas_vector& p);

}  // namespace waveblas
