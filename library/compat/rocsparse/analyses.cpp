#include "rocsparse/analyses.hpp"

#include <algorithm>
#include <tuple>

namespace waveblas::compat::rocsparse {
namespace {

auto pattern_identity(const waveblas_sparse_matrix& a) {
    const uint32_t flags = a.flags & (WAVEBLAS_LOWER | WAVEBLAS_UPPER | WAVEBLAS_TRANSPOSED_BLOCKS);
    return std::tuple(a.format, a.rows, a.entries, a.reserved[0], flags, a.indexing.base, a.offsets,
                      a.row_indices, a.col_indices);
}

bool has_unit_diagonal(const waveblas_sparse_matrix& a) {
    return (a.flags & WAVEBLAS_UNIT_DIAGONAL) != 0;
}

/// Only a factorisation has a say in the singular pivot.
bool is_factored(const waveblas_sparse_matrix& a) {
    return (a.flags & (WAVEBLAS_LOWER | WAVEBLAS_UPPER)) == 0;
}

}  // namespace

waveblas_status SolverPlan::make(const Session& session, Create create,
                                 const waveblas_sparse_matrix& a) {
    waveblas_plan plan = nullptr;
    const waveblas_status status = create(session.native(), a, &plan);
    if (status != WAVEBLAS_SUCCESS) return status;
    native_.reset(plan, waveblas_destroy_plan);
    subject_ = a;
    return status;
}

bool SolverPlan::was_made_for(const waveblas_sparse_matrix& a) const {
    return native_ && pattern_identity(a) == pattern_identity(subject_);
}

int64_t SolverPlan::missing_diagonal() const {
    int64_t row = -1;
    waveblas_get_missing_diagonal(native_.get(), &row);
    return row;
}

waveblas_sparse_matrix SolverPlan::attached_to(const waveblas_sparse_matrix& a) const {
    if (!native_) throw Refusal{rocsparse_status_invalid_pointer};
    return waveblas_sparse_planned(a, native_.get());
}

void PivotRecord::set_subject(const waveblas_sparse_matrix& a) {
    block_side_ = std::max<int64_t>(a.reserved[0], 1);
    base_ = a.indexing.base;
}

void PivotRecord::enter_pattern(const Session& session, const SolverPlan& plan,
                                const waveblas_sparse_matrix& a, bool resets) {
    if (rows_.data() == nullptr) {
        rows_ = DeviceArray(session, std::vector<int64_t>{-1, -1});
    }
    if (resets) reported_ = {false, reported_[singular] && !is_factored(a)};
    if (resets || !has_unit_diagonal(a))
        missing_diagonal_ = has_unit_diagonal(a) ? -1 : plan.missing_diagonal();
    set_subject(a);
}

waveblas_result PivotRecord::result_for(const waveblas_sparse_matrix& a, int count) {
    missing_diagonal_ = -1;  // The routine reports that too.
    reported_ = {!has_unit_diagonal(a), is_factored(a) ? count > 1 : reported_[singular]};
    set_subject(a);
    return reported_[zero] ? waveblas_device_result(WAVEBLAS_I64, rows_.data())
                           : waveblas_no_result();
}

rocsparse_int PivotRecord::position(const Session& session, Kind kind) const {
    int64_t first = missing_diagonal_;
    if (reported_[zero] || reported_[kind]) {
        const std::vector rows = download<int64_t>(session, rows_.data(), 2);
        for (const Kind each : {zero, kind}) {
            if (reported_[each] && rows[each] >= 0 && (first < 0 || rows[each] < first))
                first = rows[each];
        }
    }
    return static_cast<rocsparse_int>(first < 0 ? -1 : first / block_side_ + base_);
}

}  // namespace waveblas::compat::rocsparse
