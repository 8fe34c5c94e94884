#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/reduction/case.hpp"

namespace waveblas::clients {
namespace {

template <Reduction reduction>
Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    constexpr bool is_dot = reduction == Reduction::dot;
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    if (is_dot) expect_type(p, "--b_type", p.b_type, type);
    // The _ex functions letter their operands in order, and nrm2's result comes second.
    const auto result_flag = !is_dot && p.function.is_ex && p.b_type ? p.b_type : p.c_type;
    const waveblas_type result_type = result_flag.value_or(plain_result_type(reduction, type));

    const std::int64_t n = vector_length(p);
    const ReductionParameters parameters{
        .reduction = reduction,
        .type = type,
        .n = n,
        .op_x = p.function.name.starts_with("dotc") ? Op::conjugate : Op::none,
        .x = vector_storage(p, type, 'x', n, Role::input),
        .y = is_dot ? vector_storage(p, type, 'y', n, Role::input) : VectorStorage{},
        .batch_count = batch_count(p),
        .base = 1,
        .result_type = result_type,
        .result_kind = p.result_kind,
        .seed = p.seed};
    Columns columns = {
        {"result_type", flag_name(result_type)}, {"N", text(n)}, {"incx", text(p.incx)}};
    if (is_dot) columns.emplace_back("incy", text(p.incy));
    return assemble<ReductionCase>(p, parameters, columns);
}

std::vector<std::string> with_shared_flags(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--a_type", "--c_type", "-n", "--batch_count", "--incx",
                               "--stride_x", "--result"});
    return flags;
}

void draw_dot(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.set("--c_type", type == WAVEBLAS_F32 ? draft.any_of({WAVEBLAS_F32, WAVEBLAS_F64})
                                               : draft.type_or_wider(type));
    draft.result_place();
    draft.vector('y', draft.x_vector(Role::input), Role::input);
}

void draw_norm(Draft& draft) {
    draft.set("--c_type", draft.type_or_wider(real_type(draft.precision())));
    draft.result_place();
    draft.x_vector(Role::input);
}

void draw_position(Draft& draft) {
    draft.precision();
    draft.set("--c_type", draft.any_of({WAVEBLAS_I32, WAVEBLAS_I64}));
    draft.result_place();
    draft.x_vector(Role::input);
}

template <Reduction kind, waveblas_result_kind result = WAVEBLAS_RESULT_DEVICE>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<ReductionCase>(
        ReductionParameters{.reduction = kind, .n = 20'000 * scale, .result_kind = result});
}

const Registration dot({
    .family = "dot",
    .functions = batch_and_ex_forms("dot") + batch_and_ex_forms("dotc"),
    .flags = with_shared_flags({"--b_type", "--compute_type", "--incy", "--stride_y"}),
    .build = build<Reduction::dot>,
    .draw = draw_dot,
    .recipes = {{"dot", recipe<Reduction::dot>},
                {"dot_to_host", recipe<Reduction::dot, WAVEBLAS_RESULT_HOST>, true}},
});

const Registration nrm2({
    .family = "nrm2",
    .functions = batch_and_ex_forms("nrm2"),
    .flags = with_shared_flags({"--b_type", "--compute_type"}),
    .build = build<Reduction::nrm2>,
    .draw = draw_norm,
    .recipes = {{"nrm2", recipe<Reduction::nrm2>}},
});

const Registration asum({
    .family = "asum",
    .functions = batch_forms("asum"),
    .flags = with_shared_flags({}),
    .build = build<Reduction::asum>,
    .draw = draw_norm,
    .recipes = {{"asum", recipe<Reduction::asum>}},
});

const Registration iamax({
    .family = "iamax",
    .functions = batch_forms("iamax"),
    .flags = with_shared_flags({}),
    .build = build<Reduction::iamax>,
    .draw = draw_position,
    .recipes = {{"iamax", recipe<Reduction::iamax>}},
});

const Registration iamin({
    .family = "iamin",
    .functions = batch_forms("iamin"),
    .flags = with_shared_flags({}),
    .build = build<Reduction::iamin>,
    .draw = draw_position,
    .recipes = {{"iamin", recipe<Reduction::iamin>}},
});

}  // namespace
}  // namespace waveblas::clients
