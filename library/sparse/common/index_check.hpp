// Checking mode: tests every index and offset of a checked view on the device, and waits for the
// verdict. Fails with the array and position of the first bad one.
#pragma once

#include "core/context.hpp"

namespace waveblas {

void check_indices(Context& context, const char* name, const waveblas_sparse_vector& x);
void check_indices(Context& context, const char* name, const waveblas_sparse_matrix& a);

}  // namespace waveblas
