#include "dense/level3/gemm/gemm.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

namespace {

void check_views(const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    check_view("d", d, {.batch = true, .triangular = true});
    check_view("a", a, dense_input);
    check_view("b", b, dense_input);
    check_view("c", c, {.conjugate = true, .batch = true, .repeats = true, .triangular = true});
    if (has_any(c, triangle_flags & ~d.flags))
        fail(WAVEBLAS_INVALID_VALUE, "c is triangular, but d is not the same triangle");
    check_same_type("b", b.type, a.type);
    check_same_type("c", c.type, d.type);
    check_extent("a", "rows", a.rows, d.rows);
    check_shape("b", b, a.cols, d.cols);
    check_shape("c", c, d.rows, d.cols);
    check_members("a", a.batch, d.batch);
    check_members("b", b.batch, d.batch);
    check_members("c", c.batch, d.batch);
}

GemmCall with_col_major_output(GemmCall call) {
    if (is_col_major(call.d)) return call;
    std::swap(call.a, call.b);
    for (auto* view : {&call.a, &call.b, &call.c, &call.d}) *view = waveblas_transposed(*view);
    return call;
}

CallDescription describe(const Context& context, const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const bool is_in_place = is_output(c, d);
    auto description = CallDescription(context, join("gemm", batch_suffix(d.batch)))
                           .type("r", a.type)
                           .type("c_type", d.type)
                           .operation("transposeA", !is_col_major(a), is_conjugated(a))
                           .operation("transposeB", !is_col_major(b), is_conjugated(b))
                           .shape("m", d.rows)
                           .shape("n", d.cols)
                           .shape("k", a.cols)
                           .scalar("alpha", alpha)
                           .matrix("a", a, d.batch)
                           .matrix("b", b, d.batch)
                           .scalar("beta", beta)
                           .matrix("c", is_in_place ? d : c, d.batch);
    if (!is_in_place) description.toggle("outofplace").matrix("d", d, d.batch);
    description.batch_count(d.batch);
    const bool transposes_c = !is_in_place && !is_col_major(c);
    if (transposes_c || is_conjugated(c))
        description.operation("transposeC", transposes_c, is_conjugated(c));
    if (has_any(d, triangle_flags))
        description.shape("uplo", has_any(d, WAVEBLAS_LOWER) ? "L" : "U");
    if (context.math_mode != WAVEBLAS_MATH_DEFAULT)
        description.shape("math_mode", context.math_mode);
    return description;
}

}  // namespace

waveblas_status waveblas_gemm(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c,
                              waveblas_matrix d) {
    return run_routine(handle, "gemm", [&](Handle& context) {
        GemmCall call{{}, a, b, {}, c, d};
        check_views(call);
        const auto launch = gemm_table().find({a.type, d.type});
        call.alpha = read_scalar("alpha", alpha, d.type);
        call.beta = read_scalar("beta", beta, d.type);
        NullOperands nulls(context);
        if (!is_empty(d) && a.cols > 0) {
            nulls.allow("a", a.data, call.alpha);
            nulls.allow("b", b.data, call.alpha);
        }
        if (!is_empty(d)) nulls.allow("c", c.data, call.beta);
        const bool has_product = a.cols > 0 && !call.alpha.known_to_be(0);
        const bool keeps_d = call.beta.known_to_be(1) && is_output(c, d) && !is_conjugated(c);
        const bool has_work = !is_empty(d) && (has_product || !keeps_d);
        if (has_work) check_data("d", d);
        if (has_work && has_product) {
            check_data("a", a);
            check_data("b", b);
            check_apart("a", a, "d", d);
            check_apart("b", b, "d", d);
        }
        if (has_work && !call.beta.known_to_be(0)) {
            check_data("c", c);
            check_apart_or_same("c", c, "d", d);
        }

        call = with_col_major_output(call);
        if (context.log) context.log->record(describe(context, call));
        if (!has_product) call.alpha = {};
        nulls.guard("d", call.d, [&] {
            if (!has_work) return;
            Scratch scratch(context);
            read_first(context, scratch, call.alpha, d);
            read_first(context, scratch, call.beta, d);
            launch(context, call);
        });
    });
}
