#include "bench/compat/rocsparse_routines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "bench/compat/rocsparse_library.hpp"
#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// Upstream's random matrix is 2% full up to 1000 x 1000. Beyond that, the lines along its longer
/// side hold two entries each.
int64_t random_entries(int64_t rows, int64_t cols) {
    return std::max(rows, cols) > 1000 ? 2 * std::min(rows, cols) : rows * cols / 50;
}

std::string decimal(double value) {
    return fmt::format("{:.2f}", value);
}

std::string operation_name(Op op) {
    if (!transposes(op)) return "NT";
    return conjugates(op) ? "CT" : "T";
}

double element_bytes(const Problem& p) {
    return static_cast<double>(format_of(*p.precision).bytes());
}

Trial prepare_sctr(Problem p, const Rocsparse& library) {
    p.pattern.reset();
    MatrixSource none;
    auto [subject, arguments, description] = build_workload(p, none);
    const auto [x, y] = std::get<ScatterArguments>(arguments);
    const double bytes = subject->floor_bytes();
    return {.subject = std::move(subject),
            .call = library.bind(*p.precision, "sctr", x.entries, x.values, x.indices, y.data,
                                 index_base(x.indexing)),
            .columns = {{"nnz_A", text(x.entries)}},
            .bytes = bytes};
}

Trial prepare_gemmi(Problem p, const Rocsparse& library) {
    if (p.op_a != Op::none || p.op_b != Op::transpose) {
        throw std::runtime_error("gemmi is implemented only for --transposeA N --transposeB T");
    }
    p.entries = random_entries(*p.n, *p.k);
    p.ldc = 0;
    p.order = Order::col_major;
    MatrixSource matrices;
    auto [subject, arguments, description] = build_workload(p, matrices);
    const auto [alpha, a, b, beta, c] = std::get<GemmiArguments>(arguments);
    const Call call = library.bind(
        *p.precision, "gemmi", to_rocsparse(p.op_a), to_rocsparse(*p.op_b), c.rows, c.cols, a.cols,
        b.entries, alpha.value, a.data, a.col_stride, library.descriptor(), b.values, b.offsets,
        b.row_indices, beta.value, c.data, c.col_stride);

    const int64_t c_passes = *p.beta.real != 0 ? 2 : 1;
    const int64_t elements = b.entries + a.rows * a.cols + c_passes * c.rows * c.cols;
    const double flops = subject->flops();
    return {
        .subject = std::move(subject),
        .call = call,
        .columns = {{"M", text(c.rows)},
                    {"N", text(c.cols)},
                    {"K", text(a.cols)},
                    {"transA", operation_name(p.op_a)},
                    {"transB", operation_name(*p.op_b)},
                    {"nnz_A", text(a.rows * a.cols)},
                    {"nnz_B", text(b.entries)},
                    {"nnz_C", text(c.rows * c.cols)},
                    {"alpha", decimal(*p.alpha.real)},
                    {"beta", decimal(*p.beta.real)}},
        .flops = flops,
        .bytes = (c.cols + 1 + b.entries) * sizeof(rocsparse_int) + elements * element_bytes(p)};
}

Call typed_to_dense(const Problem& p, const Rocsparse& library,
                    const SparseToDenseArguments& call) {
    const auto& [a, b] = call;
    if (a.format == WAVEBLAS_COO) {
        return library.bind(*p.precision, p.function.name, a.rows, a.cols, a.entries,
                            library.descriptor(), a.values, a.row_indices, a.col_indices, b.data,
                            b.col_stride);
    }
    return library.bind(
        *p.precision, p.function.name, a.rows, a.cols, library.descriptor(), a.values, a.offsets,
        a.format == WAVEBLAS_CSR ? a.col_indices : a.row_indices, b.data, b.col_stride);
}

Call generic_to_dense(const Problem& p, const Rocsparse& library,
                      const SparseToDenseArguments& call) {
    const auto convert = [handle = library.handle(), a = generic_descriptor(call.a),
                          b = generic_descriptor(call.b, p.order),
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

Trial prepare_to_dense(Problem p, const Rocsparse& library) {
    const bool is_generic = p.function.is_generic;
    if (!is_generic) p.order = Order::col_major;
    p.entries = random_entries(*p.m, *p.n);
    p.sparse.shuffled = false;
    MatrixSource matrices;
    const SparseMatrix& matrix = *matrices.get(p, *p.m, *p.n).matrix;
    if (const int64_t least = p.order == Order::col_major ? matrix.rows : matrix.cols;
        p.ldc < least) {
        const std::string cause = fmt::format("--denseld is {}, less than {}", p.ldc, least);
        if (p.function.name == "coo2dense") throw NothingToRun(cause);
        throw std::runtime_error(cause);
    }

    auto [subject, arguments, description] = build_workload(p, matrices);
    const auto& call = std::get<SparseToDenseArguments>(arguments);
    Columns columns = {{"M", text(matrix.rows)},
                       {"N", text(matrix.cols)},
                       {"LD", text(p.ldc)},
                       {"nnz_A", text(matrix.entries())}};
    if (is_generic) columns.emplace(columns.begin(), "order", name_of(order_names, p.order));
    // For CSR and CSC, upstream counts the write of each value on top of the zero fill.
    const double rewritten =
        call.a.format == WAVEBLAS_COO ? 0 : matrix.entries() * element_bytes(p);
    const double bytes = subject->floor_bytes() + rewritten;
    return {.subject = std::move(subject),
            .call = (is_generic ? generic_to_dense : typed_to_dense)(p, library, call),
            .columns = columns,
            .bytes = bytes};
}

}  // namespace

const std::vector<RocsparseRoutine>& rocsparse_routines() {
    static const std::vector<RocsparseRoutine> all = {
        {{{"sctr"}}, prepare_sctr},
        {{{"gemmi"}}, prepare_gemmi},
        {sparse_to_dense_routine().functions, prepare_to_dense},
    };
    return all;
}

}  // namespace waveblas::clients
