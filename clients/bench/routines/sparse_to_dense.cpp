#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

Workload build(const Problem& p, MatrixSource& matrices) {
    const int64_t side = default_side(p.m || p.n);
    const SourcedMatrix& a = matrices.get(p, p.m.value_or(side), p.n.value_or(side));
    const waveblas_type type = sparse_type(p, a);
    SparseToDenseParameters parameters{
        .type = type,
        .matrix = a.matrix,
        .a = p.sparse,
        .b = output_storage(p, type, "--denseld", a.matrix->rows, a.matrix->cols),
        .seed = p.seed};
    parameters.a.format = p.function.format;
    return assemble<SparseToDenseCase>(p, parameters,
                                       {{"M", text(a.matrix->rows)},
                                        {"N", text(a.matrix->cols)},
                                        {"nnz", text(a.matrix->entries())},
                                        {"ld", text(parameters.b.ld)},
                                        {"order", text(p.order)},
                                        {"matrix", a.origin}});
}

}  // namespace

Routine sparse_to_dense_routine() {
    return {"sparse_to_dense",
            {{.name = "csr2dense", .format = WAVEBLAS_CSR},
             {.name = "csc2dense", .format = WAVEBLAS_CSC},
             {.name = "coo2dense", .format = WAVEBLAS_COO},
             {.name = "sparse_to_dense_csr", .format = WAVEBLAS_CSR, .is_generic = true},
             {.name = "sparse_to_dense_csc", .format = WAVEBLAS_CSC, .is_generic = true},
             {.name = "sparse_to_dense_coo", .format = WAVEBLAS_COO, .is_generic = true}},
            with_sparse_matrix_flags({"-m", "-n", "--denseld", "--order"}),
            build};
}

}  // namespace waveblas::clients
