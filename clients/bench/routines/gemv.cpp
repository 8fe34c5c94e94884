#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const waveblas_type y_type = p.c_type.value_or(type);
    if (y_type != type) expect_type(p, "--c_type", y_type, compute_type(type));
    expect_type(p, "--compute_type", p.compute_type, compute_type(type));

    const Shape stored = matrix_shape(p);
    const Shape applied = stored_shape(p.op_a, stored);
    const GemvParameters parameters{
        .type = type,
        .m = stored.rows,
        .n = stored.cols,
        .op_a = p.op_a,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(type)),
        .a = member_storage(p, type, 'a', stored, Role::input),
        .x = vector_storage(p, type, 'x', applied.cols, Role::input),
        .y = vector_storage(p, y_type, 'y', applied.rows, Role::output),
        .y_type = y_type,
        .batch_count = batch_count(p),
        .seed = p.seed};
    return assemble<GemvCase>(p, parameters,
                              {{"y_type", flag_name(y_type)},
                               {"transA", flag_name(p.op_a)},
                               {"M", text(stored.rows)},
                               {"N", text(stored.cols)},
                               {"alpha", text(parameters.alpha)},
                               {"lda", text(parameters.a.ld)},
                               {"incx", text(p.incx)},
                               {"beta", text(parameters.beta)},
                               {"incy", text(p.incy)}});
}

}  // namespace

Routine gemv_routine() {
    return {"gemv",
            batch_forms("gemv"),
            {"--a_type", "--c_type", "--compute_type", "-m", "-n", "--batch_count", "--alpha",
             "--alphai", "--beta", "--betai", "--transposeA", "--lda", "--incx", "--incy",
             "--stride_a", "--stride_x", "--stride_y"},
            build};
}

}  // namespace waveblas::clients
