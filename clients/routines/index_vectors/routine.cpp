#include "routines/common/routine.hpp"

#include <algorithm>

#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/index_vectors/case.hpp"

namespace waveblas::clients::index_vectors_routine {
namespace {

Workload build_rows(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = matrices.get(p, [&] {
        // These routines see no columns, so there may be as many as the entries need.
        const std::int64_t rows = p.m().value_or(default_side(p.n().has_value()));
        return Shape{rows, p.n().value_or(std::max(rows, p.entries.peek().value_or(0)))};
    });
    const IndexVectorsParameters parameters{.routine = p.function.format == WAVEBLAS_COO
                                                           ? IndexRoutine::indices_to_offsets
                                                           : IndexRoutine::offsets_to_indices,
                                            .matrix = a.matrix,
                                            .offset_type = p.index_types().offsets,
                                            .index_type = p.index_types().indices,
                                            .base = p.base(),
                                            .seed = p.seed()};
    return assemble<IndexVectorsCase>(p, parameters.index_type, parameters, matrix_columns(a));
}

Workload build_identity(const Problem& p, MatrixSource& /*matrices*/) {
    const IndexVectorsParameters parameters{.routine = IndexRoutine::identity_permutation,
                                            .n = vector_length(p),
                                            .index_type = p.index_types().indices,
                                            .seed = p.seed()};
    claim_memory(p, static_cast<double>(parameters.n * format_of(parameters.index_type).bytes()));
    return assemble<IndexVectorsCase>(p, parameters.index_type, parameters,
                                      {{"N", text(parameters.n)}});
}

void draw_rows(Draft& draft) {
    draw_sparse_pattern(draft, draw_sparse_shape(draft, draft.work()));
    draw_indexing(draft);
}

void draw_identity(Draft& draft) {
    draft.set("-n", draft.large_size(draft.work()));
    draft.set("--indextype", draft.any_of({"s", "d"}));
}

template <IndexRoutine routine>
std::unique_ptr<Case> recipe(std::int64_t scale) {
    return std::make_unique<IndexVectorsCase>(
        IndexVectorsParameters{.routine = routine, .matrix = long_rows(scale), .n = 99 * scale});
}

const Registration row_indices({
    .family = "row_indices",
    .functions = {{.name = "coo2csr", .format = WAVEBLAS_COO},
                  {.name = "csr2coo", .format = WAVEBLAS_CSR}},
    .build = build_rows,
    .draw = draw_rows,
    .recipes = {{"indices_to_offsets", recipe<IndexRoutine::indices_to_offsets>},
                {"offsets_to_indices", recipe<IndexRoutine::offsets_to_indices>}},
});

const Registration identity({
    .family = "identity",
    .functions = {{"identity"}},
    .build = build_identity,
    .draw = draw_identity,
    .recipes = {{"identity_permutation", recipe<IndexRoutine::identity_permutation>}},
});

}  // namespace
}  // namespace waveblas::clients::index_vectors_routine
