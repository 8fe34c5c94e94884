// The conversions of rocsparse-bench between sparse and dense matrices.
#include <memory>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "bench/compat/rocsparse_figures.hpp"
#include "bench/compat/rocsparse_library.hpp"
#include "bench/compat/rocsparse_routines.hpp"
#include "routines/common/routine.hpp"
#include "routines/count_nonzeros/case.hpp"
#include "routines/dense_to_sparse/case.hpp"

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

    waveblas_type type() { return sparse_type(p, sparse_matrix(p, source)); }

    [[nodiscard]] MatrixStorage storage() const {
        return output_storage(p, *p.precision(), "--denseld", matrix->rows, matrix->cols);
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

Call to_dense(const Problem& p, Rocsparse& library, const SparseToDenseArguments& call) {
    if (!p.function.is_generic) return typed_conversion(p, library, call.a, call.b);
    const sparse::Arguments given{.mat_a = library.describe(call.a),
                                  .mat_b = library.describe(call.b, p.order())};
    return library.bind("sparse_to_dense", library.with_buffer("sparse_to_dense", given));
}

/// Of the generic routine's three calls, makes the first two.
Call from_dense(const Problem& p, Rocsparse& library, const DenseToSparseArguments& call) {
    if (!p.function.is_generic)
        return typed_conversion(p, library, call.b, call.a, call.counts.data);
    const sparse::Arguments given = library.with_buffer(
        "dense_to_sparse",
        {.mat_a = library.describe(call.a, p.order()), .mat_b = library.describe(call.b)});
    sparse::Arguments count = given;
    count.buffer_size = nullptr;
    library.bind("dense_to_sparse", count)();
    return library.bind("dense_to_sparse", given);
}

}  // namespace

CompatRun prepare_to_dense(const RocsparseOptions& options, Rocsparse& library) {
    DenseProblem problem(options);
    const Problem& p = problem.p;
    auto [subject, arguments, description] = build_workload(p, problem.source);
    const auto& call = std::get<SparseToDenseArguments>(arguments);
    // For CSR and CSC, upstream counts the write of each value on top of the zero fill.
    const int value_passes = call.a.format == WAVEBLAS_COO ? 1 : 2;
    return {.subject = std::move(subject),
            .call = to_dense(p, library, call),
            .columns = problem.columns(),
            .bytes = pattern_bytes(call.a) + value_passes * problem.value_bytes() +
                     problem.dense_bytes()};
}

CompatRun prepare_nnz(const RocsparseOptions& options, Rocsparse& library) {
    DenseProblem problem(options);
    auto subject = std::make_unique<CountNonzerosCase>(
        CountNonzerosParameters{.type = problem.type(),
                                .matrix = problem.matrix,
                                .a = problem.storage(),
                                .by_column = options.by_column(),
                                .total_kind = WAVEBLAS_RESULT_HOST});
    const auto [a, counts, total] = subject->arguments();
    Columns columns = problem.columns();
    columns.emplace_back("dir_A", direction_name(options.by_column()));
    sparse::Arguments given{.a = a.data, .counts = counts.data, .result = total.data};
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
    auto subject = std::make_unique<DenseToSparseCase>(
        DenseToSparseParameters{.type = problem.type(),
                                .matrix = problem.matrix,
                                .a = problem.storage(),
                                .b = sparse_output_storage(p, p.function.format)});
    const DenseToSparseArguments call = subject->arguments();
    // Upstream counts three passes over the offsets.
    return {.subject = std::move(subject),
            .call = from_dense(p, library, call),
            .columns = problem.columns(),
            .bytes = problem.dense_bytes() + problem.value_bytes() + pattern_bytes(call.b) +
                     2 * offset_bytes(call.b)};
}

}  // namespace waveblas::clients
