#include "routines/common/routine.hpp"

#include <algorithm>

#include "routines/cg/case.hpp"
#include "routines/common/parameters.hpp"

namespace waveblas::clients::cg_routine {
namespace {

using std::int64_t;

Workload build(const Problem& p, MatrixSource& matrices) {
    expect_type(p, "--precision", p.precision(), WAVEBLAS_F64);
    Problem stencil;
    stencil.dim_x = p.dim_x;
    stencil.dim_y = p.dim_y;
    stencil.dim_z = p.dim_z;
    stencil.pattern = Pattern::stencil;
    const int64_t points = default_length(false) / 64;
    const SourcedMatrix& a = matrices.get(stencil, [&] { return Shape{points, points}; });
    const CgParameters parameters{
        .pattern = a.matrix, .planned = p.planned().value_or(true), .seed = p.seed()};
    return assemble<CgCase>(p, WAVEBLAS_F64, parameters,
                            {{"N", text(a.matrix->rows)},
                             {"nnz", text(a.matrix->entries())},
                             {"plan", name_of(truth_names, parameters.planned)}});
}

void draw(Draft& draft) {
    int64_t points = draft.work() / 27;
    for (const char* axis : {"--dimx", "--dimy", "--dimz"}) {
        const int64_t side = std::max<int64_t>(draft.size(points), 1);
        draft.set(axis, side);
        points /= side;
    }
    draft.set("--plan", draft.between(0, 1));
}

// It has no recipe, since it only calls other routines.
const Registration cg({
    .family = "cg",
    .functions = {{"cg"}},
    .build = build,
    .draw = draw,
    .recipes = {},
});

}  // namespace
}  // namespace waveblas::clients::cg_routine
