// csrsv, csrsm, bsrsv, spsv and spsm.
#include "rocsparse-solvers.hpp"
#include "rocsparse/protocol.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// The triangle of a typed solve.
struct Triangular {
    Compressed a;
    rocsparse_operation op;
    rocsparse_mat_info info;
    SolvePlans Analyses::* family;

    [[nodiscard]] waveblas_sparse_matrix view() const {
        return triangle_of(a.view(), *a.descr, op);
    }
    [[nodiscard]] SolverPlan& plan_in(SolvePlans Analyses::* plans) const {
        return (info->solvers.*plans)(a.descr->fill_mode, op);
    }
    [[nodiscard]] waveblas_sparse_matrix planned() const {
        return plan_in(family).attached_to(view());
    }

    [[nodiscard]] rocsparse_status analyse(const Call& call,
                                           rocsparse_analysis_policy policy) const {
        Analyses& all = info->solvers;
        const auto twin = a.blocks                     ? family
                          : family == &Analyses::csrsv ? &Analyses::csrsm
                                                       : &Analyses::csrsv;
        const bool is_like_a_factor =
            a.descr->fill_mode == rocsparse_fill_mode_lower && op == rocsparse_operation_none;
        const bool has_factor = a.blocks ? all.bsrilu0 || all.bsric0 : all.csrilu0 || all.csric0;
        return rocsparse::analyse(call, all, waveblas_create_solve_plan, view(), policy,
                                  plan_in(family), plan_in(twin), is_like_a_factor && has_factor);
    }

    [[nodiscard]] rocsparse_status solve(const Call& call, Scalar alpha, Array x, Array y) const {
        const waveblas_sparse_matrix t = planned();
        return call.status(waveblas_sptrsv(call.native(), call.scalar(alpha), t,
                                           rocsparse::view(x, t.rows), rocsparse::view(y, t.rows),
                                           info->solvers.pivots.result_for(t, 1)));
    }

    /// The first checks of csrsv, and of bsrsv's analysis and solve.
    void check_front(rocsparse_status policies) const {
        require({pointers(a.descr, info), enums(op),
                 a.blocks ? enums(a.blocks->direction) : rocsparse_status_success, policies,
                 implemented(!a.blocks || op != rocsparse_operation_conjugate_transpose),
                 general_and_sorted(a.descr), sizes(a.m, a.nnz), a.check_side()});
    }

    [[nodiscard]] rocsparse_status check_and_analyse(const Call& call,
                                                     rocsparse_analysis_policy analysis,
                                                     rocsparse_solve_policy policy,
                                                     void* temp_buffer) const {
        check_front(enums(analysis, policy));
        if (a.m == 0) return rocsparse_status_success;
        require({pointers(temp_buffer), a.check_arrays()});
        return analyse(call, analysis);
    }

    [[nodiscard]] rocsparse_status check_and_solve(const Call& call, Scalar alpha, Array x, Array y,
                                                   rocsparse_solve_policy policy,
                                                   void* temp_buffer) const {
        check_front(enums(policy));
        if (a.m == 0) return rocsparse_status_success;
        require({pointers(x.data, y.data, temp_buffer, alpha.data), a.check_arrays()});
        return solve(call, alpha, x, y);
    }
};

/// The operands of csrsm.
struct ManySides {
    Triangular t;
    rocsparse_operation op_b;
    int64_t nrhs;
    Scalar alpha;
    Array b;
    int64_t ldb;

    [[nodiscard]] Dense dense() const {
        const bool is_plain = op_b == rocsparse_operation_none;
        return {is_plain ? t.a.m : nrhs, is_plain ? nrhs : t.a.m, ldb, b, rocsparse_order_column};
    }

    /// Tells whether there is anything to solve.
    [[nodiscard]] bool check(rocsparse_status policies, const void* buffer) const {
        require({enums(t.op, op_b), sizes(t.a.m, nrhs, t.a.nnz),
                 refuse_if(ld_is_short(dense()), rocsparse_status_invalid_size)});
        if (any_zero(t.a.m, nrhs)) return false;
        require({general_and_sorted(t.a.descr), t.a.check_arrays(), pointers(t.info), policies,
                 pointers(alpha.data, b.data, buffer)});
        return true;
    }
};

