/* A rank's rows of a matrix, and the exchange that a product with them needs. */
#pragma once

#include <mpi.h>
#include <waveblas/waveblas.h>

#include "matrix_market/real_csr.h"

/** The ranks on one side of an exchange, each with its run of a buffer. */
typedef struct neighbours {
    int count;
    int *ranks, *sizes, *starts;
    int entries;
    double* buffer; /**< On the host. */
} neighbours;

/** A vector that is multiplied holds the rank's own entries, and then its *ghosts*: those of other
 * ranks that its rows refer to.
 */
typedef struct share {
    int32_t first_row;
    waveblas_sparse_matrix a;        /**< Its columns are numbered as such a vector is. */
    waveblas_sparse_vector boundary; /**< The own entries that are ghosts elsewhere. */
    neighbours sources, destinations;
    MPI_Comm graph;
} share;

/** All ranks call these together. */
share create_share(waveblas_handle h, const real_csr* whole);
void destroy_share(share* s);

/** `y = a * x`, after filling in the ghosts of `x`. */
void multiply(waveblas_handle h, const share* s, waveblas_vector x, waveblas_vector y);
