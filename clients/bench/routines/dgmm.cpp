#include <stdexcept>

#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const Shape shape = matrix_shape(p);
    const bool in_place = p.in_place == InPlace::a;
    if (p.in_place != InPlace::none && (!in_place || transposes(p.op_a))) {
        throw std::invalid_argument("only an A that is not transposed can be --in_place");
    }
    const DgmmParameters parameters{
        .type = type,
        .m = shape.rows,
        .n = shape.cols,
        .side = p.side,
        .op_a = p.op_a,
        .x = vector_storage(p, type, 'x', p.side == Side::left ? shape.rows : shape.cols,
                            Role::input),
        .a = member_storage(p, type, 'a', stored_shape(p.op_a, shape), Role::input),
        .c = member_storage(p, type, 'c', shape, Role::output),
        .batch_count = batch_count(p),
        .in_place = in_place,
        .seed = p.seed};
    return assemble<DgmmCase>(p, parameters,
                              {{"side", name_of(side_names, p.side)},
                               {"transA", flag_name(p.op_a)},
                               {"M", text(shape.rows)},
                               {"N", text(shape.cols)},
                               {"lda", text(parameters.a.ld)},
                               {"incx", text(p.incx)},
                               {"ldc", text(parameters.c.ld)}});
}

}  // namespace

Routine dgmm_routine() {
    return {"dgmm",
            batch_forms("dgmm"),
            {"--a_type", "-m", "-n", "--batch_count", "--side", "--transposeA", "--lda", "--ldc",
             "--incx", "--stride_a", "--stride_x", "--stride_c", "--in_place"},
            build};
}

}  // namespace waveblas::clients
