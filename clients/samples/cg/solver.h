/* Preconditioned conjugate gradients, on the GPU. */
#pragma once

#include "preconditioner.h"

typedef enum cg_ending {
    cg_converged,
    cg_out_of_iterations,
    cg_negative_curvature, /**< `p . (a * p) < 0`, which no positive definite `a` allows. */
    cg_overflow
} cg_ending;

typedef struct cg_outcome {
    cg_ending ending;
    int iterations;
    double shift; /**< That IC0 needed. */
} cg_outcome;

/** Replaces `system->x`, which is zero, with the last iterate. It converges once
 * `|b - a * x| <= tolerance * |b|`. A failure of the GPU ends the program.
 */
cg_outcome solve(linear_system* system, preconditioner_kind kind, double tolerance,
                 int max_iterations);
