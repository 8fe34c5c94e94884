#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = sparse_matrix(p, matrices);
    const waveblas_type type = sparse_type(p, a);
    const SparseToDenseParameters parameters{
        .type = type,
        .matrix = a.matrix,
        .a = sparse_storage(p),
        .b = output_storage(p, type, "--denseld", a.matrix->rows, a.matrix->cols),
        .seed = p.seed};
    return assemble<SparseToDenseCase>(
        p, parameters,
        matrix_columns(a, {{"ld", text(parameters.b.ld)}, {"order", text(p.order)}}));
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
