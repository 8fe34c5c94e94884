// The products of rocsparse-bench.
#include <stdexcept>
#include <tuple>
#include <utility>

#include "bench/compat/rocsparse_routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// By the values of their enums.
constexpr const char* spmv_algorithms[] = {"default", "coo",        "csr_adaptive", "csr_stream",
                                           "ell",     "coo_atomic", "bsr",          "csr_lrb"};
constexpr const char* spmm_algorithms[] = {
    "default",       "csr",           "coo_segmented",        "coo_atomic",
    "csr_row_split", "csr_nnz_split", "coo_segmented_atomic", "bell",
    "bsr",           "csr_merge_path"};

/// The matrix as it is stored, given its view after `op`.
waveblas_sparse_matrix before(Op op, const waveblas_sparse_matrix& a) {
    return transposes(op) ? waveblas_sparse_transposed(a) : a;
}

/// Runs the size and preprocess stages of spmv or spmm, and returns the compute stage.
Call staged(Rocsparse& library, const char* family, sparse::Arguments arguments) {
    arguments.stage = rocsparse_spmv_stage_buffer_size;  // The two number their stages alike.
    arguments = library.with_buffer(family, arguments);
    arguments.stage = rocsparse_spmv_stage_preprocess;
    library.bind(family, arguments)();
    arguments.stage = rocsparse_spmv_stage_compute;
    return library.bind(family, arguments);
}

Symmetry symmetry_of(int matrix_type) {
    if (matrix_type == rocsparse_matrix_type_symmetric) return Symmetry::symmetric;
    return matrix_type == rocsparse_matrix_type_hermitian ? Symmetry::hermitian : Symmetry::general;
}

struct Members {
    int a = 1, b = 1, c = 1;
};

/// Switches to waveblas-bench's batched function. An input with one member is shared.
void set_batch(Problem& p, Members counts) {
    const auto [a, b, c] = counts;
    if ((a != c && b != c) || (a != c && a != 1) || (b != c && b != 1)) {
        throw std::runtime_error(fmt::format(
            "the batch counts of A, B and C are {}, {} and {}; only A or B may differ, by being 1",
            a, b, c));
    }
    p.function.name = name_of(format_names, p.function.format) + "mm_strided_batched";
    p.batch_count = c;
    if (a != c) p.stride_a = 0;
    if (b != c) p.stride_b = 0;
}

}  // namespace

CompatRun prepare_gemmi(const RocsparseOptions& options, Rocsparse& library) {
    Problem p = options.problem;
    if (p.op_a() != Op::none || p.op_b() != Op::transpose) {
        throw std::runtime_error("gemmi is implemented only for --transposeA N --transposeB T");
    }
    p.entries = random_entries(p.n, p.k);
    p.ldc = 0;
    p.order = Order::col_major;
    auto subject = build_case(p);
    Arguments& views = subject->arguments();
    const waveblas_matrix a = views.matrix("a");
    const waveblas_sparse_matrix b = views.sparse("b");
    const waveblas_matrix c = views.matrix("c");
    sparse::Arguments given = arguments_of(b);
    given.trans_b = rocsparse_operation_transpose;
    std::tie(given.m, given.n, given.k) = std::tuple(c.rows, c.cols, a.cols);
    std::tie(given.alpha, given.a, given.lda) =
        std::tuple(views.scalar("alpha").value, a.data, a.col_stride);
    std::tie(given.beta, given.c, given.ldc) =
        std::tuple(views.scalar("beta").value, c.data, c.col_stride);

    const int64_t c_passes = *p.beta.real() != 0 ? 2 : 1;
    const int64_t elements = b.entries + a.rows * a.cols + c_passes * c.rows * c.cols;
    const double flops = subject->flops();
    return {.subject = std::move(subject),
            .call = library.bind("gemmi", given),
            .columns = {{"M", text(c.rows)},
                        {"N", text(c.cols)},
                        {"K", text(a.cols)},
                        {"transA", operation_name(p.op_a())},
                        {"transB", operation_name(*p.op_b())},
                        {"nnz_A", text(a.rows * a.cols)},
                        {"nnz_B", text(b.entries)},
                        {"nnz_C", text(c.rows * c.cols)},
                        {"alpha", decimal(*p.alpha.real())},
                        {"beta", decimal(*p.beta.real())}},
            .flops = flops,
            .bytes = pattern_bytes(b) + elements * element_bytes(p)};
}

