#include "problem.h"

#include <math.h>
#include <stdlib.h>

#include "fail.h"

static int compare_indices(const void* a, const void* b) {
    return *(const int32_t*)a - *(const int32_t*)b;
}

/* Zero where there is no entry. */
static double element(const real_csr* a, int32_t row, int32_t col) {
    const int32_t first = a->offsets[row];
    const int32_t* found =
        bsearch(&col, a->columns + first, a->offsets[row + 1] - first, sizeof col, compare_indices);
    return found != NULL ? a->values[found - a->columns] : 0;
}

/* Messages count rows from one, as the file does. */
static void check_matrix(const real_csr* a, const char* path) {
    if (a->rows != a->cols) {
        fail(exit_bad_input, "%s: the matrix is %d x %d; expected a square one", path, a->rows,
             a->cols);
    }
    if (a->rows == 0) fail(exit_bad_input, "%s: the matrix is empty", path);
    for (int32_t row = 0; row < a->rows; ++row) {
        for (int32_t entry = a->offsets[row]; entry < a->offsets[row + 1]; ++entry) {
            if (isfinite(a->values[entry])) continue;
            fail(exit_bad_input, "%s: entry (%d, %d) is not finite", path, row + 1,
                 a->columns[entry] + 1);
        }
        const double diagonal = element(a, row, row);
        if (diagonal > 0) continue;
        fail(exit_bad_input,
             "%s: the diagonal is %s in row %d, so the matrix is not positive definite", path,
             diagonal < 0 ? "negative" : "zero or missing", row + 1);
    }
}

static linear_system system_of(real_csr a) {
    const linear_system system = {.a = a,
                                  .inverse_diagonal = allocate(a.rows, sizeof(double)),
                                  .b = allocate(a.rows, sizeof(double)),
                                  .x = allocate(a.rows, sizeof(double))};
    for (int32_t row = 0; row < a.rows; ++row) {
        system.inverse_diagonal[row] = 1 / element(&a, row, row);
        system.b[row] = 1;
    }
    return system;
}

linear_system poisson_system(int32_t side) {
    enum { points = 5 };
    static const int steps[points][2] = {{-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0}};
    const int32_t n = side * side;
    const real_csr a = {.rows = n,
                        .cols = n,
                        .offsets = allocate(n + 1, sizeof(int32_t)),
                        .columns = allocate(n, points * sizeof(int32_t)),
                        .values = allocate(n, points * sizeof(double))};
    int32_t entries = 0;
    for (int32_t row = 0; row < n; ++row) {
        for (int point = 0; point < points; ++point) {
            const int32_t i = row / side + steps[point][0];
            const int32_t j = row % side + steps[point][1];
            if (i < 0 || i == side || j < 0 || j == side) continue;
            a.columns[entries] = i * side + j;
            a.values[entries++] = i * side + j == row ? 4 : -1;
        }
        a.offsets[row + 1] = entries;
    }
    return system_of(a);
}

linear_system read_system(const char* path) {
    real_csr a;
    char error[1024];
    if (!read_real_csr(path, &a, error, sizeof error)) fail(exit_bad_input, "%s", error);
    check_matrix(&a, path);
    return system_of(a);
}

void free_system(linear_system* system) {
    free(system->a.offsets);
    free(system->a.columns);
    free(system->a.values);
    free(system->inverse_diagonal);
    free(system->b);
    free(system->x);
}

double* shifted_values(const real_csr* a, double shift) {
    double* values = allocate(a->offsets[a->rows], sizeof(double));
    for (int32_t row = 0; row < a->rows; ++row) {
        for (int32_t entry = a->offsets[row]; entry < a->offsets[row + 1]; ++entry)
            values[entry] = a->values[entry] * (a->columns[entry] == row ? 1 + shift : 1);
    }
    return values;
}

double relative_residual(const linear_system* system) {
    const real_csr* a = &system->a;
    long double residual_squares = 0;
    long double b_squares = 0;
    for (int32_t row = 0; row < a->rows; ++row) {
        /* Summed apart from b, which the huge terms of a diverged x would swallow. */
        long double product = 0;
        for (int32_t entry = a->offsets[row]; entry < a->offsets[row + 1]; ++entry) {
            product += (long double)a->values[entry] * system->x[a->columns[entry]];
        }
        const long double b = system->b[row];
        residual_squares += (b - product) * (b - product);
        b_squares += b * b;
    }
    return (double)sqrtl(residual_squares / b_squares);
}

bool find_asymmetry(const real_csr* a, int32_t* row, int32_t* col) {
    for (*row = 0; *row < a->rows; ++*row) {
        for (int32_t entry = a->offsets[*row]; entry < a->offsets[*row + 1]; ++entry) {
            *col = a->columns[entry];
            const double value = a->values[entry];
            if (fabs(value - element(a, *col, *row)) > 1e-12 * fabs(value)) return true;
        }
    }
    return false;
}
