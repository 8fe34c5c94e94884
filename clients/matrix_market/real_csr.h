/* The Matrix Market reader, for programs in C. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Zero-based CSR with rising columns and no repeats. The arrays are the caller's to free(). */
typedef struct real_csr {
    int32_t rows;
    int32_t cols;
    int32_t* offsets;
    int32_t* columns;
    double* values;
} real_csr;

/** Reads a plain or gzipped file of a matrix that is not complex, and expands any symmetry.
 * On failure it leaves `*matrix` alone, and writes the file's name and the cause to `error`.
 */
bool read_real_csr(const char* path, real_csr* matrix, char* error, size_t error_size);

#ifdef __cplusplus
}
#endif
