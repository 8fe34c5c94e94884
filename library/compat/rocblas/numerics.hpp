// ROCBLAS_CHECK_NUMERICS.
#pragma once

#include <rocblas/rocblas.h>
#include <waveblas/waveblas.h>

#include <initializer_list>
#include <variant>

namespace waveblas::compat::rocblas {

struct Call;

using Scanned = std::variant<const waveblas_vector*, const waveblas_matrix*>;

/// Scans each operand that has floating-point elements, and prints or fails as the handle's mode
/// says. `role` is "Input" or "Output".
rocblas_status check_numerics(const Call& call, const char* role,
                              std::initializer_list<Scanned> operands);

}  // namespace waveblas::compat::rocblas
