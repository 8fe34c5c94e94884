/* waveblas-cg-mpi: conjugate gradients with Jacobi's preconditioner, on rows split over MPI ranks.
 */
#include <stdio.h>
#include <stdlib.h>

#include "../cg/device.h"
#include "../cg/fail.h"
#include "../cg/problem.h"
#include "share.h"

static const double tolerance = 1e-8;
enum { poisson_side = 32, most_iterations = 10000 };

/* The ranks of a node take its GPUs in turn. */
static waveblas_handle create_handle(void) {
    MPI_Comm node;
    int place = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_free(&node);
    int devices = 0;
    if (hipGetDeviceCount(&devices) == hipSuccess && devices > 0)
        check_hip(hipSetDevice(place % devices));
    waveblas_handle h = NULL;
    check(NULL, waveblas_create(&h));
    return h;
}

static double global_dot(waveblas_handle h, waveblas_vector u, waveblas_vector v) {
    double sum = 0;
    check(h, waveblas_dot(h, u, v, waveblas_host_result(WAVEBLAS_F64, &sum)));
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return sum;
}

static waveblas_vector device_vector(const double* host, int64_t n) {
    return waveblas_dense_vector(WAVEBLAS_F64, device_array(host, n, sizeof *host), n, 1);
}

/* Solves for the rank's own part of `system->x`, and counts the iterations. */
static int solve(waveblas_handle h, const share* s, const linear_system* system) {
    const int64_t n = s->a.rows;
    const waveblas_vector inverse = device_vector(system->inverse_diagonal + s->first_row, n);
    const waveblas_vector x = device_vector(system->x + s->first_row, n);
    const waveblas_vector r = device_vector(system->b + s->first_row, n);
    const waveblas_vector q = device_vector(NULL, n); /* The preconditioned r, and then a * p. */
    const waveblas_vector p_and_ghosts = device_vector(NULL, s->a.cols);
    const waveblas_vector p = waveblas_vector_slice(p_and_ghosts, 0, n);

    /* The margin keeps the GPU's rounding from deciding the verdict. */
    const double goal = 0.25 * tolerance * tolerance * global_dot(h, r, r);
    double rz = 0;
    int k = 0;
    for (; k < most_iterations && global_dot(h, r, r) > goal; ++k) {
        check(h, waveblas_dgmm(h, inverse, waveblas_vector_as_column(r),
                               waveblas_vector_as_column(q)));
        const double old_rz = rz;
        rz = global_dot(h, r, q);
        check(h, waveblas_geam(h, waveblas_real(1), waveblas_vector_as_column(q),
                               waveblas_real(k == 0 ? 0 : rz / old_rz),
                               waveblas_vector_as_column(p), waveblas_vector_as_column(p)));
        multiply(h, s, p_and_ghosts, q);
        const double step = rz / global_dot(h, p, q);
        check(h, waveblas_axpy(h, waveblas_real(step), p, x));
        check(h, waveblas_axpy(h, waveblas_real(-step), q, r));
    }

    check_hip(
        hipMemcpy(system->x + s->first_row, x.data, n * sizeof(double), hipMemcpyDeviceToHost));
    const void* arrays[] = {inverse.data, x.data, r.data, q.data, p_and_ghosts.data};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; ++i)
        check_hip(hipFree((void*)arrays[i]));
    return k;
}

int main(int count, char** arguments) {
    MPI_Init(&count, &arguments);
    if (count > 2 || (count == 2 && arguments[1][0] == '-'))
        fail(exit_bad_input, "expected a .mtx or .mtx.gz file, or no argument");
    linear_system system = count == 2 ? read_system(arguments[1]) : poisson_system(poisson_side);
    waveblas_handle h = create_handle();
    share s = create_share(h, &system.a);
    const int iterations = solve(h, &s, &system);

    /* Each rank has zeros in the others' parts of x. */
    int exchanged = s.sources.entries;
    MPI_Allreduce(MPI_IN_PLACE, system.x, system.a.rows, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &exchanged, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    destroy_share(&s);
    check(NULL, waveblas_destroy(h));
    MPI_Finalize();

    if (rank == 0) {
        const double residual = relative_residual(&system);
        printf("%d unknowns, %d entries exchanged in each iteration\n", system.a.rows, exchanged);
        printf("%d iterations, relative residual %.3g (recomputed on the CPU)\n", iterations,
               residual);
        if (!(residual <= tolerance)) fail(exit_not_converged, "did not converge");
        puts("converged");
    }
    free_system(&system);
    return EXIT_SUCCESS;
}
