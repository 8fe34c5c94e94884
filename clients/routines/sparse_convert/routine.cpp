#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/sparse_convert/case.hpp"

namespace waveblas::clients::sparse_convert_routine {
namespace {

Functions format_pairs() {
    Functions functions;
    for (const auto& [from, format] : format_names) {
        for (const auto& [to, new_format] : format_names) {
            std::string name = from;
            name += "2" + to;
            // Without the suffix, these two convert only the rows.
            if (name == "coo2csr" || name == "csr2coo") name += "_matrix";
            functions.push_back({.name = name, .format = format, .new_format = new_format});
        }
    }
    return functions;
}

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const SparseConvertParameters parameters{
        .type = sparse_type(p, a),
        .matrix = a.matrix,
        .a = sparse_storage(p),
        .b = {.format = p.function.new_format,
              .offset_type =
                  p.index_types_b() ? p.index_types_b()->offsets : p.index_types().offsets,
              .index_type =
                  p.index_types_b() ? p.index_types_b()->indices : p.index_types().indices,
              .base = p.base_b().value_or(p.base())},
        .pattern_only = p.pattern_only(),
        .seed = p.seed()};
    return assemble<SparseConvertCase>(
        p, parameters, matrix_columns(a, {{"action", name_of(truth_names, p.pattern_only())}}));
}

void draw(Draft& draft) {
    draw_movable_precision(draft);
    draw_rearranged_matrix(draft);
    draft.set("--indextypeB", draft.any_of({"s", "m", "d"}));
    draft.set("--indexbaseB", draft.between(0, 1));
}

template <waveblas_format format>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<SparseConvertCase>(
        SparseConvertParameters{.matrix = long_rows(scale), .b = {.format = format}});
}

const Registration sparse_convert({
    .family = "sparse_convert",
    .functions = format_pairs(),
    .build = build,
    .draw = draw,
    .turns = 2,
    .recipes = {{"csr_to_csc", recipe<WAVEBLAS_CSC>}, {"csr_to_coo", recipe<WAVEBLAS_COO>}},
    .gives_sparse_matrix = true,
});

}  // namespace
}  // namespace waveblas::clients::sparse_convert_routine
