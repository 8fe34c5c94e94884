// csritsv.
#include "rocsparse-solvers.hpp"
#include "rocsparse/protocol.hpp"

namespace waveblas::compat::rocsparse {
namespace {

void check_iterated(const Compressed& a, rocsparse_mat_info info, rocsparse_status choices) {
    require({pointers(a.descr, info), choices});
    require({implemented(a.descr->type == rocsparse_matrix_type_general ||
                         a.descr->type == rocsparse_matrix_type_triangular),
             sorted(a.descr), sizes(a.m, a.nnz), a.check_arrays()});
}

bool needs_buffer(const Compressed& a) {
    return !any_zero(a.m, a.nnz);
}

}  // namespace

rocsparse_status adapters::csritsv_buffer_size(const Call& /*call*/, rocsparse_operation trans,
                                               int64_t m, int64_t nnz, rocsparse_mat_descr descr,
                                               Array csr_val, Indices csr_row_ptr,
                                               Indices csr_col_ind, rocsparse_mat_info info,
                                               size_t* buffer_size) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    check_iterated(a, info, enums(trans));
    return report_solver_buffer(needs_buffer(a) ? m : 0, buffer_size);
}

rocsparse_status adapters::csritsv_analysis(const Call& call, rocsparse_operation trans, int64_t m,
                                            int64_t nnz, rocsparse_mat_descr descr, Array csr_val,
                                            Indices csr_row_ptr, Indices csr_col_ind,
                                            rocsparse_mat_info info,
                                            rocsparse_analysis_policy analysis,
                                            rocsparse_solve_policy solve, void* temp_buffer) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    check_iterated(a, info, enums(trans, analysis, solve));
    if (needs_buffer(a)) require({pointers(temp_buffer)});
    if (m == 0) return rocsparse_status_success;
    Analyses& all = info->solvers;
    if (analysis == rocsparse_analysis_policy_force) all.csritsv = {};
    SolverPlan& slot = all.csritsv(descr->fill_mode, trans);
    require({analyse(call, all, waveblas_create_solve_plan, triangle_of(a.view(), *descr, trans),
                     analysis, slot, slot, /*has_kindred=*/false)});
    all.has_csritsv = true;
    return rocsparse_status_success;
}

rocsparse_status adapters::csritsv_solve(const Call& call, rocsparse_int* host_nmaxiter,
                                         Array host_tol, Array host_history,
                                         rocsparse_operation trans, int64_t m, int64_t nnz,
                                         Scalar alpha, rocsparse_mat_descr descr, Array csr_val,
                                         Indices csr_row_ptr, Indices csr_col_ind,
                                         rocsparse_mat_info info, Array x, Array y,
                                         rocsparse_solve_policy policy, void* temp_buffer) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    check_iterated(a, info, enums(trans, policy));
    require({arrays(needs_buffer(a) ? 1 : 0, temp_buffer), pointers(host_nmaxiter, alpha.data),
             arrays(m, x.data, y.data)});
    if (m == 0) return rocsparse_status_success;
    Analyses& all = info->solvers;
    require({refuse_if(!all.has_csritsv, rocsparse_status_invalid_pointer)});

    // Upstream's one analysis serves either triangle and any operation.
    const waveblas_sparse_matrix triangle = triangle_of(a.view(), *descr, trans);
    SolverPlan& plan = all.csritsv(descr->fill_mode, trans);
    if (!plan.was_made_for(triangle))
        call.require(plan.make(call.session(), waveblas_create_solve_plan, triangle));
    all.pivots.enter_pattern(call.session(), plan, triangle, /*resets=*/true);
    if (!descr->has_unit_diagonal()) {
        find_zero_pivot(call, plan.attached_to(triangle), all.pivots.result_for(triangle, 1));
        if (all.pivots.position(call.session(), PivotRecord::zero) >= 0)
            return rocsparse_status_success;
    }

    const waveblas_type real = host_tol.native();
    const bool measures = host_tol.data != nullptr || host_history.data != nullptr;
    for (rocsparse_int sweep = 0; sweep < *host_nmaxiter; ++sweep) {
        double norm = 0;
        call.require(waveblas_sptrsv_sweep(
            call.native(), call.scalar(alpha), plan.attached_to(triangle), view(x, m), view(y, m),
            measures ? waveblas_host_result(WAVEBLAS_F64, &norm) : waveblas_no_result(),
            waveblas_no_result()));
        if (host_history.data != nullptr)
            store_number(real, {norm}, advanced(host_history.data, real, sweep));
        if (host_tol.data != nullptr && norm <= load_number(real, host_tol.data).real)
            *host_nmaxiter = sweep + 1;
    }
    return rocsparse_status_success;
}

rocsparse_status adapters::csritsv_zero_pivot(const Call& call, rocsparse_mat_descr /*descr*/,
                                              rocsparse_mat_info info, rocsparse_int* position) {
    return report_solve_pivot(call, info, position);
}

rocsparse_status adapters::csritsv_clear(const Call& call, rocsparse_mat_descr descr,
                                         rocsparse_mat_info info) {
    require({pointers(descr, info)});
    info->solvers.has_csritsv = false;
    return clear(call, info, &Analyses::csritsv);
}

}  // namespace waveblas::compat::rocsparse
