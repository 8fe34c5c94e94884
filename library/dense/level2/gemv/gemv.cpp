#include "dense/level2/gemv/gemv.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const GemvCall& call) {
    const auto& [alpha, a, x, beta, y] = call;
    const waveblas_matrix stored = as_stored(a);
    return CallDescription(context, join("gemv", batch_suffix(y.batch)))
        .type("r", a.type)
        .type("c_type", y.type)
        .operation("transposeA", !is_col_major(a), is_conjugated(a))
        .shape("m", stored.rows)
        .shape("n", stored.cols)
        .scalar("alpha", alpha)
        .matrix("a", a, y.batch)
        .vector("x", x, y.batch)
        .scalar("beta", beta)
        .vector("y", y, y.batch)
        .structure(a)
        .batch_count(y.batch);
}

}  // namespace

waveblas_status waveblas_gemv(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_vector x, waveblas_scalar beta, waveblas_vector y) {
    return run_routine(handle, "gemv", [&](Handle& context) {
        check_view("y", y, dense_output);
        check_view("a", a, with_any_structure(dense_input));
        check_structured_type("a", a);
        check_extent("a", "rows", a.rows, y.size);
        check_members("a", a.batch, y.batch);
        check_input("x", x, a.cols, a.type, y.batch);
        const auto launch = gemv_table().find({a.type, y.type});
        GemvCall call{read_scalar("alpha", alpha, y.type), a, x, read_scalar("beta", beta, y.type),
                      y};
        NullOperands nulls(context);
        if (!is_empty(y) && a.cols > 0) {
            nulls.allow("a", a.data, call.alpha);
            nulls.allow("x", x.data, call.alpha);
        }
        const bool has_product = a.cols > 0 && !call.alpha.known_to_be(0);
        const bool has_work = !is_empty(y) && (has_product || !call.beta.known_to_be(1));
        const waveblas_matrix output = as_column(y);
        if (has_work) check_data("y", y);
        if (has_work && has_product) {
            check_data("a", a);
            check_data("x", x);
            check_apart("a", a, "y", output);
            check_apart("x", as_column(x), "y", output);
        }

        if (context.log) context.log->record(describe(context, call));
        if (!has_product) call.alpha = {};
        nulls.guard("y", output, [&] {
            if (!has_work) return;
            Scratch scratch(context);
            read_first(context, scratch, call.alpha, output);
            read_first(context, scratch, call.beta, output);
            launch(context, call);
        });
    });
}
