#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/sparse_validate/case.hpp"

namespace waveblas::clients::sparse_validate_routine {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    constexpr std::uint32_t of_values =
        WAVEBLAS_FOUND_ZERO | WAVEBLAS_FOUND_SUBNORMAL | WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN;
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const SparseValidateParameters parameters{
        .type = sparse_type(p, a),
        .matrix = a.matrix,
        .a = sparse_storage(p),
        .wanted = p.pattern_only() ? all_findings & ~of_values : all_findings,
        .seed = p.seed()};
    return assemble<SparseValidateCase>(
        p, parameters, matrix_columns(a, {{"action", name_of(truth_names, p.pattern_only())}}));
}

void draw(Draft& draft) {
    draw_movable_precision(draft);
    draw_rearranged_matrix(draft);
}

std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<SparseValidateCase>(
        SparseValidateParameters{.matrix = long_rows(scale), .a = {.shuffled = true}});
}

const Registration sparse_validate({
    .family = "sparse_validate",
    .functions = format_forms("validate"),
    .build = build,
    .draw = draw,
    .recipes = {{"sparse_validate", recipe, true}},
});

}  // namespace
}  // namespace waveblas::clients::sparse_validate_routine