void check_solvable(const _rocsparse_spmat_descr& a, rocsparse_datatype compute_type) {
    require({implemented(has_supported_indices(a) && has_letter(compute_type) &&
                         a.values.type == compute_type && a.format != rocsparse_format_csc &&
                         !any_batched(a)),
             implemented(a.attributes.type == rocsparse_matrix_type_general ||
                         a.attributes.type == rocsparse_matrix_type_triangular),
             sorted(&a.attributes), refuse_if(a.rows != a.cols, rocsparse_status_invalid_size)});
}

waveblas_sparse_matrix stated_triangle(const _rocsparse_spmat_descr& a, rocsparse_operation op) {
    return triangle_of(view(a), a.attributes, op);
}

rocsparse_status preprocess(const Call& call, const _rocsparse_spmat_descr& a,
                            rocsparse_operation op) {
    return call.status(
        a.solves(a.attributes.fill_mode, op)
            .make(call.session(), waveblas_create_solve_plan, stated_triangle(a, op)));
}

/// set_pointers may have given the descriptor another pattern since.
waveblas_sparse_matrix preprocessed(const Call& call, const _rocsparse_spmat_descr& a,
                                    rocsparse_operation op) {
    const waveblas_sparse_matrix triangle = stated_triangle(a, op);
    SolverPlan& plan = a.solves(a.attributes.fill_mode, op);
    call.require(plan.follow(call.session(), waveblas_create_solve_plan, triangle));
    return plan.attached_to(triangle);
}

}  // namespace

rocsparse_status adapters::csrsv_buffer_size(const Call& /*call*/, rocsparse_operation trans,
                                             int64_t m, int64_t nnz, rocsparse_mat_descr descr,
                                             Array csr_val, Indices csr_row_ptr,
                                             Indices csr_col_ind, rocsparse_mat_info info,
                                             size_t* buffer_size) {
    const Triangular t{
        {m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind}, trans, info, &Analyses::csrsv};
    t.check_front(rocsparse_status_success);
    if (m > 0) require({t.a.check_arrays()});
    return report_solver_buffer(m, buffer_size);
}

rocsparse_status adapters::csrsv_analysis(const Call& call, rocsparse_operation trans, int64_t m,
                                          int64_t nnz, rocsparse_mat_descr descr, Array csr_val,
                                          Indices csr_row_ptr, Indices csr_col_ind,
                                          rocsparse_mat_info info,
                                          rocsparse_analysis_policy analysis,
                                          rocsparse_solve_policy solve, void* temp_buffer) {
    const Triangular t{
        {m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind}, trans, info, &Analyses::csrsv};
    return t.check_and_analyse(call, analysis, solve, temp_buffer);
}

rocsparse_status adapters::csrsv_solve(const Call& call, rocsparse_operation trans, int64_t m,
                                       int64_t nnz, Scalar alpha, rocsparse_mat_descr descr,
                                       Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                       rocsparse_mat_info info, Array x, Array y,
                                       rocsparse_solve_policy policy, void* temp_buffer) {
    const Triangular t{
        {m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind}, trans, info, &Analyses::csrsv};
    return t.check_and_solve(call, alpha, x, y, policy, temp_buffer);
}

rocsparse_status adapters::csrsv_zero_pivot(const Call& call, rocsparse_mat_descr /*descr*/,
                                            rocsparse_mat_info info, rocsparse_int* position) {
    return report_solve_pivot(call, info, position);
}

rocsparse_status adapters::csrsv_clear(const Call& call, rocsparse_mat_descr descr,
                                       rocsparse_mat_info info) {
    require({pointers(descr)});
    return clear(call, info, &Analyses::csrsv);
}

