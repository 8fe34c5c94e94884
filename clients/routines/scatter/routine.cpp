#include "routines/common/routine.hpp"

#include "routines/common/indexed_parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/scatter/case.hpp"

namespace waveblas::clients::scatter_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const ScatterParameters parameters =
        indexed_parameters(p, p.precision().value_or(WAVEBLAS_F32), Role::output, true);
    return assemble<ScatterCase>(p, parameters, indexed_columns(parameters));
}

void draw(Draft& draft) {
    draw_movable_precision(draft);
    draw_sparse_vector(draft, Role::output, true);
}

std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<ScatterCase>(shuffled_entries(20'000 * scale));
}

const Registration scatter({
    .family = "scatter",
    .functions = {{"sctr"}, {"scatter"}},
    .build = build,
    .draw = draw,
    .recipes = {{"scatter", recipe}},
});

}  // namespace
}  // namespace waveblas::clients::scatter_routine
