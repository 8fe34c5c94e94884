// The conversions of rocsparse-bench between sparse and dense matrices.
#include <memory>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "bench/compat/rocsparse_routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// A problem whose --denseld suits its matrix.
struct DenseProblem {
    Problem p;
    MatrixSource source;
    std::shared_ptr<const SparseMatrix> matrix;

    explicit DenseProblem(const RocsparseOptions& options) : p(options.problem) {
        if (!p.function.is_generic) p.order = Order::col_major;
        p.entries = random_entries(p.m, p.n);
        p.shuffled = false;
        matrix = sparse_matrix(p, source).matrix;
        const int64_t least = p.order() == Order::col_major ? matrix->rows : matrix->cols;
        if (p.ldc() >= least) return;
        const std::string cause = fmt::format("--denseld is {}, less than {}", p.ldc(), least);
        if (p.function.name == "coo2dense") throw NothingToRun(cause);
        throw std::runtime_error(cause);
    }

    [[nodiscard]] Parameters parameters(std::string_view routine) {
        return FlagReader(routine_named(routine), p, source).parameters;
    }

    [[nodiscard]] double dense_bytes() const {
        return element_bytes(p) * matrix->rows * matrix->cols;
    }
    [[nodiscard]] double value_bytes() const { return element_bytes(p) * matrix->entries(); }

    [[nodiscard]] Columns columns() const {
        Columns all = {{"M", text(matrix->rows)},
                       {"N", text(matrix->cols)},
                       {"LD", text(p.ldc())},
                       {"nnz_A", text(matrix->entries())}};
        if (p.function.is_generic)
            all.emplace(all.begin(), "order", name_of(order_names, p.order()));
        return all;
    }
};

/// The call of a typed conversion, in either direction.
Call typed_conversion(const Problem& p, const Rocsparse& library,
                      const waveblas_sparse_matrix& sparse, const waveblas_matrix& dense,
                      const void* counts = nullptr) {
    sparse::Arguments given = arguments_of(sparse);
    given.a = dense.data;
    given.lda = dense.col_stride;
    given.counts = counts;
    return library.bind(p.function.name, given);
}

Call to_dense(const Problem& p, Rocsparse& library, const waveblas_sparse_matrix& a,
              const waveblas_matrix& b) {
    if (!p.function.is_generic) return typed_conversion(p, library, a, b);
    const sparse::Arguments given{.mat_a = library.describe(a),
                                  .mat_b = library.describe(b, p.order())};
    return library.bind("sparse_to_dense", library.with_buffer("sparse_to_dense", given));
}

/// Of the generic routine's three calls, makes the first two.
Call from_dense(const Problem& p, Rocsparse& library, Arguments& views) {
    const waveblas_matrix a = views.matrix("a");
    const waveblas_sparse_matrix b = views.sparse("b");
    if (!p.function.is_generic)
        return typed_conversion(p, library, b, a, views.vector("counts").data);
    const sparse::Arguments given = library.with_buffer(
        "dense_to_sparse", {.mat_a = library.describe(a, p.order()), .mat_b = library.describe(b)});
    sparse::Arguments count = given;
    count.buffer_size = nullptr;
    library.bind("dense_to_sparse", count)();
    return library.bind("dense_to_sparse", given);
}

}  // namespace

CompatRun prepare_to_dense(const RocsparseOptions& options, Rocsparse& library) {
    DenseProblem problem(options);
    const Problem& p = problem.p;
    auto subject = build_workload(p, problem.source).subject;
    const waveblas_sparse_matrix a = subject->arguments().sparse("a");
    const waveblas_matrix b = subject->arguments().matrix("b");
    // For CSR and CSC, upstream counts the write of each value on top of the zero fill.
    const int value_passes = a.format == WAVEBLAS_COO ? 1 : 2;
    return {
        .subject = std::move(subject),
        .call = to_dense(p, library, a, b),
        .columns = problem.columns(),
        .bytes = pattern_bytes(a) + value_passes * problem.value_bytes() + problem.dense_bytes()};
}

CompatRun prepare_nnz(const RocsparseOptions& options, Rocsparse& library) {
    DenseProblem problem(options);
    problem.p.result_kind = WAVEBLAS_RESULT_HOST;
    Parameters parameters = problem.parameters("count_nonzeros");
    if (options.by_column()) parameters.sparse.format = WAVEBLAS_CSC;
    auto subject = std::make_unique<Case>("count_nonzeros", parameters);
    Arguments& views = subject->arguments();
    const waveblas_vector counts = views.vector("counts");
    Columns columns = problem.columns();
    columns.emplace_back("dir_A", direction_name(options.by_column()));
    sparse::Arguments given{
        .a = views.matrix("a").data, .counts = counts.data, .result = views.result("total").data};
    given.dir = options.by_column() ? rocsparse_direction_column : rocsparse_direction_row;
    std::tie(given.m, given.n, given.lda) =
        std::tuple(problem.matrix->rows, problem.matrix->cols, problem.p.ldc());
    return {.subject = std::move(subject),
            .call = library.bind("nnz", given),
            .columns = columns,
            .bytes = problem.dense_bytes() + counts.size * int_bytes};
}

CompatRun prepare_from_dense(const RocsparseOptions& options, Rocsparse& library) {
    DenseProblem problem(options);
    const Problem& p = problem.p;
    auto subject = std::make_unique<Case>("dense_to_sparse", problem.parameters("dense_to_sparse"));
    Arguments& views = subject->arguments();
    // Upstream counts three passes over the offsets.
    return {.subject = std::move(subject),
            .call = from_dense(p, library, views),
            .columns = problem.columns(),
            .bytes = problem.dense_bytes() + problem.value_bytes() +
                     pattern_bytes(views.sparse("b")) + 2 * offset_bytes(views.sparse("b"))};
}

}  // namespace waveblas::clients
