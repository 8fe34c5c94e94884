#include "preconditioner.h"

#include <stdlib.h>

#include "device.h"
#include "fail.h"

/* The shift starts here and doubles, as Manteuffel proposed. Past a shift of the count of rows, a
 * positive definite matrix has a dominant diagonal, and IC0 cannot fail. */
static const double first_shift = 1e-3;

static waveblas_sparse_matrix planned(waveblas_handle h, waveblas_sparse_matrix a,
                                      waveblas_status (*create)(waveblas_handle,
                                                                waveblas_sparse_matrix,
                                                                waveblas_plan*)) {
    waveblas_plan plan = NULL;
    a.plan = NULL;
    check(h, create(h, a, &plan));
    return waveblas_sparse_planned(a, plan);
}

/* Gives `factor` the values of `a`, shifted, and factors it. Fails if a pivot is not positive. */
static bool factor_shifted(waveblas_handle h, const real_csr* a, double shift,
                           waveblas_sparse_matrix factor) {
    double* values = shifted_values(a, shift);
    check_hip(hipMemcpy((void*)factor.values, values, factor.entries * sizeof *values,
                        hipMemcpyHostToDevice));
    free(values);
    enum { first_zero, first_small };
    int32_t pivots[2];
    const waveblas_scalar zero = waveblas_real(0);
    check(h, waveblas_ic0(h, factor, zero, zero, waveblas_host_result(WAVEBLAS_I32, pivots)));
    return pivots[first_small] < 0;
}

preconditioner create_preconditioner(waveblas_handle h, preconditioner_kind kind,
                                     const linear_system* system, waveblas_sparse_matrix a) {
    preconditioner m = {.kind = kind};
    if (kind == jacobi) {
        m.inverse_diagonal = waveblas_dense_vector(
            WAVEBLAS_F64, device_array(system->inverse_diagonal, a.rows, sizeof(double)), a.rows,
            1);
        return m;
    }

    a.values = device_array(NULL, a.entries, sizeof(double));
    a = planned(h, a, waveblas_create_factor_plan);
    while (!factor_shifted(h, &system->a, m.shift, a)) {
        if (m.shift > (double)a.rows) {
            fail(exit_not_converged, "IC0 fails at every shift, so the matrix is indefinite");
        }
        m.shift = m.shift > 0 ? 2 * m.shift : first_shift;
    }
    check(NULL, waveblas_destroy_plan(a.plan));
    m.lower = planned(h, waveblas_sparse_lower(a), waveblas_create_solve_plan);
    m.upper = planned(h, waveblas_sparse_transposed(m.lower), waveblas_create_solve_plan);
    return m;
}

void destroy_preconditioner(const preconditioner* m) {
    check(NULL, waveblas_destroy_plan(m->lower.plan));
    check(NULL, waveblas_destroy_plan(m->upper.plan));
    check_hip(hipFree((void*)m->lower.values));
    check_hip(hipFree((void*)m->inverse_diagonal.data));
}

void precondition(waveblas_handle h, const preconditioner* m, waveblas_vector r,
                  waveblas_vector z) {
    if (m->kind == jacobi) {
        check(h, waveblas_dgmm(h, m->inverse_diagonal, waveblas_vector_as_column(r),
                               waveblas_vector_as_column(z)));
        return;
    }
    check(h, waveblas_sptrsv(h, waveblas_real(1), m->lower, r, z, waveblas_no_result()));
    check(h, waveblas_sptrsv(h, waveblas_real(1), m->upper, z, z, waveblas_no_result()));
}
