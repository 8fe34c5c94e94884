#include "routines/common/routine.hpp"

#include "routines/axpyi/case.hpp"
#include "routines/common/indexed_parameters.hpp"
#include "routines/common/sparse_draws.hpp"

namespace waveblas::clients::axpyi_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, p.precision().value_or(WAVEBLAS_F32));
    AxpyiParameters parameters{
        .vectors = indexed_parameters(p, type, Role::output, true),
        .op_x = vector_op(p.conjugate_x),
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type))};
    Columns scalars = {{"alpha", text(parameters.alpha)}};
    if (p.function.name == "axpby") {
        // With -1, repeating the call neither shrinks nor grows the rest of y.
        parameters.beta = scalar(p, "beta", p.beta, -1, compute_type(type));
        scalars.emplace_back("beta", text(*parameters.beta));
    }
    return assemble<AxpyiCase>(p, type, parameters, indexed_columns(parameters.vectors, scalars));
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.scalar("alpha", type);
    draft.conjugation('x');
    if (draft.function().name == "axpby") draft.scalar("beta", type);
    draw_sparse_vector(draft, Role::output, true);
}

template <bool scales>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<AxpyiCase>(
        AxpyiParameters{.vectors = shuffled_entries(500 * scale),
                        .alpha = on_device,
                        .beta = scales ? std::optional(on_device) : std::nullopt});
}

const Registration axpyi({
    .family = "axpyi",
    .functions = {{"axpyi"}},
    .build = build,
    .draw = draw,
    .recipes = {{"axpyi", recipe<false>}},
});

const Registration axpby({
    .family = "axpby",
    .functions = {{"axpby"}},
    .build = build,
    .draw = draw,
    .recipes = {{"sparse_axpby", recipe<true>}},
});

}  // namespace
}  // namespace waveblas::clients::axpyi_routine
