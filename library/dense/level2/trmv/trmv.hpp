#pragma once

#include "api/handle.hpp"

namespace waveblas {

/// The checks and the log of trmv and trsv.
void admit_triangle_and_vector(Handle& context, const char* routine, const waveblas_matrix& a,
                               const waveblas_vector& x);

}  // namespace waveblas
