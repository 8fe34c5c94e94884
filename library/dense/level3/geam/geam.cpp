#include "dense/level3/geam/geam.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

namespace {

GeamCall with_col_major_c(GeamCall call) {
    if (is_col_major(call.c)) return call;
    for (waveblas_matrix* view : {&call.a, &call.b, &call.c}) *view = waveblas_transposed(*view);
    return call;
}

void check_input_data(const char* name, const Scalar& scalar, const waveblas_matrix& input,
                      const waveblas_matrix& c) {
    if (scalar.known_to_be(0)) return;
    check_data(name, input);
    check_apart_or_same(name, input, "c", c);
}

CallDescription describe(const Context& context, const GeamCall& call) {
    const auto& [alpha, a, beta, b, c] = call;
    const auto is_c = [&](const waveblas_matrix& input) {
        return is_output(input, call.c) && is_col_major(input) &&
               input.col_stride == call.c.col_stride;
    };
    auto description = CallDescription(context, join("geam", batch_suffix(c.batch)))
                           .type("r", c.type)
                           .operation("transposeA", !is_col_major(a), is_conjugated(a))
                           .operation("transposeB", !is_col_major(b), is_conjugated(b))
                           .shape("m", c.rows)
                           .shape("n", c.cols)
                           .scalar("alpha", alpha)
                           .matrix("a", a, c.batch)
                           .scalar("beta", beta)
                           .matrix("b", b, c.batch)
                           .matrix("c", c, c.batch)
                           .batch_count(c.batch);
    const std::string in_place = join(is_c(a) ? "A" : "", is_c(b) ? "B" : "");
    if (!in_place.empty()) description.shape("in_place", in_place);
    return description;
}

}  // namespace

void waveblas::scaled_copy(Context& context, const Scalar& alpha, const waveblas_matrix& a,
                           const waveblas_matrix& c) {
    geam_table().find({c.type})(context, with_col_major_c({alpha, a, {}, c, c}));
}

waveblas_status waveblas_geam(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_scalar beta, waveblas_matrix b, waveblas_matrix c) {
    return run_routine(handle, "geam", [&](Handle& context) {
        check_view("c", c, dense_output);
        check_input("a", a, c);
        check_input("b", b, c);
        const auto launch = geam_table().find({c.type});
        GeamCall call = with_col_major_c(
            {read_scalar("alpha", alpha, c.type), a, read_scalar("beta", beta, c.type), b, c});
        NullOperands nulls(context);
        if (!is_empty(c)) {
            check_data("c", c);
            nulls.allow("a", a.data, call.alpha);
            nulls.allow("b", b.data, call.beta);
            check_input_data("a", call.alpha, a, c);
            check_input_data("b", call.beta, b, c);
        }

        if (context.log) context.log->record(describe(context, call));
        if (is_empty(c)) return;
        nulls.guard("c", c, [&] {
            Scratch scratch(context);
            read_first(context, scratch, call.alpha, c);
            read_first(context, scratch, call.beta, c);
            launch(context, call);
        });
    });
}