rocsparse_status adapters::bsrsv_buffer_size(const Call& /*call*/, rocsparse_direction dir,
                                             rocsparse_operation trans, int64_t mb, int64_t nnzb,
                                             rocsparse_mat_descr descr, Array bsr_val,
                                             Indices bsr_row_ptr, Indices bsr_col_ind,
                                             int64_t block_dim, rocsparse_mat_info info,
                                             size_t* buffer_size) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    require({enums(dir, trans), sizes(mb, nnzb), general_and_sorted(descr), a.check_arrays(),
             a.check_side(), pointers(info)});
    return report_solver_buffer(mb, buffer_size);
}

rocsparse_status adapters::bsrsv_analysis(const Call& call, rocsparse_direction dir,
                                          rocsparse_operation trans, int64_t mb, int64_t nnzb,
                                          rocsparse_mat_descr descr, Array bsr_val,
                                          Indices bsr_row_ptr, Indices bsr_col_ind,
                                          int64_t block_dim, rocsparse_mat_info info,
                                          rocsparse_analysis_policy analysis,
                                          rocsparse_solve_policy solve, void* temp_buffer) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Triangular{a, trans, info, &Analyses::bsrsv}.check_and_analyse(call, analysis, solve,
                                                                          temp_buffer);
}

rocsparse_status adapters::bsrsv_solve(const Call& call, rocsparse_direction dir,
                                       rocsparse_operation trans, int64_t mb, int64_t nnzb,
                                       Scalar alpha, rocsparse_mat_descr descr, Array bsr_val,
                                       Indices bsr_row_ptr, Indices bsr_col_ind, int64_t block_dim,
                                       rocsparse_mat_info info, Array x, Array y,
                                       rocsparse_solve_policy policy, void* temp_buffer) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Triangular{a, trans, info, &Analyses::bsrsv}.check_and_solve(call, alpha, x, y, policy,
                                                                        temp_buffer);
}

rocsparse_status adapters::bsrsv_zero_pivot(const Call& call, rocsparse_mat_info info,
                                            rocsparse_int* position) {
    return report_solve_pivot(call, info, position);
}

rocsparse_status adapters::bsrsv_clear(const Call& call, rocsparse_mat_info info) {
    return clear(call, info, &Analyses::bsrsv);
}

rocsparse_status adapters::csrsm_buffer_size(const Call& /*call*/, rocsparse_operation trans_A,
                                             rocsparse_operation trans_B, int64_t m, int64_t nrhs,
                                             int64_t nnz, Scalar alpha, rocsparse_mat_descr descr,
                                             Array csr_val, Indices csr_row_ptr,
                                             Indices csr_col_ind, Array B, int64_t ldb,
                                             rocsparse_mat_info info, rocsparse_solve_policy policy,
                                             size_t* buffer_size) {
    const Triangular t{
        {m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind}, trans_A, info, &Analyses::csrsm};
    const bool has_work =
        ManySides{t, trans_B, nrhs, alpha, B, ldb}.check(enums(policy), buffer_size);
    return report_solver_buffer(has_work ? m : 0, buffer_size);
}

rocsparse_status adapters::csrsm_analysis(const Call& call, rocsparse_operation trans_A,
                                          rocsparse_operation trans_B, int64_t m, int64_t nrhs,
                                          int64_t nnz, Scalar alpha, rocsparse_mat_descr descr,
                                          Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                          Array B, int64_t ldb, rocsparse_mat_info info,
                                          rocsparse_analysis_policy analysis,
                                          rocsparse_solve_policy solve, void* temp_buffer) {
    const Triangular t{
        {m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind}, trans_A, info, &Analyses::csrsm};
    if (!ManySides{t, trans_B, nrhs, alpha, B, ldb}.check(enums(analysis, solve), temp_buffer))
        return rocsparse_status_success;
    return t.analyse(call, analysis);
}

