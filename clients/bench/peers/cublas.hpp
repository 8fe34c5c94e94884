// What the peers from cuBLAS share: a handle, its failures as exceptions, and op().
#pragma once

#include <cublas_v2.h>
#include <fmt/format.h>

#include <memory>
#include <string_view>

#include "bench/peers/cuda.hpp"

namespace waveblas::clients {

inline void check(cublasStatus_t status, std::string_view what) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    const std::string message = fmt::format("{}: {}", what, cublasGetStatusString(status));
    if (status == CUBLAS_STATUS_NOT_SUPPORTED) throw NotSupported(message);
    throw std::runtime_error(message);
}

inline std::shared_ptr<cublasContext> blas_handle(bool scalars_on_device) {
    cublasHandle_t created = nullptr;
    check(cublasCreate(&created), "cublasCreate");
    std::shared_ptr<cublasContext> handle(created, cublasDestroy);
    if (scalars_on_device) {
        check(cublasSetPointerMode(created, CUBLAS_POINTER_MODE_DEVICE), "cublasSetPointerMode");
    }
    return handle;
}

/// cuBLAS conjugates only when it transposes.
inline bool has_operation(const waveblas_matrix& a) {
    return !is_col_major(a) || !is_conjugated(a);
}

inline cublasOperation_t operation(const waveblas_matrix& a) {
    if (is_col_major(a)) return CUBLAS_OP_N;
    return is_conjugated(a) ? CUBLAS_OP_C : CUBLAS_OP_T;
}

std::vector<Peer> gemm_peers(Case& subject, waveblas_scalar alpha, waveblas_matrix a,
                             waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c,
                             waveblas_matrix d);

}  // namespace waveblas::clients
