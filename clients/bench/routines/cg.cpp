#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    expect_type(p, "--precision", p.precision, WAVEBLAS_F64);
    Problem stencil = p;
    stencil.pattern = Pattern::stencil;
    const std::int64_t points = default_length(false) / 64;
    const SourcedMatrix& a = matrices.get(stencil, points, points);
    const CgParameters parameters{
        .pattern = a.matrix, .planned = p.planned.value_or(true), .seed = p.seed};
    return assemble<CgCase>(p, WAVEBLAS_F64, parameters,
                            {{"N", text(a.matrix->rows)},
                             {"nnz", text(a.matrix->entries())},
                             {"plan", name_of(truth_names, parameters.planned)}});
}

}  // namespace

Routine cg_routine() {
    return {"cg", {{"cg"}}, {"--dimx", "--plan"}, build};
}

}  // namespace waveblas::clients
