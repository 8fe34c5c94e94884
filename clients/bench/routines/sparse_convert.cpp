// The routines that rearrange a sparse matrix, or one of its arrays.
#include <algorithm>

#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

Workload build_conversion(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const SparseConvertParameters parameters{
        .type = sparse_type(p, a),
        .matrix = a.matrix,
        .a = sparse_storage(p),
        .b = {.format = p.function.new_format,
              .offset_type = p.index_types_b ? p.index_types_b->offsets : p.sparse.offset_type,
              .index_type = p.index_types_b ? p.index_types_b->indices : p.sparse.index_type,
              .base = p.base_b.value_or(p.sparse.base)},
        .pattern_only = p.pattern_only,
        .seed = p.seed};
    return assemble<SparseConvertCase>(
        p, parameters, matrix_columns(a, {{"action", name_of(truth_names, p.pattern_only)}}));
}

Workload build_sort(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    SparseSortParameters parameters{.type = sparse_type(p, a),
                                    .matrix = a.matrix,
                                    .a = sparse_storage(p),
                                    .payload = p.pattern_only ? Payload::none : Payload::values,
                                    .seed = p.seed};
    parameters.a.shuffled = true;
    return assemble<SparseSortCase>(
        p, parameters, matrix_columns(a, {{"action", name_of(truth_names, p.pattern_only)}}));
}

Workload build_rows(const Problem& p, MatrixSource& matrices) {
    // These routines see no columns, so there may be as many as the entries need.
    const std::int64_t rows = p.m.value_or(default_side(p.n.has_value()));
    const SourcedMatrix& a =
        matrices.get(p, rows, p.n.value_or(std::max(rows, p.entries.value_or(0))));
    const IndexVectorsParameters parameters{.routine = p.function.format == WAVEBLAS_COO
                                                           ? IndexRoutine::indices_to_offsets
                                                           : IndexRoutine::offsets_to_indices,
                                            .matrix = a.matrix,
                                            .offset_type = p.sparse.offset_type,
                                            .index_type = p.sparse.index_type,
                                            .base = p.sparse.base,
                                            .seed = p.seed};
    return assemble<IndexVectorsCase>(p, parameters.index_type, parameters, matrix_columns(a));
}

Workload build_identity(const Problem& p, MatrixSource& /*matrices*/) {
    const IndexVectorsParameters parameters{.routine = IndexRoutine::identity_permutation,
                                            .n = vector_length(p),
                                            .index_type = p.sparse.index_type,
                                            .seed = p.seed};
    return assemble<IndexVectorsCase>(p, parameters.index_type, parameters,
                                      {{"N", text(parameters.n)}});
}

}  // namespace

Routine sparse_convert_routine() {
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
    return {"sparse_convert", functions,
            with_sparse_matrix_flags({"-m", "-n", "--action", "--indextypeB", "--indexbaseB"}),
            build_conversion};
}

Routine sparse_sort_routine() {
    return {"sparse_sort", format_forms("sort"), with_sparse_matrix_flags({"-m", "-n", "--action"}),
            build_sort};
}

Routine row_indices_routine() {
    return {
        "row_indices",
        {{.name = "coo2csr", .format = WAVEBLAS_COO}, {.name = "csr2coo", .format = WAVEBLAS_CSR}},
        with_sparse_matrix_flags({"-m", "-n"}),
        build_rows};
}

Routine identity_routine() {
    return {"identity", {{"identity"}}, {"-n", "--indextype", "--indexbaseA"}, build_identity};
}

}  // namespace waveblas::clients
