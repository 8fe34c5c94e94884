/* waveblas's drop-in for hipBLAS 3, without its solvers. SPDX-License-Identifier: MIT */
#ifndef HIPBLAS_H
#define HIPBLAS_H

#include "hipblas-export.h"
#include "hipblas-types.h"
#include "hipblas-version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A new handle has atomics not allowed. */
HIPBLAS_EXPORT hipblasStatus_t hipblasCreate(hipblasHandle_t* handle);
HIPBLAS_EXPORT const char* hipblasStatusToString(hipblasStatus_t status);

#include "hipblas-functions.inc"

#ifdef __cplusplus
}
#endif

#endif
