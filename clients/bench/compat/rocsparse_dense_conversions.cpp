// The conversions of rocsparse-bench between sparse and dense matrices.
#include <algorithm>
#include <memory>
#include <stdexcept>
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

Call typed_to_dense(const Problem& p, const Rocsparse& library,
                    const SparseToDenseArguments& call) {
    const auto& [a, b] = call;
    if (a.format == WAVEBLAS_COO) {
        return library.bind(*p.precision(), p.function.name, a.rows, a.cols, a.entries,
                            library.descriptor(), a.values, a.row_indices, a.col_indices, b.data,
                            b.col_stride);
    }
    return library.bind(*p.precision(), p.function.name, a.rows, a.cols, library.descriptor(),
                        a.values, a.offsets, minor_array(a), b.data, b.col_stride);
}

Call generic_to_dense(const Problem& p, const Rocsparse& library,
                      const SparseToDenseArguments& call) {
    const auto convert = [handle = library.handle(), a = generic_descriptor(call.a),
                          b = generic_descriptor(call.b, p.order()),
                          name = std::string("rocsparse_sparse_to_dense")](size_t* bytes,
                                                                           void* buffer) {
        check_rocsparse(
            rocsparse_sparse_to_dense(handle, a.get(), b.get(),
                                      rocsparse_sparse_to_dense_alg_default, bytes, buffer),
            name);
    };
    size_t bytes = 0;
    convert(&bytes, nullptr);
    return [convert, bytes, buffer = std::make_shared<DeviceBuffer>(bytes)]() mutable {
        convert(&bytes, buffer->data());
    };
}

Call typed_from_dense(const Problem& p, const Rocsparse& library,
                      const DenseToSparseArguments& call) {
    const auto& [a, counts, b, total] = call;
    return library.bind(*p.precision(), p.function.name, a.rows, a.cols, library.descriptor(),
                        a.data, a.col_stride, counts.data, b.values, major_array(b),
                        minor_array(b));
}

/// Makes the first two of its three calls.
Call generic_from_dense(const Problem& p, const Rocsparse& library,
                        const DenseToSparseArguments& call) {
    const auto convert = [handle = library.handle(), a = generic_descriptor(call.a, p.order()),
                          b = generic_descriptor(call.b),
                          name = std::string("rocsparse_dense_to_sparse")](size_t* bytes,
                                                                           void* buffer) {
        check_rocsparse(
            rocsparse_dense_to_sparse(handle, a.get(), b.get(),
                                      rocsparse_dense_to_sparse_alg_default, bytes, buffer),
            name);
    };
    size_t bytes = 0;
    convert(&bytes, nullptr);
    // An empty matrix needs no room, but a null buffer would ask for the size again.
    const auto counts = std::make_shared<DeviceBuffer>(std::max<size_t>(bytes, 1));
    convert(nullptr, counts->data());
    return [=]() mutable { convert(&bytes, counts->data()); };
}

}  // namespace

Trial prepare_to_dense(const RocsparseOptions& options, const Rocsparse& library) {
    DenseProblem problem(options);
    const Problem& p = problem.p;
    auto [subject, arguments, description] = build_workload(p, problem.source);
    const auto& call = std::get<SparseToDenseArguments>(arguments);
    // For CSR and CSC, upstream counts the write of each value on top of the zero fill.
    const int value_passes = call.a.format == WAVEBLAS_COO ? 1 : 2;
    return {.subject = std::move(subject),
            .call = (p.function.is_generic ? generic_to_dense : typed_to_dense)(p, library, call),
            .columns = problem.columns(),
            .bytes = pattern_bytes(call.a) + value_passes * problem.value_bytes() +
                     problem.dense_bytes()};
}

Trial prepare_nnz(const RocsparseOptions& options, const Rocsparse& library) {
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
    return {.subject = std::move(subject),
            .call = library.bind(
                *problem.p.precision(), "nnz",
                options.by_column() ? rocsparse_direction_column : rocsparse_direction_row,
                problem.matrix->rows, problem.matrix->cols, library.descriptor(), a.data,
                problem.p.ldc(), counts.data, total.data),
            .columns = columns,
            .bytes = problem.dense_bytes() + counts.size * int_bytes};
}

Trial prepare_from_dense(const RocsparseOptions& options, const Rocsparse& library) {
    DenseProblem problem(options);
    const Problem& p = problem.p;
    auto subject = std::make_unique<DenseToSparseCase>(
        DenseToSparseParameters{.type = problem.type(),
                                .matrix = problem.matrix,
                                .a = problem.storage(),
                                .b = sparse_output_storage(p, p.function.format)});
    const DenseToSparseArguments call = subject->arguments();
    // Upstream counts three passes over the offsets.
    return {
        .subject = std::move(subject),
        .call = (p.function.is_generic ? generic_from_dense : typed_from_dense)(p, library, call),
        .columns = problem.columns(),
        .bytes = problem.dense_bytes() + problem.value_bytes() + pattern_bytes(call.b) +
                 2 * offset_bytes(call.b)};
}

}  // namespace waveblas::clients
