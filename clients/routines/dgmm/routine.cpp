#include "routines/common/routine.hpp"

#include <stdexcept>

#include "routines/common/parameters.hpp"
#include "routines/dgmm/case.hpp"

namespace waveblas::clients::dgmm_routine {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const Shape shape = matrix_shape(p);
    const bool in_place = p.in_place() == InPlace::a;
    if (p.in_place() != InPlace::none && (!in_place || transposes(p.op_a()))) {
        throw std::invalid_argument("only an A that is not transposed can be --in_place");
    }
    const MatrixStorage c = member_storage(p, type, 'c', shape, Role::output);
    const DgmmParameters parameters{
        .type = type,
        .m = shape.rows,
        .n = shape.cols,
        .side = p.side(),
        .op_x = vector_op(p.conjugate_x),
        .op_a = p.op_a(),
        .x = vector_storage(p, type, 'x', p.side() == Side::left ? shape.rows : shape.cols,
                            Role::input),
        .a = in_place ? in_place_storage(p, 'a', c)
                      : member_storage(p, type, 'a', stored_shape(p.op_a(), shape), Role::input),
        .c = c,
        .batch_count = batch_count(p),
        .in_place = in_place,
        .seed = p.seed()};
    return assemble<DgmmCase>(p, parameters,
                              {{"side", name_of(side_names, p.side())},
                               {"transA", flag_name(p.op_a())},
                               {"M", text(shape.rows)},
                               {"N", text(shape.cols)},
                               {"lda", text(parameters.a.ld)},
                               {"incx", text(p.incx())},
                               {"ldc", text(parameters.c.ld)}});
}

void draw(Draft& draft) {
    draft.precision();
    draft.conjugation('x');
    const Shape shape = draft.dense_shape();
    const bool is_left = draft.one_in(2);
    draft.set("--side", is_left ? "L" : "R");
    draft.vector('x', is_left ? shape.rows : shape.cols, Role::input);
    const bool in_place = draft.one_in(4);
    if (in_place) draft.set("--in_place", "A");
    draft.input_matrix('a', shape, in_place);
    draft.matrix('c', shape, Role::output);
}

std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<DgmmCase>(DgmmParameters{.m = 70, .n = 9 * scale});
}

const Registration dgmm({
    .family = "dgmm",
    .functions = batch_forms("dgmm"),
    .build = build,
    .draw = draw,
    .recipes = {{"dgmm", recipe}},
});

}  // namespace
}  // namespace waveblas::clients::dgmm_routine
