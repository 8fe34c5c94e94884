// The routines of rocsparse-bench.
#pragma once

#include <vector>

#include "bench/compat/compat_run.hpp"
#include "bench/compat/rocsparse_options.hpp"
#include "harness/flags/function.hpp"

namespace waveblas::clients {

class Rocsparse;

struct RocsparseRoutine {
    Functions functions;
    CompatRun (*prepare)(const RocsparseOptions&, Rocsparse&);
    bool takes_matrix = true;
};

CompatRun prepare_sparse_vector(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_gemmi(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_spmv(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_spmm(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_to_dense(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_nnz(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_from_dense(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_coo2csr_or_back(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_csr2csc(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_sort(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_identity(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_check_matrix(const RocsparseOptions& options, Rocsparse& library);

/// Upstream's client makes these calls through the generic routines.
inline Functions through_descriptors(Functions functions) {
    for (Function& function : functions) function.is_generic = true;
    return functions;
}

inline const std::vector<RocsparseRoutine>& rocsparse_routines() {
    static const std::vector<RocsparseRoutine> all = {
        {{{"sctr"}, {"gthr"}, {"gthrz"}, {"axpyi"}, {"doti"}, {"dotci"}},
         prepare_sparse_vector,
         false},
        {{{"gemmi"}}, prepare_gemmi},
        {through_descriptors(format_forms("mv")), prepare_spmv},
        {through_descriptors(format_forms("mm") +
                             format_forms("mm_batched", WAVEBLAS_BATCH_STRIDED)),
         prepare_spmm},
        {format_forms("2dense") + through_descriptors(forms_ending_in_formats("sparse_to_dense_")),
         prepare_to_dense},
        {{{"nnz"}}, prepare_nnz},
        {forms_ending_in_formats("dense2") +
             through_descriptors(forms_ending_in_formats("dense_to_sparse_")),
         prepare_from_dense},
        {{{"coo2csr"}, {"csr2coo"}}, prepare_coo2csr_or_back},
        {{{.name = "csr2csc", .new_format = WAVEBLAS_CSC}}, prepare_csr2csc},
        {format_forms("sort"), prepare_sort},
        {{{"identity"}}, prepare_identity, false},
        {forms_ending_in_formats("check_matrix_"), prepare_check_matrix},
    };
    return all;
}

}  // namespace waveblas::clients
