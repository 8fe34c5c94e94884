#include "bench/compat/rocsparse_routines.hpp"

namespace waveblas::clients {
namespace {

/// Upstream's client makes these calls through the generic routines.
Functions generic(Functions functions) {
    for (Function& function : functions) function.is_generic = true;
    return functions;
}

Functions ending_in_formats(const std::string& prefix) {
    Functions forms = format_forms("");
    for (Function& form : forms) form.name.insert(0, prefix);
    return forms;
}

}  // namespace

const std::vector<RocsparseRoutine>& rocsparse_routines() {
    static const std::vector<RocsparseRoutine> all = {
        {{{"sctr"}}, prepare_sctr, false},
        {{{"gthr"}, {"gthrz"}}, prepare_gthr, false},
        {{{"axpyi"}}, prepare_axpyi, false},
        {{{"doti"}, {"dotci"}}, prepare_doti, false},
        {{{"gemmi"}}, prepare_gemmi},
        {generic(format_forms("mv")), prepare_spmv},
        {generic(format_forms("mm") + format_forms("mm_batched", WAVEBLAS_BATCH_STRIDED)),
         prepare_spmm},
        {format_forms("2dense") + generic(ending_in_formats("sparse_to_dense_")), prepare_to_dense},
        {{{"nnz"}}, prepare_nnz},
        {ending_in_formats("dense2") + generic(ending_in_formats("dense_to_sparse_")),
         prepare_from_dense},
        {{{"coo2csr"}, {"csr2coo"}}, prepare_coo2csr_or_back},
        {{{.name = "csr2csc", .new_format = WAVEBLAS_CSC}}, prepare_csr2csc},
        {format_forms("sort"), prepare_sort},
        {{{"identity"}}, prepare_identity, false},
        {ending_in_formats("check_matrix_"), prepare_check_matrix},
    };
    return all;
}

}  // namespace waveblas::clients
