#include "routines/common/routine.hpp"

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/sparse_to_dense/case.hpp"

namespace waveblas::clients::sparse_to_dense_routine {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const waveblas_type type = sparse_type(p, a);
    const SparseToDenseParameters parameters{
        .type = type,
        .matrix = a.matrix,
        .a = sparse_storage(p),
        .b = output_storage(p, type, "--denseld", a.matrix->rows, a.matrix->cols),
        .unknown_entries = p.unknown_entries(),
        .seed = p.seed()};
    return assemble<SparseToDenseCase>(
        p, parameters,
        matrix_columns(a, {{"ld", text(parameters.b.ld)}, {"order", text(p.order())}}));
}

void draw(Draft& draft) {
    draw_expanded_matrix(draft);
    draw_sparse_storage(draft);
    if (draft.format() != WAVEBLAS_COO && draft.one_in(4)) draft.set("--unknown_entries", 1);
}

template <waveblas_format format>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<SparseToDenseCase>(SparseToDenseParameters{
        .matrix = share(matrix_with_density(cache_bytes() / 2000 * scale, 300, 0.05)),
        .a = {.format = format, .shuffled = true},
        .unknown_entries = format != WAVEBLAS_COO});
}

const Registration sparse_to_dense({
    .family = "sparse_to_dense",
    .functions = {{.name = "csr2dense", .format = WAVEBLAS_CSR},
                  {.name = "csc2dense", .format = WAVEBLAS_CSC},
                  {.name = "coo2dense", .format = WAVEBLAS_COO},
                  {.name = "sparse_to_dense_csr", .format = WAVEBLAS_CSR},
                  {.name = "sparse_to_dense_csc", .format = WAVEBLAS_CSC},
                  {.name = "sparse_to_dense_coo", .format = WAVEBLAS_COO}},
    .build = build,
    .draw = draw,
    .turns = 2,
    .recipes = {{"csr_to_dense", recipe<WAVEBLAS_CSR>},
                {"csc_to_dense", recipe<WAVEBLAS_CSC>},
                {"coo_to_dense", recipe<WAVEBLAS_COO>}},
});

}  // namespace
}  // namespace waveblas::clients::sparse_to_dense_routine
