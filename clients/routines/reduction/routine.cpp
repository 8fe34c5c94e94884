#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/reduction/case.hpp"

namespace waveblas::clients::reduction_routine {
namespace {

/// The library chooses the type of a sum, so --compute_type can only agree with it. Sums of halves
/// are made in f32, even where a log of rocBLAS says f16.
void check_compute_type(const Problem& p, waveblas_type data, waveblas_type result) {
    if (data == WAVEBLAS_F16 && p.compute_type() == data) return;
    expect_type(p, "--compute_type", p.compute_type(), compute_type(result));
}

template <Reduction reduction>
Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    constexpr bool is_dot = reduction == Reduction::dot;
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    if (is_dot) expect_type(p, "--b_type", p.b_type(), type);
    // The _ex functions letter their operands in order, and nrm2's result comes second.
    const auto result_flag = !is_dot && p.function.is_ex && p.b_type() ? p.b_type() : p.c_type();
    const waveblas_type result_type = result_flag.value_or(plain_result_type(reduction, type));

    constexpr bool finds_position = reduction == Reduction::iamax || reduction == Reduction::iamin;
    if (!finds_position) check_compute_type(p, type, result_type);

    const std::int64_t n = vector_length(p);
    claim_memory(p, static_cast<double>(batch_count(p) * format_of(result_type).bytes()));
    const ReductionParameters parameters{
        .reduction = reduction,
        .type = type,
        .n = n,
        .op_x = p.function.name.starts_with("dotc") ? Op::conjugate : Op::none,
        .op_y = is_dot ? vector_op(p.conjugate_y) : Op::none,
        .x = vector_storage(p, type, 'x', n, Role::input),
        .y = is_dot ? vector_storage(p, type, 'y', n, Role::input) : VectorStorage{},
        .batch_count = batch_count(p),
        .base = finds_position ? p.first_position() : 0,
        .result_type = result_type,
        .result_kind = p.result_kind(),
        .seed = p.seed()};
    Columns columns = {
        {"result_type", flag_name(result_type)}, {"N", text(n)}, {"incx", text(p.incx())}};
    if (is_dot) columns.emplace_back("incy", text(p.incy()));
    return assemble<ReductionCase>(p, parameters, columns);
}

void draw_dot(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.set("--c_type", type == WAVEBLAS_F32 ? draft.any_of({WAVEBLAS_F32, WAVEBLAS_F64})
                                               : draft.type_or_wider(type));
    draft.result_place();
    draft.conjugation('y');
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
    draft.set("--first_position", draft.between(0, 1));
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
    .build = build<Reduction::dot>,
    .draw = draw_dot,
    .recipes = {{"dot", recipe<Reduction::dot>},
                {"dot_to_host", recipe<Reduction::dot, WAVEBLAS_RESULT_HOST>, true}},
});

const Registration nrm2({
    .family = "nrm2",
    .functions = batch_and_ex_forms("nrm2"),
    .build = build<Reduction::nrm2>,
    .draw = draw_norm,
    .recipes = {{"nrm2", recipe<Reduction::nrm2>}},
});

const Registration asum({
    .family = "asum",
    .functions = batch_forms("asum"),
    .build = build<Reduction::asum>,
    .draw = draw_norm,
    .recipes = {{"asum", recipe<Reduction::asum>}},
});

const Registration iamax({
    .family = "iamax",
    .functions = batch_forms("iamax"),
    .build = build<Reduction::iamax>,
    .draw = draw_position,
    .recipes = {{"iamax", recipe<Reduction::iamax>}},
});

const Registration iamin({
    .family = "iamin",
    .functions = batch_forms("iamin"),
    .build = build<Reduction::iamin>,
    .draw = draw_position,
    .recipes = {{"iamin", recipe<Reduction::iamin>}},
});

}  // namespace
}  // namespace waveblas::clients::reduction_routine
