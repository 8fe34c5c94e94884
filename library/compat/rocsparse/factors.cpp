// csrilu0, csric0, bsrilu0 and bsric0.
#include "rocsparse-solvers.hpp"
#include "rocsparse/protocol.hpp"

namespace waveblas::compat::rocsparse {
namespace {

using FactorSlot = SolverPlan Analyses::*;

/// The operands of any stage of a factorisation.
struct Factors {
    FactorSlot slot;
    Compressed a;
    rocsparse_mat_info info;

    [[nodiscard]] bool is_lu() const {
        return slot == &Analyses::csrilu0 || slot == &Analyses::bsrilu0;
    }

    void check() const {
        require({a.blocks ? enums(a.blocks->direction) : rocsparse_status_success,
                 sizes(a.m, a.nnz), general_and_sorted(a.descr), a.check_arrays(), a.check_side(),
                 pointers(info)});
    }

    [[nodiscard]] rocsparse_status report_buffer(size_t* buffer_size) const {
        check();
        return report_solver_buffer(a.m, buffer_size);
    }

    [[nodiscard]] rocsparse_status analyse(const Call& call, rocsparse_analysis_policy analysis,
                                           rocsparse_solve_policy policy, void* temp_buffer) const {
        check();
        require({enums(analysis, policy), arrays(a.m, temp_buffer)});
        if (a.m == 0) return rocsparse_status_success;
        Analyses& all = info->solvers;
        const SolverPlan& twin =
            a.blocks ? (is_lu() ? all.bsric0 : all.bsrilu0) : (is_lu() ? all.csric0 : all.csrilu0);
        return rocsparse::analyse(call, all, waveblas_create_factor_plan, a.view(), analysis,
                                  all.*slot, twin, /*has_kindred=*/false);
    }

    [[nodiscard]] rocsparse_status factor(const Call& call, rocsparse_solve_policy policy,
                                          void* temp_buffer) const {
        if (slot == &Analyses::csrilu0 && a.m == 0) return rocsparse_status_success;
        check();
        require({enums(policy), arrays(a.m, temp_buffer)});
        if (a.m == 0) return rocsparse_status_success;
        Analyses& all = info->solvers;
        const waveblas_sparse_matrix planned = (all.*slot).attached_to(a.view());
        if (is_lu() && all.boost) {
            // Small pivots are then mended, and only the zero ones that remain are news.
            return call.status(
                waveblas_ilu0(call.native(), planned, call.scalar(all.boost->tolerance),
                              call.scalar(all.boost->value), all.pivots.result_for(planned, 1)));
        }
        return call.status((is_lu() ? waveblas_ilu0 : waveblas_ic0)(
            call.native(), planned, waveblas_host_scalar(WAVEBLAS_F64, &all.tolerance),
            waveblas_real(0), all.pivots.result_for(planned, 2)));
    }
};

rocsparse_status report_factor_pivot(const Call& call, rocsparse_mat_info info, FactorSlot slot,
                                     PivotRecord::Kind kind, rocsparse_int* position) {
    return report_pivot(call, info, kind, position,
                        [&](const Analyses& all) { return bool{all.*slot}; });
}

rocsparse_status set_tolerance(rocsparse_mat_info info, double tolerance) {
    require({pointers(info), refuse_if(tolerance < 0, rocsparse_status_invalid_value)});
    info->solvers.tolerance = tolerance;
    return rocsparse_status_success;
}

rocsparse_status get_tolerance(rocsparse_mat_info info, double* tolerance) {
    require({pointers(info)});
    return answer(out(tolerance, info->solvers.tolerance));
}

rocsparse_status set_boost(rocsparse_mat_info info, bool enabled, const Boost& boost) {
    require({pointers(info)});
    info->solvers.boost.reset();
    if (!enabled) return rocsparse_status_success;
    require({pointers(boost.tolerance.data, boost.value.data)});
    info->solvers.boost = boost;
    return rocsparse_status_success;
}

}  // namespace

rocsparse_status adapters::csrilu0_buffer_size(const Call& /*call*/, int64_t m, int64_t nnz,
                                               rocsparse_mat_descr descr, Array csr_val,
                                               Indices csr_row_ptr, Indices csr_col_ind,
                                               rocsparse_mat_info info, size_t* buffer_size) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    return Factors{&Analyses::csrilu0, a, info}.report_buffer(buffer_size);
}

