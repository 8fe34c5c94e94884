/* The compute routines. SPDX-License-Identifier: MIT
 *
 * Matrices are column-major. A `_batched` form takes device arrays of device pointers, a
 * `_strided_batched` form finds member i at `i * stride`, an `_ex` form takes its types as
 * arguments, and a `_64` form takes 64-bit sizes.
 */
#ifndef ROCBLAS_FUNCTIONS_H
#define ROCBLAS_FUNCTIONS_H

#include "rocblas-macros.h"
#include "rocblas-types.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "rocblas-level2.inc"
#include "rocblas-level3.inc"
#include "rocblas-rotations.inc"
#include "rocblas-routines.inc"

/* A call of these two may end in an obsolete workspace size and workspace, which are dropped. */
ROCBLAS_DEPRECATED_MSG("the two workspace arguments after flags are ignored")
static inline uint32_t waveblas_compat_gemm_flags(uint32_t flags) {
    return flags;
}
#define WAVEBLAS_DROP_TWO(flags, size, workspace) waveblas_compat_gemm_flags(flags)
#define WAVEBLAS_DROP_NONE(...) __VA_ARGS__
#define WAVEBLAS_FOURTH(first, second, third, fourth, ...) fourth
#define WAVEBLAS_GEMM_FLAGS(...)                                                              \
    WAVEBLAS_FOURTH(__VA_ARGS__, WAVEBLAS_DROP_TWO, WAVEBLAS_DROP_NONE, WAVEBLAS_DROP_NONE, ) \
    (__VA_ARGS__)

#define rocblas_gemm_ex(handle, transA, transB, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,   \
                        beta, c, c_type, ldc, d, d_type, ldd, compute_type, algo, solution_index, \
                        ...)                                                                      \
    rocblas_gemm_ex(handle, transA, transB, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, \
                    c, c_type, ldc, d, d_type, ldd, compute_type, algo, solution_index,           \
                    WAVEBLAS_GEMM_FLAGS(__VA_ARGS__))

#define rocblas_gemm_strided_batched_ex(handle, transA, transB, m, n, k, alpha, a, a_type, lda,    \
                                        stride_a, b, b_type, ldb, stride_b, beta, c, c_type, ldc,  \
                                        stride_c, d, d_type, ldd, stride_d, batch_count,           \
                                        compute_type, algo, solution_index, ...)                   \
    rocblas_gemm_strided_batched_ex(handle, transA, transB, m, n, k, alpha, a, a_type, lda,        \
                                    stride_a, b, b_type, ldb, stride_b, beta, c, c_type, ldc,      \
                                    stride_c, d, d_type, ldd, stride_d, batch_count, compute_type, \
                                    algo, solution_index, WAVEBLAS_GEMM_FLAGS(__VA_ARGS__))

/* A call of this one may end in an obsolete option, workspace size and workspace. */
ROCBLAS_DEPRECATED_MSG("the three arguments after compute_type are ignored")
static inline rocblas_datatype waveblas_compat_trsm_type(rocblas_datatype compute_type) {
    return compute_type;
}
#define WAVEBLAS_DROP_THREE(type, option, size, workspace) waveblas_compat_trsm_type(type)
#define WAVEBLAS_TRSM_TYPE(...)                                                                  \
    WAVEBLAS_TRSM_PICK(__VA_ARGS__, WAVEBLAS_DROP_THREE, WAVEBLAS_DROP_NONE, WAVEBLAS_DROP_NONE, \
                       WAVEBLAS_DROP_NONE, )(__VA_ARGS__)
#define WAVEBLAS_TRSM_PICK(first, ...) WAVEBLAS_FOURTH(__VA_ARGS__)

#define rocblas_trsm_ex(handle, side, uplo, transA, diag, m, n, alpha, A, lda, B, ldb, invA, \
                        invA_size, ...)                                                      \
    rocblas_trsm_ex(handle, side, uplo, transA, diag, m, n, alpha, A, lda, B, ldb, invA,     \
                    invA_size, WAVEBLAS_TRSM_TYPE(__VA_ARGS__))

#ifdef __cplusplus
}
#endif

#endif
