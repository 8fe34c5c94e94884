/* The compute routines. SPDX-License-Identifier: MIT
 *
 * Matrices are column-major. A `_batched` form takes device arrays of device pointers, a
 * `_strided_batched` form finds member i at `i * stride`, an `_ex` form takes its types as
 * arguments, and a `_64` form takes 64-bit sizes.
 */
#ifndef ROCBLAS_FUNCTIONS_H
#define ROCBLAS_FUNCTIONS_H

#include "rocblas-types.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "rocblas-routines.inc"

#ifdef __cplusplus
}
#endif

#endif