rocsparse_status adapters::csrilu0_analysis(const Call& call, int64_t m, int64_t nnz,
                                            rocsparse_mat_descr descr, Array csr_val,
                                            Indices csr_row_ptr, Indices csr_col_ind,
                                            rocsparse_mat_info info,
                                            rocsparse_analysis_policy analysis,
                                            rocsparse_solve_policy solve, void* temp_buffer) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    return Factors{&Analyses::csrilu0, a, info}.analyse(call, analysis, solve, temp_buffer);
}

rocsparse_status adapters::csrilu0(const Call& call, int64_t m, int64_t nnz,
                                   rocsparse_mat_descr descr, Array csr_val, Indices csr_row_ptr,
                                   Indices csr_col_ind, rocsparse_mat_info info,
                                   rocsparse_solve_policy policy, void* temp_buffer) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    return Factors{&Analyses::csrilu0, a, info}.factor(call, policy, temp_buffer);
}

rocsparse_status adapters::csrilu0_zero_pivot(const Call& call, rocsparse_mat_info info,
                                              rocsparse_int* position) {
    return report_factor_pivot(call, info, &Analyses::csrilu0, PivotRecord::zero, position);
}

rocsparse_status adapters::csrilu0_singular_pivot(const Call& call, rocsparse_mat_info info,
                                                  rocsparse_int* position) {
    return report_factor_pivot(call, info, &Analyses::csrilu0, PivotRecord::singular, position);
}

rocsparse_status adapters::csrilu0_clear(const Call& call, rocsparse_mat_info info) {
    return clear(call, info, &Analyses::csrilu0);
}

rocsparse_status adapters::csrilu0_set_tolerance(const Call& /*call*/, rocsparse_mat_info info,
                                                 double tolerance) {
    return set_tolerance(info, tolerance);
}

rocsparse_status adapters::csrilu0_get_tolerance(const Call& /*call*/, rocsparse_mat_info info,
                                                 double* tolerance) {
    return get_tolerance(info, tolerance);
}

rocsparse_status adapters::csrilu0_numeric_boost(const Call& /*call*/, rocsparse_mat_info info,
                                                 int enable_boost, Scalar boost_tol,
                                                 Scalar boost_val) {
    return set_boost(info, enable_boost != 0, {boost_tol, boost_val});
}

rocsparse_status adapters::csric0_buffer_size(const Call& /*call*/, int64_t m, int64_t nnz,
                                              rocsparse_mat_descr descr, Array csr_val,
                                              Indices csr_row_ptr, Indices csr_col_ind,
                                              rocsparse_mat_info info, size_t* buffer_size) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    return Factors{&Analyses::csric0, a, info}.report_buffer(buffer_size);
}

rocsparse_status adapters::csric0_analysis(const Call& call, int64_t m, int64_t nnz,
                                           rocsparse_mat_descr descr, Array csr_val,
                                           Indices csr_row_ptr, Indices csr_col_ind,
                                           rocsparse_mat_info info,
                                           rocsparse_analysis_policy analysis,
                                           rocsparse_solve_policy solve, void* temp_buffer) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    return Factors{&Analyses::csric0, a, info}.analyse(call, analysis, solve, temp_buffer);
}

rocsparse_status adapters::csric0(const Call& call, int64_t m, int64_t nnz,
                                  rocsparse_mat_descr descr, Array csr_val, Indices csr_row_ptr,
                                  Indices csr_col_ind, rocsparse_mat_info info,
                                  rocsparse_solve_policy policy, void* temp_buffer) {
    const Compressed a{m, m, nnz, descr, csr_val, csr_row_ptr, csr_col_ind};
    return Factors{&Analyses::csric0, a, info}.factor(call, policy, temp_buffer);
}

rocsparse_status adapters::csric0_zero_pivot(const Call& call, rocsparse_mat_info info,
                                             rocsparse_int* position) {
    return report_factor_pivot(call, info, &Analyses::csric0, PivotRecord::zero, position);
}

rocsparse_status adapters::csric0_singular_pivot(const Call& call, rocsparse_mat_info info,
                                                 rocsparse_int* position) {
    return report_factor_pivot(call, info, &Analyses::csric0, PivotRecord::singular, position);
}

rocsparse_status adapters::csric0_clear(const Call& call, rocsparse_mat_info info) {
    return clear(call, info, &Analyses::csric0);
}

rocsparse_status adapters::csric0_set_tolerance(const Call& /*call*/, rocsparse_mat_info info,
                                                double tolerance) {
    return set_tolerance(info, tolerance);
}

