// The routines of waveblas-bench. Each has a file in this folder.
#pragma once

#include <string>
#include <vector>

#include "bench/function.hpp"
#include "bench/matrix_source.hpp"
#include "bench/problem.hpp"
#include "bench/workload.hpp"

namespace waveblas::clients {

struct Routine {
    std::string family;
    Functions functions;
    /// What it reads, apart from -r, --pointer_mode, --offset and --seed.
    std::vector<std::string> flags;
    Workload (*build)(const Problem&, MatrixSource&);
};

Routine scal_routine();
Routine axpy_routine();
Routine copy_routine();
Routine swap_routine();
Routine reduction_routine(Reduction reduction);
Routine gemv_routine();
Routine ger_routine();
Routine dgmm_routine();
Routine geam_routine();
Routine scatter_routine();
Routine gather_routine();
Routine axpyi_routine();
Routine axpby_routine();
Routine sparse_dot_routine();
Routine spmv_routine();
Routine spmm_routine();
Routine gemmi_routine();
Routine sparse_to_dense_routine();
Routine count_nonzeros_routine();
Routine dense_to_sparse_routine();
Routine sparse_convert_routine();
Routine sparse_sort_routine();
Routine row_indices_routine();
Routine identity_routine();
Routine cg_routine();

inline const std::vector<Routine>& routines() {
    static const std::vector all = {scal_routine(),
                                    axpy_routine(),
                                    copy_routine(),
                                    swap_routine(),
                                    reduction_routine(Reduction::dot),
                                    reduction_routine(Reduction::nrm2),
                                    reduction_routine(Reduction::asum),
                                    reduction_routine(Reduction::iamax),
                                    reduction_routine(Reduction::iamin),
                                    gemv_routine(),
                                    ger_routine(),
                                    dgmm_routine(),
                                    geam_routine(),
                                    scatter_routine(),
                                    gather_routine(),
                                    axpyi_routine(),
                                    axpby_routine(),
                                    sparse_dot_routine(),
                                    spmv_routine(),
                                    spmm_routine(),
                                    gemmi_routine(),
                                    sparse_to_dense_routine(),
                                    count_nonzeros_routine(),
                                    dense_to_sparse_routine(),
                                    sparse_convert_routine(),
                                    sparse_sort_routine(),
                                    row_indices_routine(),
                                    identity_routine(),
                                    cg_routine()};
    return all;
}

inline const Routine& routine_of(const Problem& problem) {
    return *find_function(routines(), problem.function.name).routine;
}

/// Throws std::invalid_argument if the flags describe no valid call.
inline Workload build_workload(const Problem& problem, MatrixSource& matrices) {
    return routine_of(problem).build(problem, matrices);
}

}  // namespace waveblas::clients
