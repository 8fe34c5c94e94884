#include "routines/common/routine.hpp"

#include "routines/classify/case.hpp"
#include "routines/common/parameters.hpp"

namespace waveblas::clients::classify_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const Shape shape = matrix_shape(p);
    const ClassifyParameters parameters{.type = type,
                                        .m = shape.rows,
                                        .n = shape.cols,
                                        .op_a = p.op_a(),
                                        .a = member_storage(p, type, 'a', shape, Role::input),
                                        .batch_count = batch_count(p),
                                        .seed = p.seed()};
    return assemble<ClassifyCase>(p, parameters,
                                  {{"transA", flag_name(p.op_a())},
                                   {"M", text(shape.rows)},
                                   {"N", text(shape.cols)},
                                   {"lda", text(parameters.a.ld)}});
}

void draw(Draft& draft) {
    draft.precision();
    draft.op("--transposeA");
    draft.matrix('a', draft.dense_shape(), Role::input);
}

std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<ClassifyCase>(ClassifyParameters{.m = 70, .n = 300 * scale});
}

const Registration classify({
    .family = "classify",
    .functions = batch_forms("classify"),
    .build = build,
    .draw = draw,
    .recipes = {{.name = "classify", .make = recipe, .answers_the_host = true}},
});

}  // namespace
}  // namespace waveblas::clients::classify_routine
