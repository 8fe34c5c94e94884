/* An approximate inverse of the matrix, on the GPU. */
#pragma once

#include <waveblas/waveblas.h>

#include "problem.h"

typedef enum preconditioner_kind { jacobi, incomplete_cholesky } preconditioner_kind;

typedef struct preconditioner {
    preconditioner_kind kind;
    waveblas_vector inverse_diagonal;    /**< For Jacobi. */
    waveblas_sparse_matrix lower, upper; /**< For IC0: `L` and its transpose, each with a plan. */
    double shift;                        /**< IC0 factored `a + shift * diagonal of a`. */
} preconditioner;

/** `a` is the system's matrix on the device, and must outlive the result. */
preconditioner create_preconditioner(waveblas_handle h, preconditioner_kind kind,
                                     const linear_system* system, waveblas_sparse_matrix a);

void destroy_preconditioner(const preconditioner* m);

/** Queues `z = inverse * r`. */
void precondition(waveblas_handle h, const preconditioner* m, waveblas_vector r, waveblas_vector z);
