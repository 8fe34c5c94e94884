/* waveblas-cg: reads its arguments, solves a system on the GPU, and judges the answer on the CPU.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "problem.h"
#include "solver.h"

static const char usage[] =
    "usage: waveblas-cg [FILE | --poisson SIDE] [--ic0] [--tolerance T] [--iterations N]\n"
    "Solves A x = b, with b all ones, by preconditioned conjugate gradients.\n"
    "  FILE            a symmetric positive definite A, in .mtx or .mtx.gz\n"
    "  --poisson SIDE  the Laplacian on a SIDE x SIDE grid (default 64)\n"
    "  --ic0           precondition by incomplete Cholesky factors, instead of the diagonal\n"
    "  --tolerance T   the relative residual to reach (default 1e-8)\n"
    "  --iterations N  the most to take (default 10000)";

/* A grid of this side takes 9 GB of host memory. */
enum { largest_side = 10000 };

typedef struct options {
    const char* path; /* Null for the Poisson problem. */
    int side;
    preconditioner_kind preconditioner;
    double tolerance;
    int iterations;
} options;

static int read_count(const char* flag, const char* text, int largest) {
    char* end = NULL;
    const long long count = strtoll(text, &end, 10);
    if (*end != '\0' || count < 1 || count > largest) {
        fail(exit_bad_input, "%s needs a whole number from 1 to %d, not '%s'", flag, largest, text);
    }
    return (int)count;
}

static double read_fraction(const char* flag, const char* text) {
    char* end = NULL;
    const double fraction = strtod(text, &end);
    if (*end == '\0' && fraction > 0 && fraction < 1) return fraction;
    fail(exit_bad_input, "%s needs a number between 0 and 1, not '%s'", flag, text);
}

static options read_options(int count, char** arguments) {
    options chosen = {.side = 64, .tolerance = 1e-8, .iterations = 10000};
    int matrices = 0;
    for (int i = 1; i < count; ++i) {
        const char* flag = arguments[i];
        if (flag[0] != '-') {
            chosen.path = flag;
            ++matrices;
            continue;
        }
        if (strcmp(flag, "--ic0") == 0) {
            chosen.preconditioner = incomplete_cholesky;
            continue;
        }
        const char* value = ++i < count ? arguments[i] : "";
        if (strcmp(flag, "--poisson") == 0) {
            chosen.side = read_count(flag, value, largest_side);
            ++matrices;
        } else if (strcmp(flag, "--tolerance") == 0) {
            chosen.tolerance = read_fraction(flag, value);
        } else if (strcmp(flag, "--iterations") == 0) {
            chosen.iterations = read_count(flag, value, INT_MAX);
        } else if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
            puts(usage);
            exit(EXIT_SUCCESS);
        } else {
            fail(exit_bad_input, "unknown option '%s'\n%s", flag, usage);
        }
    }
    if (matrices > 1) fail(exit_bad_input, "more than one matrix is given\n%s", usage);
    return chosen;
}

static void report_no_convergence(const real_csr* a, cg_ending ending) {
    static const char* const causes[] = {
        [cg_converged] = "the tolerance is within the rounding error of the GPU's residual",
        [cg_out_of_iterations] =
            "the iterations ran out; the matrix may be singular or ill-conditioned",
        [cg_negative_curvature] = "the matrix is indefinite, or singular to working precision",
        [cg_overflow] = "the iterates overflowed; the matrix is singular or badly scaled"};
    int32_t row = 0;
    int32_t col = 0;
    if (find_asymmetry(a, &row, &col)) {
        fail(exit_not_converged,
             "did not converge: the matrix is not symmetric; entries (%d, %d) and (%d, %d) differ",
             row + 1, col + 1, col + 1, row + 1);
    }
    fail(exit_not_converged, "did not converge: %s", causes[ending]);
}

int main(int count, char** arguments) {
    const options chosen = read_options(count, arguments);
    linear_system system =
        chosen.path != NULL ? read_system(chosen.path) : poisson_system(chosen.side);
    printf("%d unknowns, %d entries\n", system.a.rows, system.a.offsets[system.a.rows]);

    /* The margin keeps the GPU's rounding from deciding the verdict. */
    const cg_outcome outcome =
        solve(&system, chosen.preconditioner, 0.9 * chosen.tolerance, chosen.iterations);
    if (outcome.shift > 0) printf("IC0 needed a diagonal %g times as large\n", 1 + outcome.shift);
    const double residual = relative_residual(&system);
    printf("%d iterations, relative residual %.3g (recomputed on the CPU)\n", outcome.iterations,
           residual);
    if (!(residual <= chosen.tolerance)) report_no_convergence(&system.a, outcome.ending);
    puts("converged");
    free_system(&system);
    return EXIT_SUCCESS;
}
