// The routines of rocsparse-bench.
#pragma once

#include <vector>

#include "bench/compat/rocsparse_options.hpp"
#include "bench/compat/trial.hpp"
#include "routines/common/function.hpp"

namespace waveblas::clients {

class Rocsparse;

struct RocsparseRoutine {
    Functions functions;
    Trial (*prepare)(const RocsparseOptions&, const Rocsparse&);
    bool takes_matrix = true;
};

Trial prepare_sctr(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_gthr(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_axpyi(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_doti(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_gemmi(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_spmv(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_spmm(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_to_dense(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_nnz(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_from_dense(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_coo2csr_or_back(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_csr2csc(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_sort(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_identity(const RocsparseOptions& options, const Rocsparse& library);
Trial prepare_check_matrix(const RocsparseOptions& options, const Rocsparse& library);

const std::vector<RocsparseRoutine>& rocsparse_routines();

}  // namespace waveblas::clients
