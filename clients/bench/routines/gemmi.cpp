#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

Workload build(const Problem& p, MatrixSource& matrices) {
    const Op op_b = p.op_b.value_or(Op::transpose);
    const auto stored_shape = [&](int64_t k, int64_t n) {
        return transposes(op_b) ? std::pair(n, k) : std::pair(k, n);
    };
    const int64_t side = default_side(p.n || p.k);
    const auto [rows, cols] = stored_shape(p.k.value_or(side), p.n.value_or(side));
    const SourcedMatrix& b = matrices.get(p, rows, cols);
    const auto [k, n] = stored_shape(b.matrix->rows, b.matrix->cols);
    const int64_t m = p.m.value_or(default_side(true));

    const waveblas_type type = arithmetic_type(p, sparse_type(p, b));
    const GemmiParameters parameters{
        .type = type,
        .m = m,
        .matrix = b.matrix,
        .op_a = p.op_a,
        .op_b = op_b,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(type)),
        .a = matrix_storage(p, type, "--lda", p.lda, transposes(p.op_a) ? k : m),
        .b = p.sparse,
        .c = output_storage(p, type, "--ldc", m, n),
        .seed = p.seed};
    return assemble<GemmiCase>(p, parameters,
                               {{"transA", flag_name(p.op_a)},
                                {"transB", flag_name(op_b)},
                                {"M", text(m)},
                                {"N", text(n)},
                                {"K", text(k)},
                                {"nnz", text(b.matrix->entries())},
                                {"alpha", text(parameters.alpha)},
                                {"lda", text(parameters.a.ld)},
                                {"beta", text(parameters.beta)},
                                {"ldc", text(parameters.c.ld)},
                                {"order", text(p.order)},
                                {"matrix", b.origin}});
}

}  // namespace

Routine gemmi_routine() {
    return {"gemmi",
            {{"gemmi"}},
            with_sparse_matrix_flags({"-m", "-n", "-k", "--alpha", "--alphai", "--beta", "--betai",
                                      "--transposeA", "--transposeB", "--lda", "--ldc", "--order",
                                      "--format"}),
            build};
}

}  // namespace waveblas::clients
