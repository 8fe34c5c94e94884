// The routines of rocsparse-bench that convert, sort or check a sparse matrix.
#include <memory>
#include <stdexcept>
#include <utility>

#include "bench/compat/rocsparse_figures.hpp"
#include "bench/compat/rocsparse_library.hpp"
#include "bench/compat/rocsparse_routines.hpp"
#include "routines/index_vectors/case.hpp"
#include "routines/sparse_convert/case.hpp"
#include "routines/sparse_sort/case.hpp"
#include "routines/sparse_validate/case.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

using Matrix = std::shared_ptr<const SparseMatrix>;

Matrix matrix_of(Problem p, bool with_values) {
    p.entries = random_entries(p.m, p.n);
    MatrixSource source;
    const SourcedMatrix& a = sparse_matrix(p, source);
    if (with_values) holding(a, *p.precision());
    return a.matrix;
}

Matrix triangle_of(const SparseMatrix& a, bool upper) {
    SparseMatrix kept{.rows = a.rows, .cols = a.cols};
    HostVector<Value> values;
    for (int64_t row = 0; row < a.rows; ++row) {
        for (int64_t entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry) {
            if (upper ? a.columns[entry] < row : a.columns[entry] > row) continue;
            kept.columns.push_back(a.columns[entry]);
            if (!a.values.empty()) values.push_back(a.values[entry]);
        }
        kept.offsets.push_back(std::ssize(kept.columns));
    }
    kept.values = ValueList(std::move(values));
    return share(std::move(kept));
}

SparseStorage storage(const Problem& p, waveblas_format format, bool shuffled) {
    return {.format = format, .base = p.base(), .shuffled = shuffled};
}

Columns columns(const SparseMatrix& a, const Columns& more = {}) {
    Columns all = {{"M", text(a.rows)}, {"N", text(a.cols)}, {"nnz_A", text(a.entries())}};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

/// Asks for the size of a temp_buffer, and returns the call that `bind` makes of one.
template <class Ask, class Bind>
Call with_buffer(Ask ask, Bind bind) {
    size_t bytes = 0;
    const Call query = ask(&bytes);
    query();
    const auto buffer = std::make_shared<DeviceBuffer>(bytes);
    return [buffer, call = bind(buffer->data())] { call(); };
}

constexpr rocsparse_int* no_permutation = nullptr;

}  // namespace

Trial prepare_coo2csr_or_back(const RocsparseOptions& options, const Rocsparse& library) {
    const Problem& p = options.problem;
    const Matrix a = matrix_of(p, false);
    auto subject = std::make_unique<IndexVectorsCase>(IndexVectorsParameters{
        .routine = p.function.name == "coo2csr" ? IndexRoutine::indices_to_offsets
                                                : IndexRoutine::offsets_to_indices,
        .matrix = a,
        .base = p.base()});
    const auto [routine, input, base, output] = subject->arguments();
    return {.subject = std::move(subject),
            .call = library.bind_untyped(p.function.name, input.data, a->entries(), a->rows,
                                         output.data, index_base(waveblas_indexing32(base))),
            .columns = columns(*a),
            .bytes = (input.size + output.size) * int_bytes};
}

Trial prepare_identity(const RocsparseOptions& options, const Rocsparse& library) {
    const int64_t n = *options.problem.n();
    claim_memory(options.problem, static_cast<double>(n) * int_bytes);
    auto subject = std::make_unique<IndexVectorsCase>(
        IndexVectorsParameters{.routine = IndexRoutine::identity_permutation, .n = n});
    const void* permutation = subject->arguments().output.data;
    return {.subject = std::move(subject),
            .call = library.bind_untyped("create_identity_permutation", n, permutation),
            .columns = {{"N", text(n)}},
            .bytes = n * int_bytes};
}

Trial prepare_csr2csc(const RocsparseOptions& options, const Rocsparse& library) {
    const Problem& p = options.problem;
    const Matrix matrix = matrix_of(p, !options.symbolic());
    auto subject = std::make_unique<SparseConvertCase>(
        SparseConvertParameters{.type = *p.precision(),
                                .matrix = matrix,
                                .a = storage(p, WAVEBLAS_CSR, p.shuffled()),
                                .b = storage(p, WAVEBLAS_CSC, false),
                                .pattern_only = options.symbolic()});
    const waveblas_sparse_matrix a = subject->arguments().a;
    const waveblas_sparse_matrix b = subject->arguments().b;
    const auto action = options.symbolic() ? rocsparse_action_symbolic : rocsparse_action_numeric;
    const auto ask = [&](size_t* bytes) {
        return library.bind_untyped("csr2csc_buffer_size", a.rows, a.cols, a.entries, a.offsets,
                                    a.col_indices, action, bytes);
    };
    const auto bind = [&](void* buffer) {
        return library.bind(*p.precision(), "csr2csc", a.rows, a.cols, a.entries, a.values,
                            a.offsets, a.col_indices, b.values, b.row_indices, b.offsets, action,
                            index_base(a.indexing), buffer);
    };
    const double values = options.symbolic() ? 0 : 2 * a.entries * element_bytes(p);
    return {.subject = std::move(subject),
            .call = with_buffer(ask, bind),
            .columns = columns(*matrix, {{"action", options.symbolic() ? "sym" : "num"}}),
            .bytes = pattern_bytes(a) + pattern_bytes(b) + values};
}

