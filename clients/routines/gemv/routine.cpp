#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/gemv/case.hpp"

namespace waveblas::clients::gemv_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const waveblas_type y_type = p.c_type().value_or(type);
    if (y_type != type) expect_type(p, "--c_type", y_type, compute_type(type));
    expect_type(p, "--compute_type", p.compute_type(), compute_type(type));

    const Shape stored = matrix_shape(p);
    const Shape applied = stored_shape(p.op_a(), stored);
    const GemvParameters parameters{
        .type = type,
        .m = stored.rows,
        .n = stored.cols,
        .op_a = p.op_a(),
        .op_x = vector_op(p.conjugate_x),
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(type)),
        .a = member_storage(p, type, 'a', stored, Role::input),
        .x = vector_storage(p, type, 'x', applied.cols, Role::input),
        .y = vector_storage(p, y_type, 'y', applied.rows, Role::output),
        .y_type = y_type,
        .batch_count = batch_count(p),
        .seed = p.seed()};
    return assemble<GemvCase>(p, parameters,
                              {{"y_type", flag_name(y_type)},
                               {"transA", flag_name(p.op_a())},
                               {"M", text(stored.rows)},
                               {"N", text(stored.cols)},
                               {"alpha", text(parameters.alpha)},
                               {"lda", text(parameters.a.ld)},
                               {"incx", text(p.incx())},
                               {"beta", text(parameters.beta)},
                               {"incy", text(p.incy())}});
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.set("--c_type", draft.type_or_wider(type));
    draft.scalar("alpha", type);
    draft.scalar("beta", type);
    draft.conjugation('x');
    const Shape stored = draft.dense_shape();
    const Shape applied = stored_shape(draft.op("--transposeA"), stored);
    draft.matrix('a', stored, Role::input);
    draft.vector('x', applied.cols, Role::input);
    draft.vector('y', applied.rows, Role::output);
}

template <Order order>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<GemvCase>(
        GemvParameters{.m = 2, .n = 20'000 * scale, .beta = on_device, .a = {.order = order}});
}

const Registration gemv({
    .family = "gemv",
    .functions = batch_forms("gemv"),
    .build = build,
    .draw = draw,
    .turns = 4,
    .recipes = {{"gemv", recipe<Order::col_major>}, {"gemv_row_major", recipe<Order::row_major>}},
});

}  // namespace
}  // namespace waveblas::clients::gemv_routine
