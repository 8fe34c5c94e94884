#include "routines/common/routine.hpp"

#include <stdexcept>

#include "routines/common/parameters.hpp"
#include "routines/geam/case.hpp"

namespace waveblas::clients::geam_routine {
namespace {

// Timing repeats a call in place thousands of times. With the two scalars summing to -1, the data
// neither vanishes nor overflows.
constexpr Value default_beta = {-0.25, -0.5};

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const Shape shape = matrix_shape(p);
    const Op op_b = p.op_b().value_or(Op::none);
    const auto is_c = [&](InPlace input) {
        return p.in_place() == input || p.in_place() == InPlace::both;
    };
    if ((is_c(InPlace::a) && transposes(p.op_a())) || (is_c(InPlace::b) && transposes(op_b))) {
        throw std::invalid_argument("an input that is --in_place cannot be transposed");
    }

    const MatrixStorage c = member_storage(p, type, 'c', shape, Role::output);
    const GeamParameters parameters{
        .type = type,
        .m = shape.rows,
        .n = shape.cols,
        .op_a = p.op_a(),
        .op_b = op_b,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, default_beta, compute_type(type)),
        .a = is_c(InPlace::a)
                 ? in_place_storage(p, 'a', c)
                 : member_storage(p, type, 'a', stored_shape(p.op_a(), shape), Role::input),
        .b = is_c(InPlace::b)
                 ? in_place_storage(p, 'b', c)
                 : member_storage(p, type, 'b', stored_shape(op_b, shape), Role::input),
        .c = c,
        .batch_count = batch_count(p),
        .in_place = p.in_place(),
        .null_if_hidden = true,
        .seed = p.seed()};
    return assemble<GeamCase>(p, parameters,
                              {{"transA", flag_name(p.op_a())},
                               {"transB", flag_name(op_b)},
                               {"M", text(shape.rows)},
                               {"N", text(shape.cols)},
                               {"alpha", text(parameters.alpha)},
                               {"lda", text(parameters.a.ld)},
                               {"beta", text(parameters.beta)},
                               {"ldb", text(parameters.b.ld)},
                               {"ldc", text(parameters.c.ld)}});
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.scalar("alpha", type);
    draft.scalar("beta", type);
    const Shape shape = draft.dense_shape();
    const std::string in_place = draft.one_in(4) ? draft.any_of({"A", "B", "AB"}) : "";
    if (!in_place.empty()) draft.set("--in_place", in_place);
    draft.input_matrix('a', shape, in_place.starts_with('A'));
    draft.input_matrix('b', shape, in_place.ends_with('B'));
    draft.matrix('c', shape, Role::output);
}

std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<GeamCase>(GeamParameters{.m = 70,
                                                     .n = 33 * scale,
                                                     .op_a = Op::transpose,
                                                     .beta = on_device,
                                                     .in_place = InPlace::b});
}

const Registration geam({
    .family = "geam",
    .functions = batch_forms("geam"),
    .build = build,
    .draw = draw,
    .turns = 4,
    .recipes = {{"geam", recipe}},
});

}  // namespace
}  // namespace waveblas::clients::geam_routine
