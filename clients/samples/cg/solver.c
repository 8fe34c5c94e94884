#include "solver.h"

#include <math.h>

#include "device.h"

/* The host queues this many iterations before it waits for the GPU and looks at the residual. */
enum { iterations_per_look = 20 };

/* If the residual reaches zero between two looks, the next step would be 0 / 0. So this number
 * follows every vector in memory, and dot products take it in: its square is too small to matter,
 * but turns that step into 1 times a zero vector, at the cost of no launch. */
static const double guard = 1e-150;

typedef struct solver {
    waveblas_handle handle;
    waveblas_sparse_matrix a;
    preconditioner m;
    waveblas_vector b, x;
    waveblas_vector r, z; /* The residual, plain and preconditioned. */
    waveblas_vector p, q; /* The direction, and a * p. */
    double* rz;           /* r . z, for even and for odd iterations. */
    double* pq;           /* p . q, for each iteration since the last look. */
} solver;

/* Scalars -------------------------------------------------------------------------------------- */

static waveblas_scalar ratio(double sign, const double* value, const double* divisor) {
    return waveblas_device_ratio(WAVEBLAS_F64, sign, value, divisor);
}

static void guarded_dot(waveblas_handle h, waveblas_vector u, waveblas_vector v, double* result) {
    u.size = v.size = u.size + 1;
    check(h, waveblas_dot(h, u, v, waveblas_device_result(WAVEBLAS_F64, result)));
}

static double norm(waveblas_handle h, waveblas_vector v) {
    double result = 0;
    check(h, waveblas_nrm2(h, v, waveblas_host_result(WAVEBLAS_F64, &result)));
    return result;
}

/* The method ----------------------------------------------------------------------------------- */

/* Queues iteration k. Every scalar stays on the device, so nothing here waits. */
static void iterate(const solver* s, int k) {
    waveblas_handle h = s->handle;
    const waveblas_scalar zero = waveblas_real(0);
    const waveblas_scalar one = waveblas_real(1);
    double* rz = &s->rz[k % 2];
    double* pq = &s->pq[k % iterations_per_look];
    const waveblas_scalar beta = k == 0 ? zero : ratio(1, rz, &s->rz[1 - k % 2]);

    precondition(h, &s->m, s->r, s->z);
    guarded_dot(h, s->r, s->z, rz);
    check(h, waveblas_geam(h, one, waveblas_vector_as_column(s->z), beta,
                           waveblas_vector_as_column(s->p), waveblas_vector_as_column(s->p)));
    check(h, waveblas_spmv(h, one, s->a, s->p, zero, s->q));
    guarded_dot(h, s->p, s->q, pq);
    check(h, waveblas_axpy(h, ratio(1, rz, pq), s->p, s->x));
    check(h, waveblas_axpy(h, ratio(-1, rz, pq), s->q, s->r));
}

/* Waits, and says what the latest `iterations` have come to. Rounding makes r drift from the true
 * residual, so that is formed afresh. */
static cg_ending look(const solver* s, double goal, int iterations) {
    waveblas_handle h = s->handle;
    check(h, waveblas_copy(h, s->b, s->q));
    check(h, waveblas_spmv(h, waveblas_real(-1), s->a, s->x, waveblas_real(1), s->q));
    const double residual = norm(h, s->q);
    if (residual <= goal) return cg_converged;

    double pq[iterations_per_look];
    check_hip(hipMemcpy(pq, s->pq, iterations * sizeof *pq, hipMemcpyDeviceToHost));
    for (int k = 0; k < iterations; ++k) {
        if (pq[k] < 0) return cg_negative_curvature;
    }
    return isfinite(residual) ? cg_out_of_iterations : cg_overflow;
}

/* Device memory -------------------------------------------------------------------------------- */

static waveblas_vector device_vector(const double* host, int32_t n) {
    double* data = device_array(host, n, sizeof *host);
    check_hip(hipMemcpy(data + n, &guard, sizeof guard, hipMemcpyHostToDevice));
    return waveblas_dense_vector(WAVEBLAS_F64, data, n, 1);
}

static solver create_solver(const linear_system* system, preconditioner_kind kind) {
    solver s;
    check(NULL, waveblas_create(&s.handle));

    const real_csr* a = &system->a;
    const int32_t n = a->rows;
    const int32_t entries = a->offsets[n];
    s.a =
        waveblas_csr(WAVEBLAS_F64, n, n, entries, device_array(a->offsets, n + 1, sizeof(int32_t)),
                     device_array(a->columns, entries, sizeof(int32_t)),
                     device_array(a->values, entries, sizeof(double)), waveblas_indexing32(0));
    waveblas_plan plan = NULL;
    check(s.handle, waveblas_create_spmv_plan(s.handle, s.a, &plan));
    s.a = waveblas_sparse_planned(s.a, plan);

    s.m = create_preconditioner(s.handle, kind, system, s.a);
    s.b = device_vector(system->b, n);
    s.x = device_vector(system->x, n);
    s.r = device_vector(system->b, n);
    s.z = device_vector(NULL, n);
    s.p = device_vector(NULL, n);
    s.q = device_vector(NULL, n);
    s.rz = device_array(NULL, 2, sizeof(double));
    s.pq = device_array(NULL, iterations_per_look, sizeof(double));
    return s;
}

static void destroy_solver(const solver* s) {
    destroy_preconditioner(&s->m);
    check(NULL, waveblas_destroy_plan(s->a.plan));
    check(NULL, waveblas_destroy(s->handle));
    const void* arrays[] = {s->a.offsets, s->a.col_indices, s->a.values, s->b.data, s->x.data,
                            s->r.data,    s->z.data,        s->p.data,   s->q.data, s->rz,
                            s->pq};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; ++i)
        check_hip(hipFree((void*)arrays[i]));
}

cg_outcome solve(linear_system* system, preconditioner_kind kind, double tolerance,
                 int max_iterations) {
    const solver s = create_solver(system, kind);
    const double goal = tolerance * norm(s.handle, s.b);

    cg_ending ending = cg_out_of_iterations;
    int k = 0;
    while (ending == cg_out_of_iterations && k < max_iterations) {
        int queued = 0;
        for (; queued < iterations_per_look && k < max_iterations; ++queued) iterate(&s, k++);
        ending = look(&s, goal, queued);
    }

    check_hip(hipMemcpy(system->x, s.x.data, s.x.size * sizeof(double), hipMemcpyDeviceToHost));
    destroy_solver(&s);
    return (cg_outcome){ending, k, s.m.shift};
}
