// The part of check_view for a view that has any of the structure flags.
#pragma once

#include "api/checks.hpp"

namespace waveblas {

/// Checks that the flags agree with each other, and with the shape and the strides.
void check_structure(const char* name, const waveblas_matrix& a);

/// Refuses, by its name, a structure that the routine does not take.
void check_accepted(const char* name, uint32_t flags, Accepts accepts);
void check_accepted(const char* name, const waveblas_matrix& a, Accepts accepts);

/// Both of the above.
void check_structure(const char* name, const waveblas_sparse_matrix& a, Accepts accepts);

}  // namespace waveblas
