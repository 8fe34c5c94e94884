#include "routines/common/routine.hpp"

#include "routines/common/indexed_parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/gather/case.hpp"

namespace waveblas::clients::gather_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = p.precision().value_or(WAVEBLAS_F32);
    const bool zeroes = p.function.name == "gthrz";
    const GatherParameters parameters{
        indexed_parameters(p, type, zeroes ? Role::output : Role::input, !zeroes), zeroes};
    return assemble<GatherCase>(p, type, parameters, indexed_columns(parameters.vectors));
}

void draw(Draft& draft) {
    draw_movable_precision(draft);
    const bool zeroes = draft.function().name == "gthrz";
    draw_sparse_vector(draft, zeroes ? Role::output : Role::input, !zeroes);
}

template <bool zeroes>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<GatherCase>(GatherParameters{shuffled_entries(500 * scale), zeroes});
}

const Registration gather({
    .family = "gather",
    .functions = {{"gthr"}, {"gather"}, {"gthrz"}},
    .build = build,
    .draw = draw,
    .recipes = {{"gather", recipe<false>}, {"gather_zero", recipe<true>}},
});

}  // namespace
}  // namespace waveblas::clients::gather_routine
