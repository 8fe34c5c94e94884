// csritilu0. It has no info to own a plan, so each stage makes its own. Every algorithm runs the
// same sweeps, whose limit is the same.
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <vector>

#include "rocsparse-solvers.hpp"
#include "rocsparse/protocol.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// The start of the buffer. The norms of each sweep follow it.
struct SweepLog {
    int64_t sweeps;
    int64_t options;
};

struct SweepNorms {
    double residual;
    double correction;
};

const void* norms_in(const void* buffer) {
    return static_cast<const SweepLog*>(buffer) + 1;
}

bool asks(int64_t options, rocsparse_itilu0_option option) {
    return (options & option) != 0;
}

/// A descriptor of its own, and the matrix that it describes.
struct Iterated {
    Iterated(int64_t m, int64_t nnz, Array values, Indices offsets, Indices indices,
             rocsparse_index_base base)
        : descr{.base = base}, a{m, m, nnz, &descr, values, offsets, indices} {}
    Iterated(const Iterated&) = delete;
    Iterated& operator=(const Iterated&) = delete;
    ~Iterated() = default;

    /// For the size and preprocess stages. Tells whether there are rows.
    [[nodiscard]] bool check(rocsparse_itilu0_alg alg, int64_t options, int64_t most_sweeps,
                             rocsparse_datatype type, rocsparse_status buffer) const {
        require({enums(alg),
                 refuse_if(any_negative(options, most_sweeps), rocsparse_status_invalid_value),
                 sizes(a.m, a.nnz), a.check_pattern(), enums(descr.base, type), buffer});
        if (a.m == 0) return false;
        require(
            {refuse_if(a.nnz == 0, rocsparse_status_zero_pivot), implemented(has_letter(type))});
        return true;
    }

    [[nodiscard]] SolverPlan analyse(const Call& call) const {
        SolverPlan plan;
        call.require(plan.make(call.session(), waveblas_create_factor_plan, a.view()));
        require({refuse_if(plan.missing_diagonal() >= 0, rocsparse_status_zero_pivot)});
        return plan;
    }

    _rocsparse_mat_descr descr;
    Compressed a;
};

/// Of complex values, the one with the greatest sum of parts stands for the largest.
double largest_value(const Call& call, const Compressed& a) {
    int64_t place = 0;
    call.require(waveblas_iamax(call.native(), view(a.values, a.nnz), 0,
                                waveblas_host_result(WAVEBLAS_I64, &place)));
    const auto value =
        call.session().fetch(a.values.native(), advanced(a.values.data, a.values.native(), place));
    if (!value) throw Refusal{rocsparse_status_internal_error};
    return std::hypot(value->real, value->imag);
}

bool has_zero_pivot(const Call& call, waveblas_sparse_matrix factors, Array values) {
    factors.values = values.data;
    const waveblas_sparse_matrix upper = waveblas_sparse_upper(factors);
    SolverPlan plan;
    call.require(plan.make(call.session(), waveblas_create_solve_plan, upper));
    int64_t row = -1;
    find_zero_pivot(call, plan.attached_to(upper), waveblas_host_result(WAVEBLAS_I64, &row));
    return row >= 0;
}

bool has_converged(rocsparse_itilu0_alg alg, int64_t options, const SweepNorms& norms,
                   double tolerance) {
    const bool by_residual = asks(options, rocsparse_itilu0_option_compute_nrm_residual);
    const bool by_correction = asks(options, rocsparse_itilu0_option_compute_nrm_correction) &&
                               (alg >= rocsparse_itilu0_alg_sync_split || !by_residual);
    if (!asks(options, rocsparse_itilu0_option_stopping_criteria) ||
        (!by_residual && !by_correction))
        return false;
    // A sweep that changes nothing has left only rounding errors.
    return norms.correction == 0 || ((!by_residual || norms.residual <= tolerance) &&
                                     (!by_correction || norms.correction <= tolerance));
}

}  // namespace

rocsparse_status adapters::csritilu0_buffer_size(const Call& /*call*/, rocsparse_itilu0_alg alg,
                                                 rocsparse_int option, int64_t nmaxiter, int64_t m,
                                                 int64_t nnz, Indices csr_row_ptr,
                                                 Indices csr_col_ind, rocsparse_index_base idx_base,
                                                 rocsparse_datatype datatype, size_t* buffer_size) {
    const Iterated matrix(m, nnz, no_values, csr_row_ptr, csr_col_ind, idx_base);
    const bool has_rows = matrix.check(alg, option, nmaxiter, datatype, pointers(buffer_size));
    const int64_t logged = asks(option, rocsparse_itilu0_option_convergence_history) ? nmaxiter : 0;
    return answer(out(buffer_size, has_rows ? sizeof(SweepLog) + logged * sizeof(SweepNorms) : 0));
}

rocsparse_status adapters::csritilu0_preprocess(const Call& call, rocsparse_itilu0_alg alg,
                                                rocsparse_int option, int64_t nmaxiter, int64_t m,
                                                int64_t nnz, Indices csr_row_ptr,
                                                Indices csr_col_ind, rocsparse_index_base idx_base,
                                                rocsparse_datatype datatype, size_t buffer_size,
                                                void* buffer) {
    const Iterated matrix(m, nnz, no_values, csr_row_ptr, csr_col_ind, idx_base);
    if (matrix.check(alg, option, nmaxiter, datatype, arrays(buffer_size > 0 ? 1 : 0, buffer)))
        static_cast<void>(matrix.analyse(call));
    return rocsparse_status_success;
}

