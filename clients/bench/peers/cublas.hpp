// A cuBLAS handle, and its failures as exceptions.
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

}  // namespace waveblas::clients
