#include "routines/common/routine.hpp"

#include "routines/common/indexed_parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/sparse_dot/case.hpp"

namespace waveblas::clients::sparse_dot_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = p.precision().value_or(WAVEBLAS_F32);
    const SparseDotParameters parameters{
        .vectors = indexed_parameters(p, type, Role::input, true),
        .op_x = p.function.name == "dotci" ? Op::conjugate : Op::none,
        .op_y = vector_op(p.conjugate_y),
        .result_type = p.c_type(),
        .result_kind = p.result_kind()};
    const waveblas_type result_type = result_type_of(parameters);
    return assemble<SparseDotCase>(
        p, type, parameters,
        indexed_columns(parameters.vectors, {{"result_type", flag_name(result_type)}}));
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision({WAVEBLAS_I8});
    waveblas_type result = draft.type_or_wider(type);
    if (type == WAVEBLAS_I8) result = draft.any_of({WAVEBLAS_I32, WAVEBLAS_F32});
    if (type == WAVEBLAS_F32) result = draft.any_of({WAVEBLAS_F32, WAVEBLAS_F64});
    draft.set("--c_type", result);
    draft.result_place();
    draft.conjugation('y');
    draw_sparse_vector(draft, Role::input, true);
}

template <waveblas_result_kind result>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<SparseDotCase>(
        SparseDotParameters{.vectors = shuffled_entries(10'000 * scale), .result_kind = result});
}

const Registration sparse_dot({
    .family = "sparse_dot",
    .functions = {{"doti"}, {"dotci"}},
    .build = build,
    .draw = draw,
    .turns = 2,
    .recipes = {{"sparse_dot", recipe<WAVEBLAS_RESULT_DEVICE>},
                {"sparse_dot_to_host", recipe<WAVEBLAS_RESULT_HOST>, true}},
});

}  // namespace
}  // namespace waveblas::clients::sparse_dot_routine
