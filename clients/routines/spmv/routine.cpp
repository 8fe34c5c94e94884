#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/spmv/case.hpp"

namespace waveblas::clients::spmv_routine {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const Shape applied = stored_shape(p.op_a(), {a.matrix->rows, a.matrix->cols});
    const waveblas_type y_type = sum_type(p, a);
    const waveblas_type x_type = p.x_type().value_or(factor_type(y_type));
    const SpmvParameters parameters{
        .type = x_type,
        .a_type = holding(a, p.a_type().value_or(x_type)),
        .y_type = y_type,
        .matrix = a.matrix,
        .op_a = p.op_a(),
        .op_x = vector_op(p.conjugate_x),
        .symmetry = p.symmetry(),
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(y_type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(y_type)),
        .a = sparse_storage(p),
        .x = vector_storage(p, x_type, 'x', applied.cols, Role::input),
        .y = vector_storage(p, y_type, 'y', applied.rows, Role::output),
        .planned = p.planned().value_or(false),
        .seed = p.seed()};
    return assemble<SpmvCase>(
        p, y_type, parameters,
        matrix_columns(a, {{"a_type", flag_name(p.a_type().value_or(x_type))},
                           {"x_type", flag_name(x_type)},
                           {"transA", flag_name(p.op_a())},
                           {"kind", name_of(symmetry_names, p.symmetry())},
                           {"alpha", text(parameters.alpha)},
                           {"incx", text(p.incx())},
                           {"beta", text(parameters.beta)},
                           {"incy", text(p.incy())},
                           {"plan", name_of(truth_names, parameters.planned)}}));
}

void draw_types(Draft& draft) {
    waveblas_type x = draw_product_precision(draft).second;
    if (x == WAVEBLAS_F32) x = draft.any_of({x, x, WAVEBLAS_F16, WAVEBLAS_BF16});
    waveblas_type a = x;
    if (x == WAVEBLAS_F64 || x == WAVEBLAS_C32) a = draft.any_of({x, WAVEBLAS_F32});
    if (x == WAVEBLAS_C64) a = draft.any_of({x, WAVEBLAS_F64, WAVEBLAS_C32});
    draft.set("--a_type", a);
    draft.set("--x_type", x);
}

void draw(Draft& draft) {
    draw_types(draft);
    draft.conjugation('x');
    Shape stored = draw_sparse_shape(draft, draft.work());
    if (draft.one_in(5)) {
        stored.cols = stored.rows;
        draft.set("--kind", draft.any_of({"symmetric", "hermitian"}));
    }
    draw_sparse_matrix(draft, stored);
    draft.set("--plan", draft.between(0, 1));
    const Shape applied = stored_shape(draft.op("--transposeA"), stored);
    draft.vector('x', applied.cols, Role::input);
    draft.vector('y', applied.rows, Role::output);
}

template <waveblas_format format, bool planned = false, waveblas_type type = WAVEBLAS_F64>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<SpmvCase>(
        SpmvParameters{.type = type,
                       .matrix = share(power_law_matrix(100 * scale, 3000, 5000 * scale)),
                       .alpha = on_device,
                       .beta = on_device,
                       .a = {.format = format},
                       .planned = planned});
}

const Registration spmv({
    .family = "spmv",
    .functions = Functions{{"spmv"}} + format_forms("mv"),
    .build = build,
    .draw = draw,
    .turns = 6,
    .recipes = {{"spmv", recipe<WAVEBLAS_CSR>},
                {"spmv_planned", recipe<WAVEBLAS_CSR, true>},
                {"spmv_csc_f16", recipe<WAVEBLAS_CSC, false, WAVEBLAS_F16>},
                {"spmv_coo", recipe<WAVEBLAS_COO>}},
});

}  // namespace
}  // namespace waveblas::clients::spmv_routine
