#include "rocsparse/plan.hpp"

namespace waveblas::compat::rocsparse {

waveblas_status Plan::make(const Session& session, const waveblas_sparse_matrix& a) {
    retire();
    if (session.capturing()) return WAVEBLAS_SUCCESS;
    waveblas_plan plan = nullptr;
    const waveblas_status status = waveblas_create_spmv_plan(session.native(), a, &plan);
    if (status == WAVEBLAS_OUT_OF_MEMORY) return WAVEBLAS_SUCCESS;
    if (status != WAVEBLAS_SUCCESS) return status;
    native_.reset(plan, waveblas_destroy_plan);
    subject_ = a;
    current_ = true;
    return WAVEBLAS_SUCCESS;
}

bool Plan::serves(const waveblas_sparse_matrix& a) const {
    return current_ && a.format == subject_.format && a.offsets == subject_.offsets &&
           a.rows == subject_.rows && a.cols == subject_.cols && a.entries == subject_.entries &&
           a.indexing.base == subject_.indexing.base;
}

}  // namespace waveblas::compat::rocsparse
