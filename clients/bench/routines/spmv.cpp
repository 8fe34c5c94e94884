#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const Shape applied = stored_shape(p.op_a, {a.matrix->rows, a.matrix->cols});
    const waveblas_type y_type = sparse_type(p, a);
    const waveblas_type x_type = p.x_type.value_or(factor_type(y_type));
    const SpmvParameters parameters{
        .type = x_type,
        .a_type = p.a_type.value_or(x_type),
        .y_type = y_type,
        .matrix = a.matrix,
        .op_a = p.op_a,
        .symmetry = p.symmetry,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(y_type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(y_type)),
        .a = sparse_storage(p),
        .x = vector_storage(p, x_type, 'x', applied.cols, Role::input),
        .y = vector_storage(p, y_type, 'y', applied.rows, Role::output),
        .planned = p.planned.value_or(false),
        .seed = p.seed};
    return assemble<SpmvCase>(
        p, y_type, parameters,
        matrix_columns(a, {{"a_type", flag_name(p.a_type.value_or(x_type))},
                           {"x_type", flag_name(x_type)},
                           {"transA", flag_name(p.op_a)},
                           {"kind", name_of(symmetry_names, p.symmetry)},
                           {"alpha", text(parameters.alpha)},
                           {"incx", text(p.incx)},
                           {"beta", text(parameters.beta)},
                           {"incy", text(p.incy)},
                           {"plan", name_of(truth_names, parameters.planned)}}));
}

}  // namespace

Routine spmv_routine() {
    return {"spmv", Functions{{"spmv"}} + format_forms("mv"),
            with_sparse_matrix_flags({"--a_type", "--x_type", "-m", "-n", "--alpha", "--alphai",
                                      "--beta", "--betai", "--transposeA", "--kind", "--incx",
                                      "--incy", "--plan"}),
            build};
}

}  // namespace waveblas::clients
