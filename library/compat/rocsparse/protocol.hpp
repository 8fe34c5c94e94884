// The steps that the solves and the factorisations share.
#pragma once

#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {

/// Fills the `slot`. The policy reuse takes the plan of that slot or of its `twin` instead, if it
/// was made from the same arrays. As upstream, it also keeps the pivots if the info `has_kindred`
/// analysis.
inline rocsparse_status analyse(const Call& call, Analyses& analyses, SolverPlan::Create create,
                                const waveblas_sparse_matrix& a, rocsparse_analysis_policy policy,
                                SolverPlan& slot, const SolverPlan& twin, bool has_kindred) {
    const bool reuses = policy == rocsparse_analysis_policy_reuse;
    if (reuses && twin.was_made_for(a) && !slot.was_made_for(a)) slot = twin;
    const bool is_made = reuses && slot.was_made_for(a);
    if (!is_made) call.require(slot.make(call.session(), create, a));
    analyses.pivots.enter_pattern(call.session(), slot, a, !is_made && !(reuses && has_kindred));
    return rocsparse_status_success;
}

/// Reports the first zero on the diagonal of a planned triangle, by a solve into a spare vector.
inline void find_zero_pivot(const Call& call, const waveblas_sparse_matrix& a,
                            const waveblas_result& row) {
    const DeviceArray spare(call.session(), static_cast<waveblas_type>(a.type), a.rows);
    call.require(
        waveblas_sptrsv(call.native(), waveblas_real(0), a, spare.view(), spare.view(), row));
}

/// The same for every family, since rocALUTION sizes one buffer for them all.
inline rocsparse_status report_solver_buffer(int64_t m, size_t* buffer_size) {
    return answer(out(buffer_size, m == 0 ? 0 : token_buffer_size));
}

/// `is_analysed` says whether the query can see the record.
template <class IsAnalysed>
rocsparse_status report_pivot(const Call& call, rocsparse_mat_info info, PivotRecord::Kind kind,
                              rocsparse_int* position, IsAnalysed is_analysed) {
    require({pointers(info, position)});
    const rocsparse_int row =
        is_analysed(info->solvers) ? info->solvers.pivots.position(call.session(), kind) : -1;
    call.store(row, position);
    return refuse_if(row >= 0 && kind == PivotRecord::zero, rocsparse_status_zero_pivot);
}

inline rocsparse_status report_solve_pivot(const Call& call, rocsparse_mat_info info,
                                           rocsparse_int* position) {
    return report_pivot(call, info, PivotRecord::zero, position,
                        [](const Analyses&) { return true; });
}

template <class Slot>
rocsparse_status clear(const Call& call, rocsparse_mat_info info, Slot Analyses::* slot) {
    require({pointers(info)});
    // Freeing a plan waits for the device.
    if (!call.session().capturing()) info->solvers.*slot = {};
    return rocsparse_status_success;
}

}  // namespace waveblas::compat::rocsparse
