#include "routines/common/routine.hpp"

#include <stdexcept>

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/count_nonzeros/case.hpp"

namespace waveblas::clients::count_nonzeros_routine {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    if (p.counts() == Counts::counted_first)
        throw std::invalid_argument("nnz's --counts are given or absent");
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const waveblas_type type = sparse_type(p, a);
    const CountNonzerosParameters parameters{
        .type = type,
        .matrix = a.matrix,
        .a = output_storage(p, type, "--denseld", a.matrix->rows, a.matrix->cols),
        .count_type =
            p.counts() == Counts::given ? std::optional(p.index_types().offsets) : std::nullopt,
        .total_type = p.c_type().value_or(WAVEBLAS_I32),
        .total_kind = p.result_kind(),
        .seed = p.seed()};
    return assemble<CountNonzerosCase>(
        p, parameters,
        matrix_columns(a, {{"ld", text(parameters.a.ld)}, {"order", text(p.order())}}));
}

void draw(Draft& draft) {
    draw_expanded_matrix(draft);
    draft.set("--c_type", draft.any_of({WAVEBLAS_I32, WAVEBLAS_I64}));
    draft.result_place();
    if (draft.one_in(4)) {
        draft.set("--counts", "absent");
    } else {
        draft.set("--indextype", draft.any_of({"s", "d"}));
    }
}

template <waveblas_result_kind total>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<CountNonzerosCase>(
        CountNonzerosParameters{.matrix = long_rows(scale), .total_kind = total});
}

const Registration count_nonzeros({
    .family = "count_nonzeros",
    .functions = {{"nnz"}},
    .build = build,
    .draw = draw,
    .recipes = {{"count_nonzeros", recipe<WAVEBLAS_RESULT_DEVICE>},
                {"count_nonzeros_to_host", recipe<WAVEBLAS_RESULT_HOST>, true}},
});

}  // namespace
}  // namespace waveblas::clients::count_nonzeros_routine