rocsparse_status adapters::csrsm_solve(const Call& call, rocsparse_operation trans_A,
                                       rocsparse_operation trans_B, int64_t m, int64_t nrhs,
                                       int64_t nnz, Scalar alpha, rocsparse_mat_descr descr,
                                       Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                       Array B, int64_t ldb, rocsparse_mat_info info,
                                       rocsparse_solve_policy policy, void* temp_buffer) {
    const Triangular t{
        {m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind}, trans_A, info, &Analyses::csrsm};
    const ManySides sides{t, trans_B, nrhs, alpha, B, ldb};
    if (!sides.check(enums(policy), temp_buffer)) return rocsparse_status_success;
    const waveblas_sparse_matrix a = t.planned();
    const waveblas_matrix b = operand(trans_B, sides.dense(), m, nrhs);
    waveblas_matrix x = b;
    x.flags = 0;
    return call.status(waveblas_sptrsm(call.native(), call.scalar(alpha), a, b, x,
                                       info->solvers.pivots.result_for(a, 1)));
}

rocsparse_status adapters::csrsm_zero_pivot(const Call& call, rocsparse_mat_info info,
                                            rocsparse_int* position) {
    return report_solve_pivot(call, info, position);
}

rocsparse_status adapters::csrsm_clear(const Call& call, rocsparse_mat_info info) {
    return clear(call, info, &Analyses::csrsm);
}

rocsparse_status adapters::spsv(const Call& call, rocsparse_operation trans, const void* alpha,
                                rocsparse_const_spmat_descr mat, rocsparse_const_dnvec_descr x,
                                rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                rocsparse_spsv_alg alg, rocsparse_spsv_stage stage,
                                size_t* buffer_size, void* temp_buffer) {
    require({enums(trans), pointers(alpha, mat, x, y), enums(compute_type, alg, stage),
             refuse_if(buffer_size == nullptr && temp_buffer == nullptr,
                       rocsparse_status_invalid_pointer)});
    require({implemented(x->values.type == compute_type && y->values.type == compute_type)});
    check_solvable(*mat, compute_type);
    if (stage == rocsparse_spsv_stage_buffer_size)
        return answer(out(buffer_size, token_buffer_size));
    if (mat->rows == 0) return rocsparse_status_success;
    require({pointers(temp_buffer)});
    if (stage == rocsparse_spsv_stage_preprocess) return preprocess(call, *mat, trans);
    require({refuse_if(x->size < mat->rows || y->size < mat->rows, rocsparse_status_invalid_size)});
    return call.status(waveblas_sptrsv(call.native(), call.scalar({alpha, compute_type}),
                                       preprocessed(call, *mat, trans), view(x->values, mat->rows),
                                       view(y->values, mat->rows), waveblas_no_result()));
}

rocsparse_status adapters::spsm(const Call& call, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void* alpha,
                                rocsparse_const_spmat_descr matA, rocsparse_const_dnmat_descr matB,
                                rocsparse_dnmat_descr matC, rocsparse_datatype compute_type,
                                rocsparse_spsm_alg alg, rocsparse_spsm_stage stage,
                                size_t* buffer_size, void* temp_buffer) {
    require({enums(trans_A, trans_B), pointers(alpha, matA, matB, matC), enums(compute_type)});
    const bool asks_size = stage == rocsparse_spsm_stage_buffer_size;
    require({implemented(matA->values.type == compute_type && matB->values.type == compute_type &&
                         matC->values.type == compute_type),
             enums(alg, stage),
             refuse_if(asks_size && buffer_size == nullptr, rocsparse_status_invalid_pointer),
             implemented(!any_batched(*matB, *matC))});
    check_solvable(*matA, compute_type);
    if (asks_size) return answer(out(buffer_size, token_buffer_size));
    const int64_t m = matA->rows;
    if (any_zero(m, matC->cols)) return rocsparse_status_success;
    if (matA->format == rocsparse_format_coo) require({pointers(temp_buffer)});
    if (stage == rocsparse_spsm_stage_preprocess) return preprocess(call, *matA, trans_A);
    require(
        {pointers(temp_buffer), refuse_if(matC->rows < m || !covers(trans_B, *matB, m, matC->cols),
                                          rocsparse_status_invalid_size)});
    return call.status(waveblas_sptrsm(
        call.native(), call.scalar({alpha, compute_type}), preprocessed(call, *matA, trans_A),
        operand(trans_B, *matB, m, matC->cols), view(*matC, m, matC->cols), waveblas_no_result()));
}

}  // namespace waveblas::compat::rocsparse
