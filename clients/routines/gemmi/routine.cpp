#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/gemmi/case.hpp"

namespace waveblas::clients::gemmi_routine {
namespace {

using std::int64_t;

Workload build(const Problem& p, MatrixSource& matrices) {
    const Op op_b = p.op_b().value_or(Op::transpose);
    const SourcedMatrix& b = matrices.get(p, [&] {
        const int64_t side = default_side(p.n() || p.k());
        return stored_shape(op_b, {p.k().value_or(side), p.n().value_or(side)});
    });
    const auto [k, n, members] = stored_shape(op_b, {b.matrix->rows, b.matrix->cols});
    const int64_t m = p.m().value_or(default_side(true));

    const waveblas_type type = arithmetic_type(p, sparse_type(p, b));
    const GemmiParameters parameters{
        .type = type,
        .m = m,
        .matrix = b.matrix,
        .op_a = p.op_a(),
        .op_b = op_b,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(type)),
        .a = member_storage(p, type, 'a', stored_shape(p.op_a(), {m, k}), Role::input),
        .b = sparse_storage(p, p.format()),
        .c = output_storage(p, type, "--ldc", m, n),
        .seed = p.seed()};
    return assemble<GemmiCase>(p, parameters,
                               {{"transA", flag_name(p.op_a())},
                                {"transB", flag_name(op_b)},
                                {"M", text(m)},
                                {"N", text(n)},
                                {"K", text(k)},
                                {"nnz", text(b.matrix->entries())},
                                {"alpha", text(parameters.alpha)},
                                {"lda", text(parameters.a.ld)},
                                {"beta", text(parameters.beta)},
                                {"ldc", text(parameters.c.ld)},
                                {"order", text(p.order())},
                                {"matrix", b.origin}});
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.scalar("alpha", type);
    draft.scalar("beta", type);
    draft.any_format();
    const DrawnProduct product(draft);
    draft.set("-m", product.width);
    draft.set("-k", product.sparse.rows);
    draft.set("-n", product.sparse.cols);
    draft.op("--transposeB");
    const Shape a = stored_shape(draft.op("--transposeA"), {product.width, product.sparse.rows});
    draft.matrix('a', a, Role::input);
    draft.matrix('c', {product.width, product.sparse.cols}, Role::output, draft.order("--orderC"));
}

template <waveblas_format format, Order order = Order::col_major, int m = 40>
std::unique_ptr<Case> recipe(int64_t scale) {
    return std::make_unique<GemmiCase>(
        GemmiParameters{.type = WAVEBLAS_F64,
                        .m = m,
                        .matrix = share(power_law_matrix(100 * scale, 6000, 12'000 * scale)),
                        .alpha = on_device,
                        .beta = on_device,
                        .a = {.order = order},
                        .b = {.format = format},
                        .c = {.order = order}});
}

const Registration gemmi({
    .family = "gemmi",
    .functions = {{"gemmi"}},
    .build = build,
    .draw = draw,
    .turns = 6,
    .recipes = {{"gemmi", recipe<WAVEBLAS_CSR>},
                {"gemmi_regrouped", recipe<WAVEBLAS_CSC>},
                {"gemmi_atomic", recipe<WAVEBLAS_CSC, Order::col_major, 3>},
                {"gemmi_thin", recipe<WAVEBLAS_CSR, Order::col_major, 1>},
                {"gemmi_row_major", recipe<WAVEBLAS_CSR, Order::row_major>}},
});

}  // namespace
}  // namespace waveblas::clients::gemmi_routine
