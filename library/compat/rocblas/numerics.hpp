// ROCBLAS_CHECK_NUMERICS.
#pragma once

#include <rocblas/rocblas.h>
#include <waveblas/waveblas.h>

#include <initializer_list>
#include <variant>

namespace waveblas::compat::rocblas {

struct Call;

struct Scanned {
    Scanned(const waveblas_matrix* a) : view(a) {}
    /// In host memory, a vector has one element.
    Scanned(const waveblas_vector* x, int32_t memory = WAVEBLAS_DEVICE_MEMORY)
        : view(x), is_on_host(memory == WAVEBLAS_HOST_MEMORY) {}

    std::variant<const waveblas_vector*, const waveblas_matrix*> view;
    bool is_on_host = false;
};

/// Scans each operand that has floating-point elements, and prints or fails as the handle's mode
/// says. `role` is "Input" or "Output".
rocblas_status check_numerics(const Call& call, const char* role,
                              std::initializer_list<Scanned> operands);

}  // namespace waveblas::compat::rocblas
