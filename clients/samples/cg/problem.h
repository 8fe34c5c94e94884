/* A linear system on the host. A function that cannot build one ends the program. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "matrix_market/real_csr.h"

/** `a * x = b`. The matrix is square and finite, and its diagonal is positive. */
typedef struct linear_system {
    real_csr a;
    double* inverse_diagonal;
    double* b; /**< All ones. */
    double* x; /**< Zero, until it is solved. */
} linear_system;

/** The five-point Laplacian on a grid of `side * side` points, which are zero beyond its edges. */
linear_system poisson_system(int32_t side);

linear_system read_system(const char* path);

void free_system(linear_system* system);

/** The values of `a + shift * diagonal of a`, for the caller to free. */
double* shifted_values(const real_csr* a, double shift);

/** `|b - a * x| / |b|`, in extended precision. */
double relative_residual(const linear_system* system);

/** Finds an entry that differs from its mirror image by more than rounding. */
bool find_asymmetry(const real_csr* a, int32_t* row, int32_t* col);
