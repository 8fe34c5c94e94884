#pragma once

#include <rocblas/rocblas.h>

#include <memory>
#include <new>

#include "common/session.hpp"
#include "rocblas/logs.hpp"
#include "rocblas/workspace.hpp"

struct _rocblas_handle {
    waveblas::compat::Session session;
    waveblas::compat::rocblas::Workspace workspace{session};
    rocblas_pointer_mode pointer_mode = rocblas_pointer_mode_host;
    rocblas_atomics_mode atomics_mode = rocblas_atomics_allowed;
    rocblas_performance_metric performance_metric = rocblas_default_performance_metric;
    hipEvent_t start_event = nullptr, stop_event = nullptr;  ///< The caller's, for gemm to record.
    double* fitness_query = nullptr;
    unsigned long check_numerics = 0;  ///< Bits of rocblas_check_numerics_mode.
    std::unique_ptr<waveblas::compat::rocblas::Logs> logs;  ///< Null unless ROCBLAS_LAYER is set.

    [[nodiscard]] bool scalars_on_host() const { return pointer_mode == rocblas_pointer_mode_host; }

    [[nodiscard]] rocblas_math_mode math_mode() const {
        int32_t mode = WAVEBLAS_MATH_DEFAULT;
        waveblas_get_math_mode(session.native(), &mode);
        return mode == WAVEBLAS_MATH_TF32 ? rocblas_xf32_xdl_math_op : rocblas_default_math;
    }
};

namespace waveblas::compat::rocblas {

/// Runs the body of a C function that takes a handle. No exception gets past it.
template <class Body>
rocblas_status with_handle(rocblas_handle handle, Body body) noexcept {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    try {
        return body();
    } catch (const std::bad_alloc&) {
        return rocblas_status_memory_error;
    } catch (...) {
        return rocblas_status_internal_error;
    }
}

}  // namespace waveblas::compat::rocblas
