#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/sparse_sort/case.hpp"

namespace waveblas::clients::sparse_sort_routine {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    SparseSortParameters parameters{.type = sparse_type(p, a),
                                    .matrix = a.matrix,
                                    .a = sparse_storage(p),
                                    .payload = p.pattern_only() ? Payload::none : Payload::values,
                                    .seed = p.seed()};
    parameters.a.shuffled = true;
    return assemble<SparseSortCase>(
        p, parameters, matrix_columns(a, {{"action", name_of(truth_names, p.pattern_only())}}));
}

void draw(Draft& draft) {
    draft.precision({WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64});
    draw_rearranged_matrix(draft);
}

template <waveblas_format format>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<SparseSortCase>(SparseSortParameters{
        .matrix = long_rows(scale), .a = {.format = format, .shuffled = true}});
}

const Registration sparse_sort({
    .family = "sparse_sort",
    .functions = format_forms("sort"),
    .build = build,
    .draw = draw,
    .turns = 2,
    .recipes = {{"sort_csr", recipe<WAVEBLAS_CSR>}, {"sort_coo", recipe<WAVEBLAS_COO>}},
    .gives_sparse_matrix = true,
});

}  // namespace
}  // namespace waveblas::clients::sparse_sort_routine
