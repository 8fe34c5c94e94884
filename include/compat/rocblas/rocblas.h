/* waveblas's drop-in for a subset of rocBLAS. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_H
#define ROCBLAS_H

#include "internal/rocblas-auxiliary.h"
#include "internal/rocblas-functions.h"
#include "internal/rocblas-macros.h"
#include "internal/rocblas-version.h"

#endif
