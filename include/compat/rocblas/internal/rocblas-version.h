/* The release of rocBLAS whose interface this is. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_VERSION_H
#define ROCBLAS_VERSION_H

#define ROCBLAS_VERSION_MAJOR 4
#define ROCBLAS_VERSION_MINOR 4
#define ROCBLAS_VERSION_PATCH 0
#define ROCBLAS_VERSION_TWEAK waveblas

#endif