CompatRun prepare_spmv(const RocsparseOptions& options, Rocsparse& library) {
    Problem p = options.problem;
    p.entries = random_entries(p.m, p.n);
    p.symmetry = symmetry_of(options.matrix_type());
    auto subject = build_case(p);
    Arguments& views = subject->arguments();

    const waveblas_sparse_matrix a = before(p.op_a(), views.sparse("a"));
    const rocsparse_spmat_descr matrix = library.describe(a);
    check_rocsparse(rocsparse_spmat_set_attribute(matrix, rocsparse_spmat_matrix_type,
                                                  &options.matrix_type(), sizeof(int)),
                    "rocsparse_spmat_set_attribute");
    const sparse::Arguments given{.trans_a = to_rocsparse(p.op_a()),
                                  .alpha = views.scalar("alpha").value,
                                  .beta = views.scalar("beta").value,
                                  .mat_a = matrix,
                                  .x = library.describe(views.vector("x")),
                                  .y = library.describe(views.vector("y")),
                                  .alg = options.spmv_alg()};

    const int64_t old_y = *p.beta.real() != 0 ? a.rows : 0;
    return {.subject = std::move(subject),
            .call = staged(library, "spmv", given),
            .columns = {{"transA", operation_name(p.op_a())},
                        {"M", text(a.rows)},
                        {"N", text(a.cols)},
                        {"nnz_A", text(a.entries)},
                        {"alpha", decimal(*p.alpha.real())},
                        {"beta", decimal(*p.beta.real())},
                        {"algorithm", spmv_algorithms[options.spmv_alg()]}},
            .flops = 2.0 * a.entries + old_y,
            .bytes = pattern_bytes(a) + (a.entries + a.cols + a.rows + old_y) * element_bytes(p)};
}

CompatRun prepare_spmm(const RocsparseOptions& options, Rocsparse& library) {
    Problem p = options.problem;
    p.entries = random_entries(p.m, p.k);
    p.ldc = 0;
    p.order = options.order_c;
    Members members;
    if (p.function.batch != WAVEBLAS_BATCH_NONE) {
        members = {options.batch_counts.a(), options.batch_counts.b(), options.batch_counts.c()};
        set_batch(p, members);
    }
    auto subject = build_case(p);
    Arguments& views = subject->arguments();
    const waveblas_sparse_matrix a = views.sparse("a");
    const waveblas_matrix b = views.matrix("b");
    const waveblas_matrix c = views.matrix("c");
    const sparse::Arguments given{
        .trans_a = to_rocsparse(p.op_a()),
        .trans_b = to_rocsparse(*p.op_b()),
        .alpha = views.scalar("alpha").value,
        .beta = views.scalar("beta").value,
        .mat_a = library.describe(before(p.op_a(), a)),
        .mat_b = library.describe(transposes(*p.op_b()) ? waveblas_transposed(b) : b, p.order_b()),
        .mat_c = library.describe(c, p.order()),
        .alg = options.spmm_alg()};

    const double size_b = static_cast<double>(b.rows) * b.cols;
    const double size_c = static_cast<double>(c.rows) * c.cols;
    const double old_c = *p.beta.real() != 0 ? size_c : 0;
    const double a_bytes = pattern_bytes(before(p.op_a(), a)) + a.entries * element_bytes(p);
    return {.subject = std::move(subject),
            .call = staged(library, "spmm", given),
            .columns = {{"M", text(c.rows)},
                        {"N", text(c.cols)},
                        {"K", text(a.cols)},
                        {"nnz_A", text(a.entries)},
                        {"alpha", decimal(*p.alpha.real())},
                        {"beta", decimal(*p.beta.real())},
                        {"algorithm", spmm_algorithms[options.spmm_alg()]}},
            .flops = members.c * (2.0 * a.entries * c.cols + old_c),
            .bytes = members.a * a_bytes +
                     (members.b * size_b + members.c * (size_c + old_c)) * element_bytes(p)};
}

}  // namespace waveblas::clients
