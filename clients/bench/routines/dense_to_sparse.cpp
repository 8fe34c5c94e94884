// The routines that look for the non-zeros of a dense matrix.
#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

/// The dense matrix, and the sparse one that gives its non-zeros.
struct Input {
    Input(const Problem& p, MatrixSource& matrices)
        : source(sparse_matrix(p, matrices)),
          type(sparse_type(p, source)),
          storage(output_storage(p, type, "--denseld", source.matrix->rows, source.matrix->cols)) {}

    [[nodiscard]] Columns columns() const {
        return matrix_columns(source, {{"ld", text(storage.ld)}, {"order", text(storage.order)}});
    }

    const SourcedMatrix& source;
    waveblas_type type;
    MatrixStorage storage;
};

Workload build_count(const Problem& p, MatrixSource& matrices) {
    const Input a(p, matrices);
    const CountNonzerosParameters parameters{.type = a.type,
                                             .matrix = a.source.matrix,
                                             .a = a.storage,
                                             .total_type = p.c_type.value_or(WAVEBLAS_I32),
                                             .total_kind = p.result_kind,
                                             .seed = p.seed};
    return assemble<CountNonzerosCase>(p, parameters, a.columns());
}

Workload build_conversion(const Problem& p, MatrixSource& matrices) {
    const Input a(p, matrices);
    SparseStorage output = sparse_storage(p);
    output.skipped_entries = 0;
    const DenseToSparseParameters parameters{.type = a.type,
                                             .matrix = a.source.matrix,
                                             .a = a.storage,
                                             .b = output,
                                             .counts = p.counts,
                                             .seed = p.seed};
    return assemble<DenseToSparseCase>(p, parameters, a.columns());
}

}  // namespace

Routine count_nonzeros_routine() {
    return {"count_nonzeros",
            {{"nnz"}},
            {"-m", "-n", "-z", "--denseld", "--order", "--c_type", "--result", "--density",
             "--pattern", "--dimx", "--mtx"},
            build_count};
}

Routine dense_to_sparse_routine() {
    return {"dense_to_sparse",
            {{.name = "dense2csr", .format = WAVEBLAS_CSR},
             {.name = "dense2csc", .format = WAVEBLAS_CSC},
             {.name = "dense2coo", .format = WAVEBLAS_COO}},
            with_sparse_matrix_flags({"-m", "-n", "--denseld", "--order", "--counts"}),
            build_conversion};
}

}  // namespace waveblas::clients
