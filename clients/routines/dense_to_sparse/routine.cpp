#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/dense_to_sparse/case.hpp"

namespace waveblas::clients::dense_to_sparse_routine {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const waveblas_type type = sparse_type(p, a);
    const DenseToSparseParameters parameters{
        .type = type,
        .matrix = a.matrix,
        .a = output_storage(p, type, "--denseld", a.matrix->rows, a.matrix->cols),
        .b = sparse_output_storage(p, p.function.format),
        .counts = p.counts(),
        .unknown_entries = p.unknown_entries(),
        .seed = p.seed()};
    return assemble<DenseToSparseCase>(
        p, parameters,
        matrix_columns(a, {{"ld", text(parameters.a.ld)}, {"order", text(p.order())}}));
}

void draw(Draft& draft) {
    draw_expanded_matrix(draft);
    draw_indexing(draft);
    draw_array_offsets(draft);
    draft.set("--counts", draft.any_of({"given", "absent", "first"}));
}

template <waveblas_format format>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<DenseToSparseCase>(
        DenseToSparseParameters{.matrix = long_rows(scale), .b = {.format = format}});
}

const Registration dense_to_sparse({
    .family = "dense_to_sparse",
    .functions = {{.name = "dense2csr", .format = WAVEBLAS_CSR},
                  {.name = "dense2csc", .format = WAVEBLAS_CSC},
                  {.name = "dense2coo", .format = WAVEBLAS_COO}},
    .build = build,
    .draw = draw,
    .turns = 2,
    .recipes = {{"dense_to_csr", recipe<WAVEBLAS_CSR>}, {"dense_to_coo", recipe<WAVEBLAS_COO>}},
    .gives_sparse_matrix = true,
});

}  // namespace
}  // namespace waveblas::clients::dense_to_sparse_routine
