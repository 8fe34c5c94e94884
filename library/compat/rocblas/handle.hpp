#pragma once

#include <rocblas/rocblas.h>

#include <memory>
#include <new>

#include "common/session.hpp"
#include "rocblas/logs.hpp"
#include "rocblas/workspace.hpp"

struct _rocblas_handle {
    waveblas::compat::Session session;
    waveblas::compat::rocblas::Workspace workspace;
    rocblas_pointer_mode pointer_mode = rocblas_pointer_mode_host;
    rocblas_atomics_mode atomics_mode = rocblas_atomics_allowed;
    unsigned long check_numerics = 0;  ///< Bits of rocblas_check_numerics_mode.
    std::unique_ptr<waveblas::compat::rocblas::Logs> logs;  ///< Null unless ROCBLAS_LAYER is set.

    [[nodiscard]] bool scalars_on_host() const { return pointer_mode == rocblas_pointer_mode_host; }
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
