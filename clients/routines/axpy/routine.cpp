#include "routines/common/routine.hpp"

#include "routines/axpy/case.hpp"
#include "routines/common/parameters.hpp"

namespace waveblas::clients::axpy_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const bool is_ex = p.function.is_ex;
    const waveblas_type type = arithmetic_type(
        p, is_ex ? p.b_type().value_or(p.precision().value_or(WAVEBLAS_F32)) : operand_type(p));
    const waveblas_type alpha_type = is_ex ? p.a_type().value_or(type) : compute_type(type);
    if (alpha_type != type) expect_type(p, "--a_type", alpha_type, compute_type(type));
    expect_type(p, "--b_type", p.b_type(), type);
    expect_type(p, "--c_type", p.c_type(), type);
    if (p.compute_type() != type)
        expect_type(p, "--compute_type", p.compute_type(), compute_type(type));

    const std::int64_t n = vector_length(p);
    const AxpyParameters parameters{.type = type,
                                    .n = n,
                                    .op_x = vector_op(p.conjugate_x),
                                    .alpha = scalar(p, "alpha", p.alpha, default_alpha, alpha_type),
                                    .x = vector_storage(p, type, 'x', n, Role::input),
                                    .y = vector_storage(p, type, 'y', n, Role::output),
                                    .batch_count = batch_count(p),
                                    .seed = p.seed()};
    return assemble<AxpyCase>(p, parameters,
                              {{"N", text(n)},
                               {"alpha", text(parameters.alpha)},
                               {"incx", text(p.incx())},
                               {"incy", text(p.incy())}});
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision();
    if (draft.function().is_ex) draft.set("--a_type", draft.type_or_wider(type));
    draft.scalar("alpha", type);
    draft.conjugation('x');
    draft.vector('y', draft.x_vector(Role::input), Role::output);
}

std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<AxpyCase>(AxpyParameters{.n = 1001 * scale, .alpha = on_device});
}

const Registration axpy({
    .family = "axpy",
    .functions = batch_and_ex_forms("axpy"),
    .build = build,
    .draw = draw,
    .recipes = {{"axpy", recipe}},
});

}  // namespace
}  // namespace waveblas::clients::axpy_routine
