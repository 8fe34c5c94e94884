// The routines of rocblas-bench.
#pragma once

#include <vector>

#include "bench/compat/compat_run.hpp"
#include "routines/common/function.hpp"
#include "routines/common/problem.hpp"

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

CompatRun prepare_scal(Problem& p, const Rocblas& library);
CompatRun prepare_axpy(Problem& p, const Rocblas& library);
CompatRun prepare_copy_or_swap(Problem& p, const Rocblas& library);
CompatRun prepare_dot(Problem& p, const Rocblas& library);
CompatRun prepare_norm_or_search(Problem& p, const Rocblas& library);
CompatRun prepare_gemv(Problem& p, const Rocblas& library);
CompatRun prepare_ger(Problem& p, const Rocblas& library);
CompatRun prepare_dgmm(Problem& p, const Rocblas& library);
CompatRun prepare_geam(Problem& p, const Rocblas& library);
CompatRun prepare_set_get_vector(Problem& p, const Rocblas& library);
CompatRun prepare_set_get_matrix(Problem& p, const Rocblas& library);

inline const std::vector<RocblasRoutine>& rocblas_routines() {
    static const std::vector<RocblasRoutine> all = {
        {batch_and_ex_forms("scal"), prepare_scal},
        {batch_and_ex_forms("axpy"), prepare_axpy},
        {batch_forms("copy") + batch_forms("swap"), prepare_copy_or_swap},
        {batch_and_ex_forms("dot") + batch_and_ex_forms("dotc"), prepare_dot, true},
        {batch_and_ex_forms("nrm2") + batch_forms("asum"), prepare_norm_or_search, true},
        {batch_forms("iamax") + batch_forms("iamin"), prepare_norm_or_search, true},
        {batch_forms("gemv"), prepare_gemv},
        {batch_forms("ger") + batch_forms("geru") + batch_forms("gerc"), prepare_ger},
        {batch_forms("dgmm"), prepare_dgmm},
        {batch_forms("geam"), prepare_geam},
        {{{"set_get_vector"}, {"set_get_vector_async"}}, prepare_set_get_vector},
        {{{"set_get_matrix"}, {"set_get_matrix_async"}}, prepare_set_get_matrix},
    };
    return all;
}

}  // namespace waveblas::clients
