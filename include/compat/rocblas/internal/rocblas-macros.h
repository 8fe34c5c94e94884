/* Attributes that programs borrow for their own declarations. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_MACROS_H
#define ROCBLAS_MACROS_H

#ifdef ROCBLAS_NO_DEPRECATED_WARNINGS
#define ROCBLAS_DEPRECATED_MSG(message)
#else
#define ROCBLAS_DEPRECATED_MSG(message) __attribute__((deprecated(message)))
#endif

#endif
