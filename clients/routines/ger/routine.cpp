#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/ger/case.hpp"

namespace waveblas::clients::ger_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const Shape shape = matrix_shape(p);
    const GerParameters parameters{
        .type = type,
        .m = shape.rows,
        .n = shape.cols,
        .op_x = vector_op(p.conjugate_x),
        .op_y = p.function.name.starts_with("gerc") ? Op::conjugate : Op::none,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .x = vector_storage(p, type, 'x', shape.rows, Role::input),
        .y = vector_storage(p, type, 'y', shape.cols, Role::input),
        .a = member_storage(p, type, 'a', shape, Role::output),
        .batch_count = batch_count(p),
        .seed = p.seed()};
    return assemble<GerCase>(p, parameters,
                             {{"M", text(shape.rows)},
                              {"N", text(shape.cols)},
                              {"alpha", text(parameters.alpha)},
                              {"incx", text(p.incx())},
                              {"incy", text(p.incy())},
                              {"lda", text(parameters.a.ld)}});
}

void draw(Draft& draft) {
    draft.scalar("alpha", draft.precision());
    draft.conjugation('x');
    const Shape shape = draft.dense_shape();
    draft.vector('x', shape.rows, Role::input);
    draft.vector('y', shape.cols, Role::input);
    draft.matrix('a', shape, Role::output);
}

std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<GerCase>(GerParameters{.m = 70, .n = 9 * scale, .alpha = on_device});
}

const Registration ger({
    .family = "ger",
    .functions = batch_forms("ger") + batch_forms("geru") + batch_forms("gerc"),
    .build = build,
    .draw = draw,
    .recipes = {{"ger", recipe}},
});

}  // namespace
}  // namespace waveblas::clients::ger_routine
