// The routines of rocblas-bench.
#pragma once

#include <vector>

#include "bench/compat/compat_run.hpp"
#include "harness/flags/function.hpp"
#include "harness/flags/problem.hpp"

namespace waveblas::clients {

class Rocblas;

struct RocblasRoutine {
    Functions functions;
    /// Corrects the problem where it must, so that only the first run of it warns. The columns
    /// are those of the strided form; the others lose theirs when they are printed.
    CompatRun (*prepare)(Problem&, const Rocblas&);
    /// Upstream times a reduction in device pointer mode, so that no call waits.
    bool is_reduction = false;
};

CompatRun prepare_set_get_vector(Problem& p, const Rocblas& library);
CompatRun prepare_set_get_matrix(Problem& p, const Rocblas& library);

const std::vector<RocblasRoutine>& rocblas_routines();

}  // namespace waveblas::clients