Trial prepare_sort(const RocsparseOptions& options, const Rocsparse& library) {
    const Problem& p = options.problem;
    const Matrix matrix = matrix_of(p, false);
    p.shuffled();  // A sort's entries always are.
    const bool is_coo = p.function.format == WAVEBLAS_COO;
    // The case sorts COO by row, and the rows of the transpose are the columns.
    const bool flipped = is_coo && options.by_column();
    auto subject = std::make_unique<SparseSortCase>(
        SparseSortParameters{.matrix = flipped ? share(transposed(*matrix)) : matrix,
                             .a = storage(p, p.function.format, true),
                             .payload = Payload::none});
    const waveblas_sparse_matrix stored = subject->arguments().a;
    const waveblas_sparse_matrix a = flipped ? waveblas_sparse_transposed(stored) : stored;
    const auto ask = [&](size_t* bytes) {
        return library.bind_untyped(p.function.name + "_buffer_size", a.rows, a.cols, a.entries,
                                    major_array(a), minor_array(a), bytes);
    };
    const auto bind = [&](void* buffer) {
        if (is_coo) {
            return library.bind_untyped(flipped ? "coosort_by_column" : "coosort_by_row", a.rows,
                                        a.cols, a.entries, a.row_indices, a.col_indices,
                                        no_permutation, buffer);
        }
        return library.bind_untyped(p.function.name, a.rows, a.cols, a.entries,
                                    library.descriptor(), a.offsets, minor_array(a), no_permutation,
                                    buffer);
    };
    Columns more = {{"permute", "no"}};
    if (is_coo) more.emplace_back("dir_A", direction_name(flipped));
    return {.subject = std::move(subject),
            .call = with_buffer(ask, bind),
            .columns = columns(*matrix, more),
            .bytes = 2 * pattern_bytes(a)};
}

Trial prepare_check_matrix(const RocsparseOptions& options, const Rocsparse& library) {
    const Problem& p = options.problem;
    const bool is_general = options.matrix_type() == rocsparse_matrix_type_general;
    const Matrix matrix =
        is_general ? matrix_of(p, true) : triangle_of(*matrix_of(p, true), options.upper());
    // Any fault ends the run, so the reference has only to agree that there is none.
    std::uint32_t faults = WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN;
    if (p.function.format != WAVEBLAS_COO) faults |= WAVEBLAS_FOUND_REPEAT;
    if (!p.shuffled()) faults |= WAVEBLAS_FOUND_UNSORTED_LINE;
    auto subject = std::make_unique<SparseValidateCase>(
        SparseValidateParameters{.type = *p.precision(),
                                 .matrix = matrix,
                                 .a = storage(p, p.function.format, p.shuffled()),
                                 .wanted = faults});
    const waveblas_sparse_matrix a = subject->arguments().a;
    std::uint32_t* const verdict = subject->arguments().found;

    const auto bind = [&](const char* suffix, auto... outputs) {
        return library.bind(
            *p.precision(), p.function.name + suffix, a.rows, a.cols, a.entries, a.values,
            major_array(a), minor_array(a), index_base(a.indexing),
            static_cast<rocsparse_matrix_type>(options.matrix_type()),
            options.upper() ? rocsparse_fill_mode_upper : rocsparse_fill_mode_lower,
            p.shuffled() ? rocsparse_storage_mode_unsorted : rocsparse_storage_mode_sorted,
            outputs...);
    };
    const Call check = with_buffer([&](size_t* bytes) { return bind("_buffer_size", bytes); },
                                   [&](void* buffer) { return bind("", verdict, buffer); });
    const auto require_no_fault = [check, verdict] {
        check();
        if (*verdict == rocsparse_data_status_success) return;
        throw std::runtime_error(
            fmt::format("the matrix has a fault: rocsparse_data_status {}", *verdict));
    };
    return {.subject = std::move(subject),
            .call = require_no_fault,
            .columns = columns(*matrix),
            .bytes = pattern_bytes(a) + a.entries * element_bytes(p)};
}

}  // namespace waveblas::clients
