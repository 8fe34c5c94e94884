// What failures of the layers below mean to a caller of rocBLAS.
#pragma once

#include <rocblas/rocblas.h>

#include "common/session.hpp"

namespace waveblas::compat::rocblas {

rocblas_status to_status(waveblas_status status, const Session& session);
rocblas_status to_status(hipError_t error);

inline rocblas_status to_status(rocblas_status status, const Session& /*session*/) {
    return status;
}

}  // namespace waveblas::compat::rocblas