rocsparse_status adapters::csritilu0_compute(const Call& call, rocsparse_itilu0_alg alg,
                                             rocsparse_int option, rocsparse_int* nmaxiter,
                                             Value tol, int64_t m, int64_t nnz, Indices csr_row_ptr,
                                             Indices csr_col_ind, Array csr_val, Array ilu0,
                                             rocsparse_index_base idx_base, size_t buffer_size,
                                             void* buffer) {
    const Iterated matrix(m, nnz, csr_val, csr_row_ptr, csr_col_ind, idx_base);
    const double tolerance = tol.number().real;
    require({enums(alg), refuse_if(option < 0, rocsparse_status_invalid_value), pointers(nmaxiter),
             refuse_if(tolerance < 0, rocsparse_status_invalid_value), sizes(m, nnz),
             matrix.a.check_arrays(), arrays(nnz, ilu0.data), enums(idx_base),
             arrays(buffer_size > 0 ? 1 : 0, buffer)});
    if (any_zero(m, nnz)) {
        *nmaxiter = 0;
        return refuse_if(m > 0, rocsparse_status_zero_pivot);
    }
    const bool keeps_history = asks(option, rocsparse_itilu0_option_convergence_history);
    const size_t needed =
        sizeof(SweepLog) + (keeps_history ? std::max(*nmaxiter, 0) * sizeof(SweepNorms) : 0);
    require({refuse_if(buffer_size < needed, rocsparse_status_invalid_size)});

    const SolverPlan plan = matrix.analyse(call);
    const double scale = largest_value(call, matrix.a);
    require({refuse_if(scale == 0, rocsparse_status_zero_pivot)});
    std::vector<SweepNorms> history;
    while (std::ssize(history) < *nmaxiter) {
        SweepNorms& norms = history.emplace_back();
        call.require(waveblas_ilu0_sweep(call.native(), plan.attached_to(matrix.a.view()),
                                         view(ilu0, nnz),
                                         waveblas_host_result(WAVEBLAS_F64, &norms)));
        norms.residual /= scale;
        // U has the scale of the matrix, but L has none.
        norms.correction /= std::min(scale, 1.0);
        if (asks(option, rocsparse_itilu0_option_verbose))
            std::printf("csritilu0 sweep %zu: residual %g, correction %g\n", history.size(),
                        norms.residual, norms.correction);
        // A zero pivot holds back the entries that it would divide.
        const bool has_just_stopped =
            norms.correction == 0 && (history.size() < 2 || history.end()[-2].correction != 0);
        const bool is_stuck =
            has_just_stopped && norms.residual != 0 &&
            (!std::isfinite(norms.residual) || has_zero_pivot(call, matrix.a.view(), ilu0));
        require({refuse_if(is_stuck, rocsparse_status_zero_pivot)});
        if (has_converged(alg, option, norms, tolerance)) break;
    }
    *nmaxiter = static_cast<rocsparse_int>(history.size());
    const SweepLog log{std::ssize(history), option};
    copy_and_wait(call.session(), buffer, &log, sizeof log);
    if (keeps_history)
        copy_and_wait(call.session(), norms_in(buffer), history.data(),
                      history.size() * sizeof(SweepNorms));
    return rocsparse_status_success;
}

rocsparse_status adapters::csritilu0_history(const Call& call, rocsparse_itilu0_alg alg,
                                             rocsparse_int* niter, Array data, size_t buffer_size,
                                             void* buffer) {
    require({enums(alg), pointers(niter, data.data), arrays(buffer_size > 0 ? 1 : 0, buffer)});
    if (buffer_size < sizeof(SweepLog)) return answer(out(niter, 0));
    const SweepLog log = download<SweepLog>(call.session(), buffer, 1)[0];
    const auto room = static_cast<int64_t>((buffer_size - sizeof log) / sizeof(SweepNorms));
    require({refuse_if(!asks(log.options, rocsparse_itilu0_option_convergence_history) ||
                           log.sweeps < 0 || log.sweeps > room,
                       rocsparse_status_internal_error)});
    const auto sweeps = download<SweepNorms>(call.session(), norms_in(buffer), log.sweeps);
    const waveblas_type type = data.native();
    // `data` may be device memory: upstream writes it from the host, which can work on AMD.
    const auto store = [&](rocsparse_itilu0_option option, double SweepNorms::* norm,
                           int64_t first) {
        if (!asks(log.options, option)) return;
        std::vector<std::byte> numbers(sweeps.size() * size_of(type));
        for (size_t i = 0; i < sweeps.size(); ++i)
            store_number(type, {sweeps[i].*norm}, advanced(numbers.data(), type, i));
        copy_and_wait(call.session(), advanced(data.data, type, first), numbers.data(),
                      numbers.size());
    };
    store(rocsparse_itilu0_option_compute_nrm_correction, &SweepNorms::correction, 0);
    store(rocsparse_itilu0_option_compute_nrm_residual, &SweepNorms::residual, log.sweeps);
    return answer(out(niter, static_cast<rocsparse_int>(log.sweeps)));
}

}  // namespace waveblas::compat::rocsparse
