#include "sparse/solvers/sptrsm/sptrsm.hpp"

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

using namespace waveblas;

namespace {

constexpr Accepts triangle{.conjugate = true, .triangular = true, .unit_diagonal = true};

/// What the three routines differ in.
struct SolveForm {
    const char* suffix;  ///< After the format, in logs.
    const char* input;
    const char* output;
    std::optional<Report> residual = std::nullopt;  ///< Of a sweep.
};

/// Gets checked dense operands, and `describe_dense` adds them to a log.
template <class Describe>
void solve(Handle& context, const SolveForm& form, const waveblas_scalar& alpha,
           const waveblas_sparse_matrix& a, const waveblas_matrix& b, const waveblas_matrix& c,
           const waveblas_result& zero_pivot, Describe describe_dense) {
    check_same_type("a", a.type, c.type);
    check_same_type(form.input, b.type, c.type);
    const auto launch = sptrsm_table().find({c.type});
    SptrsmCall call{required_plan<SolvePlan>(context, a),
                    read_scalar("alpha", alpha, c.type),
                    a,
                    b,
                    c,
                    {"zero_pivot", zero_pivot, Report::integers},
                    form.residual};
    const auto check_report = [&](const Report& report) {
        report.check(context);
        report.check_apart(form.output, c);
    };
    if (call.residual) check_report(*call.residual);
    check_report(call.zero_pivot);
    if (!is_empty(c)) {
        check_data(form.output, c);
        if (!call.alpha.known_to_be(0)) {
            check_data(form.input, b);
            (call.residual ? check_apart : check_apart_or_same)(form.input, b, form.output, c);
        }
        check_entries_apart(context, "a", a, form.output, c);
    }

    if (context.log) {
        CallDescription description(context, join(format_name(a), form.suffix));
        description.type("r", c.type)
            .operation("transposeA", false, is_conjugated(a))
            .shape("m", a.rows)
            .shape("sizennz", a.entries)
            .scalar("alpha", call.alpha)
            .address("a", a.values);
        describe_dense(describe_storage(description, a));
        context.log->record(call.residual.value_or(call.zero_pivot).describe(description));
    }
    Scratch scratch(context);
    read_first(context, scratch, call.alpha, c);
    launch(context, call);
}

waveblas_status solve_vector(waveblas_handle handle, const char* routine, const SolveForm& form,
                             const waveblas_scalar& alpha, const waveblas_sparse_matrix& a,
                             const waveblas_vector& x, const waveblas_vector& y,
                             const waveblas_result& zero_pivot) {
    return run_routine(handle, routine, [&](Handle& context) {
        check_square_operand(context, a, triangle, /*with_values=*/true);
        check_view("x", x, {.conjugate = true, .repeats = true});
        check_view("y", y);
        check_extent("x", "elements", x.size, a.rows);
        check_extent("y", "elements", y.size, a.rows);
        solve(context, form, alpha, a, as_column(x), as_column(y), zero_pivot,
              [&](CallDescription& description) {
                  description.vector("x", x, y.batch).vector("y", y, y.batch);
              });
    });
}

}  // namespace

waveblas_status waveblas_create_solve_plan(waveblas_handle handle, waveblas_sparse_matrix a,
                                           waveblas_plan* plan) {
    return create_plan(handle, "create_solve_plan", a, triangle, plan, analyse_triangle);
}

waveblas_status waveblas_sptrsv(waveblas_handle handle, waveblas_scalar alpha,
                                waveblas_sparse_matrix a, waveblas_vector x, waveblas_vector y,
                                waveblas_result zero_pivot) {
    return solve_vector(handle, "sptrsv", {"sv", "x", "y"}, alpha, a, x, y, zero_pivot);
}

waveblas_status waveblas_sptrsv_sweep(waveblas_handle handle, waveblas_scalar alpha,
                                      waveblas_sparse_matrix a, waveblas_vector x,
                                      waveblas_vector y, waveblas_result residual,
                                      waveblas_result zero_pivot) {
    const SolveForm form{"sv_sweep", "x", "y", Report{"residual", residual, Report::reals}};
    return solve_vector(handle, "sptrsv_sweep", form, alpha, a, x, y, zero_pivot);
}

waveblas_status waveblas_sptrsm(waveblas_handle handle, waveblas_scalar alpha,
                                waveblas_sparse_matrix a, waveblas_matrix b, waveblas_matrix c,
                                waveblas_result zero_pivot) {
    return run_routine(handle, "sptrsm", [&](Handle& context) {
        check_square_operand(context, a, triangle, /*with_values=*/true);
        check_view("b", b, {.conjugate = true});
        check_view("c", c);
        check_extent("c", "rows", c.rows, a.rows);
        check_shape("b", b, c.rows, c.cols);
        solve(context, {"sm", "b", "c"}, alpha, a, b, c, zero_pivot,
              [&](CallDescription& description) {
                  description.shape("n", c.cols)
                      .operation("transposeB", false, is_conjugated(b))
                      .matrix("b", b, c.batch)
                      .shape("orderB", is_col_major(b) ? 1 : 0)
                      .matrix("c", c, c.batch)
                      .shape("orderC", is_col_major(c) ? 1 : 0);
                  if (b.data != nullptr && is_output(b, c)) description.shape("in_place", "B");
              });
    });
}
