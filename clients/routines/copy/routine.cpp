#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/copy/case.hpp"

namespace waveblas::clients::copy_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = operand_type(p);
    const std::int64_t n = vector_length(p);
    const bool swaps = p.function.name.starts_with("swap");
    const CopyParameters parameters{
        .type = type,
        .n = n,
        .swaps = swaps,
        .x = vector_storage(p, type, 'x', n, swaps ? Role::output : Role::input),
        .y = vector_storage(p, type, 'y', n, Role::output),
        .batch_count = batch_count(p),
        .seed = p.seed()};
    return assemble<CopyCase>(p, parameters,
                              {{"N", text(n)}, {"incx", text(p.incx())}, {"incy", text(p.incy())}});
}

template <Role x_role>
void draw(Draft& draft) {
    draft.precision({WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64});
    draft.vector('y', draft.x_vector(x_role), Role::output);
}

template <bool swaps>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<CopyCase>(CopyParameters{.n = 1001 * scale, .swaps = swaps});
}

const Registration copy({
    .family = "copy",
    .functions = batch_forms("copy"),
    .build = build,
    .draw = draw<Role::input>,
    .recipes = {{"copy", recipe<false>}},
});

const Registration swap({
    .family = "swap",
    .functions = batch_forms("swap"),
    .build = build,
    .draw = draw<Role::output>,
    .recipes = {{"swap", recipe<true>}},
});

}  // namespace
}  // namespace waveblas::clients::copy_routine