rocsparse_status adapters::csric0_get_tolerance(const Call& /*call*/, rocsparse_mat_info info,
                                                double* tolerance) {
    return get_tolerance(info, tolerance);
}

rocsparse_status adapters::bsrilu0_buffer_size(const Call& /*call*/, rocsparse_direction dir,
                                               int64_t mb, int64_t nnzb, rocsparse_mat_descr descr,
                                               Array bsr_val, Indices bsr_row_ptr,
                                               Indices bsr_col_ind, int64_t block_dim,
                                               rocsparse_mat_info info, size_t* buffer_size) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Factors{&Analyses::bsrilu0, a, info}.report_buffer(buffer_size);
}

rocsparse_status adapters::bsrilu0_analysis(const Call& call, rocsparse_direction dir, int64_t mb,
                                            int64_t nnzb, rocsparse_mat_descr descr, Array bsr_val,
                                            Indices bsr_row_ptr, Indices bsr_col_ind,
                                            int64_t block_dim, rocsparse_mat_info info,
                                            rocsparse_analysis_policy analysis,
                                            rocsparse_solve_policy solve, void* temp_buffer) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Factors{&Analyses::bsrilu0, a, info}.analyse(call, analysis, solve, temp_buffer);
}

rocsparse_status adapters::bsrilu0(const Call& call, rocsparse_direction dir, int64_t mb,
                                   int64_t nnzb, rocsparse_mat_descr descr, Array bsr_val,
                                   Indices bsr_row_ptr, Indices bsr_col_ind, int64_t block_dim,
                                   rocsparse_mat_info info, rocsparse_solve_policy policy,
                                   void* temp_buffer) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Factors{&Analyses::bsrilu0, a, info}.factor(call, policy, temp_buffer);
}

rocsparse_status adapters::bsrilu0_zero_pivot(const Call& call, rocsparse_mat_info info,
                                              rocsparse_int* position) {
    return report_factor_pivot(call, info, &Analyses::bsrilu0, PivotRecord::zero, position);
}

rocsparse_status adapters::bsrilu0_clear(const Call& call, rocsparse_mat_info info) {
    return clear(call, info, &Analyses::bsrilu0);
}

rocsparse_status adapters::bsrilu0_numeric_boost(const Call& /*call*/, rocsparse_mat_info info,
                                                 int enable_boost, Scalar boost_tol,
                                                 Scalar boost_val) {
    return set_boost(info, enable_boost != 0, {boost_tol, boost_val});
}

rocsparse_status adapters::bsric0_buffer_size(const Call& /*call*/, rocsparse_direction dir,
                                              int64_t mb, int64_t nnzb, rocsparse_mat_descr descr,
                                              Array bsr_val, Indices bsr_row_ptr,
                                              Indices bsr_col_ind, int64_t block_dim,
                                              rocsparse_mat_info info, size_t* buffer_size) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Factors{&Analyses::bsric0, a, info}.report_buffer(buffer_size);
}

rocsparse_status adapters::bsric0_analysis(const Call& call, rocsparse_direction dir, int64_t mb,
                                           int64_t nnzb, rocsparse_mat_descr descr, Array bsr_val,
                                           Indices bsr_row_ptr, Indices bsr_col_ind,
                                           int64_t block_dim, rocsparse_mat_info info,
                                           rocsparse_analysis_policy analysis,
                                           rocsparse_solve_policy solve, void* temp_buffer) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Factors{&Analyses::bsric0, a, info}.analyse(call, analysis, solve, temp_buffer);
}

rocsparse_status adapters::bsric0(const Call& call, rocsparse_direction dir, int64_t mb,
                                  int64_t nnzb, rocsparse_mat_descr descr, Array bsr_val,
                                  Indices bsr_row_ptr, Indices bsr_col_ind, int64_t block_dim,
                                  rocsparse_mat_info info, rocsparse_solve_policy policy,
                                  void* temp_buffer) {
    const Compressed a{mb,      mb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    return Factors{&Analyses::bsric0, a, info}.factor(call, policy, temp_buffer);
}

rocsparse_status adapters::bsric0_zero_pivot(const Call& call, rocsparse_mat_info info,
                                             rocsparse_int* position) {
    return report_factor_pivot(call, info, &Analyses::bsric0, PivotRecord::zero, position);
}

rocsparse_status adapters::bsric0_clear(const Call& call, rocsparse_mat_info info) {
    return clear(call, info, &Analyses::bsric0);
}

}  // namespace waveblas::compat::rocsparse
