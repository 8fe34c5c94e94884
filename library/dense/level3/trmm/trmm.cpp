#include "dense/level3/trmm/trmm.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level3/geam/geam.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

namespace {

/// A row-major `c` makes it BLAS's call from the right, on the transposes.
CallDescription describe_sided(const Context& context, const char* routine, const GemmCall& call) {
    const bool left = is_col_major(call.d);
    const auto [alpha, first, second, beta, unused, c] = with_col_major_output(call);
    const waveblas_matrix &a = left ? first : second, &b = left ? second : first;
    auto description = CallDescription(context, join(routine, batch_suffix(c.batch)))
                           .type("r", c.type)
                           .shape("side", left ? "L" : "R")
                           .operation("transposeA", !is_col_major(a), is_conjugated(a))
                           .structure(a)
                           .operation("transposeB", !is_col_major(b), is_conjugated(b))
                           .shape("m", c.rows)
                           .shape("n", c.cols)
                           .scalar("alpha", alpha)
                           .matrix("a", a, c.batch)
                           .matrix("b", b, c.batch);
    if (!is_output(b, c) || !is_col_major(b))
        description.toggle("outofplace").matrix("c", c, c.batch);
    return description.batch_count(c.batch);
}

}  // namespace

void waveblas::run_with_triangle(Handle& context, const char* routine,
                                 DispatchTable<GemmCall> table, waveblas_scalar alpha,
                                 const waveblas_matrix& a, const waveblas_matrix& b,
                                 const waveblas_matrix& c) {
    check_view("c", c, dense_output);
    check_triangle("a", a, c.rows, c.type, c.batch);
    check_input("b", b, c);
    const auto launch = table.find({c.type});
    GemmCall call{read_scalar("alpha", alpha, c.type), a, b, {}, c, c};
    NullOperands nulls(context);
    if (!is_empty(c)) {
        check_data("c", c);
        nulls.allow("a", a.data, call.alpha);
        nulls.allow("b", b.data, call.alpha);
    }
    if (!is_empty(c) && !call.alpha.known_to_be(0)) {
        check_data("a", a);
        check_data("b", b);
        check_apart("a", a, "c", c);
        check_apart_or_same("b", b, "c", c);
    }

    if (context.log) context.log->record(describe_sided(context, routine, call));
    if (is_empty(c)) return;
    nulls.guard("c", c, [&] {
        if (call.alpha.known_to_be(0)) return scaled_copy(context, call.alpha, c, c);
        Scratch scratch(context);
        read_first(context, scratch, call.alpha, c);
        launch(context, call);
    });
}

waveblas_status waveblas_trmm(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_matrix b, waveblas_matrix c) {
    return run_routine(handle, "trmm", [&](Handle& context) {
        run_with_triangle(context, "trmm", trmm_table(), alpha, a, b, c);
    });
}
