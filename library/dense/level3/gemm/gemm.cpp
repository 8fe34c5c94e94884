#include "dense/level3/gemm/gemm.hpp"

#include <utility>

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level3/gemm/gemm_structure.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const char* routine, const GemmCall& call) {
    auto description = describe_product(context, routine, call);
    const bool on_left = is_mirrored(call.a), on_right = is_mirrored(call.b);
    if (on_left || on_right) description.shape("side", on_left ? "L" : "R");
    description.structure(on_left ? call.a : on_right ? call.b : call.d);
    if (context.math_mode != WAVEBLAS_MATH_DEFAULT)
        description.shape("math_mode", context.math_mode);
    return description;
}

void run_gemm(Handle& context, GemmCall call, waveblas_scalar alpha, waveblas_scalar beta,
              bool adds_mirror_image) {
    const waveblas_matrix a = call.a, c = call.c, d = call.d;
    check_gemm_structures(call, adds_mirror_image);
    check_agreement(call);
    const auto launch = gemm_table().find({a.type, d.type});
    call.alpha = read_scalar("alpha", alpha, d.type);
    call.beta =
        (has_any(d, WAVEBLAS_HERMITIAN) ? read_real_scalar : read_scalar)("beta", beta, d.type);
    NullOperands nulls(context);
    if (!is_empty(d)) allow_null_operands(nulls, call);
    const bool has_product = a.cols > 0 && !call.alpha.known_to_be(0);
    const bool keeps_d = call.beta.known_to_be(1) && is_output(c, d) && !is_conjugated(c);
    const bool has_work = !is_empty(d) && (has_product || !keeps_d);
    if (has_work) check_product_data(call);

    call = with_col_major_output(call);
    if (context.log)
        context.log->record(describe(context, adds_mirror_image ? "gemm2" : "gemm", call));
    if (!has_product) call.alpha = {};
    nulls.guard("d", call.d, [&] {
        if (!has_work) return;
        Scratch scratch(context);
        read_first(context, scratch, call.alpha, call.d);
        read_first(context, scratch, call.beta, call.d);
        launch_with_structure(context, launch, call, adds_mirror_image);
    });
}

}  // namespace

void waveblas::check_agreement(const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    check_same_type("b", b.type, a.type);
    check_same_type("c", c.type, d.type);
    check_extent("a", "rows", a.rows, d.rows);
    check_shape("b", b, a.cols, d.cols);
    check_shape("c", c, d.rows, d.cols);
    check_members("a", a.batch, d.batch);
    check_members("b", b.batch, d.batch);
    check_members("c", c.batch, d.batch);
}

void waveblas::allow_null_operands(NullOperands& nulls, GemmCall& call) {
    if (call.a.cols > 0) {
        nulls.allow("a", call.a.data, call.alpha);
        nulls.allow("b", call.b.data, call.alpha);
    }
    nulls.allow("c", call.c.data, call.beta);
}

void waveblas::check_product_data(const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    check_data("d", d);
    if (a.cols > 0 && !alpha.known_to_be(0)) {
        check_data("a", a);
        check_data("b", b);
        check_apart("a", a, "d", d);
        check_apart("b", b, "d", d);
    }
    if (beta.known_to_be(0)) return;
    check_data("c", c);
    check_apart_or_same("c", c, "d", d);
}

CallDescription waveblas::describe_product(const Context& context, const char* routine,
                                           const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const bool is_in_place = is_output(c, d);
    auto description = CallDescription(context, join(routine, batch_suffix(d.batch)))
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
    return description;
}

void waveblas::multiply_in_full_precision(Context& context, const GemmCall& call) {
    const struct Restorer {
        Context& context;
        waveblas_math_mode mode;
        ~Restorer() { context.math_mode = mode; }
    } restorer{context, std::exchange(context.math_mode, WAVEBLAS_MATH_DEFAULT)};
    gemm_table().find({call.a.type, call.d.type})(context, with_col_major_output(call));
}

waveblas_status waveblas_gemm(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c,
                              waveblas_matrix d) {
    return run_routine(handle, "gemm", [&](Handle& context) {
        run_gemm(context, {{}, a, b, {}, c, d}, alpha, beta, /*adds_mirror_image=*/false);
    });
}

waveblas_status waveblas_gemm2(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                               waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c,
                               waveblas_matrix d) {
    return run_routine(handle, "gemm2", [&](Handle& context) {
        run_gemm(context, {{}, a, b, {}, c, d}, alpha, beta, /*adds_mirror_image=*/true);
    });
}
