// The routines of rocsparse-bench that convert, sort or check a sparse matrix.
#include <memory>
#include <stdexcept>
#include <utility>

#include "bench/compat/rocsparse_routines.hpp"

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

SparseStorage storage(const Problem& p, waveblas_format format, bool shuffled) {
    return {.format = format, .base = p.base(), .shuffled = shuffled};
}

Columns columns(const SparseMatrix& a, const Columns& more = {}) {
    Columns all = {{"M", text(a.rows)}, {"N", text(a.cols)}, {"nnz_A", text(a.entries())}};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

}  // namespace

CompatRun prepare_coo2csr_or_back(const RocsparseOptions& options, Rocsparse& library) {
    const Problem& p = options.problem;
    const Matrix a = matrix_of(p, false);
    const bool compresses = p.function.name == "coo2csr";
    auto subject = std::make_unique<Case>(compresses ? "indices_to_offsets" : "offsets_to_indices",
                                          Parameters{.matrix = a, .sparse = {.base = p.base()}});
    const waveblas_vector input = subject->arguments().vector(compresses ? "indices" : "offsets");
    const waveblas_vector output = subject->output().vector();
    const sparse::Arguments given{.m = static_cast<rocsparse_int>(a->rows),
                                  .nnz = static_cast<rocsparse_int>(a->entries()),
                                  .major = input.data,
                                  .new_major = output.data};
    return {.subject = std::move(subject),
            .call = library.bind(p.function.name, given),
            .columns = columns(*a),
            .bytes = (input.size + output.size) * int_bytes};
}

CompatRun prepare_identity(const RocsparseOptions& options, Rocsparse& library) {
    const int64_t n = *options.problem.n();
    auto subject = build_case(options.problem);
    const sparse::Arguments given{.n = static_cast<rocsparse_int>(n),
                                  .perm = subject->output().vector().data};
    return {.subject = std::move(subject),
            .call = library.bind("create_identity_permutation", given),
            .columns = {{"N", text(n)}},
            .bytes = n * int_bytes};
}

CompatRun prepare_csr2csc(const RocsparseOptions& options, Rocsparse& library) {
    const Problem& p = options.problem;
    const Matrix matrix = matrix_of(p, !options.symbolic());
    auto subject = std::make_unique<Case>(
        "sparse_convert", Parameters{.type = *p.precision(),
                                     .matrix = matrix,
                                     .sparse = storage(p, WAVEBLAS_CSR, p.shuffled()),
                                     .converted = storage(p, WAVEBLAS_CSC, false),
                                     .pattern_only = options.symbolic()});
    const waveblas_sparse_matrix a = subject->arguments().sparse("a");
    const waveblas_sparse_matrix b = subject->arguments().sparse("b");
    sparse::Arguments given = arguments_of(a);
    given.new_values = b.values;
    given.new_major = b.offsets;
    given.new_minor = b.row_indices;
    given.copy_values = options.symbolic() ? rocsparse_action_symbolic : rocsparse_action_numeric;
    const double values = options.symbolic() ? 0 : 2 * a.entries * element_bytes(p);
    return {.subject = std::move(subject),
            .call = library.bind("csr2csc", library.with_buffer("csr2csc_buffer_size", given)),
            .columns = columns(*matrix, {{"action", options.symbolic() ? "sym" : "num"}}),
            .bytes = pattern_bytes(a) + pattern_bytes(b) + values};
}

CompatRun prepare_sort(const RocsparseOptions& options, Rocsparse& library) {
    const Problem& p = options.problem;
    const Matrix matrix = matrix_of(p, false);
    p.shuffled();  // A sort's entries always are.
    const bool is_coo = p.function.format == WAVEBLAS_COO;
    // The case sorts COO by row, and the rows of the transpose are the columns.
    const bool flipped = is_coo && options.by_column();
    auto subject = std::make_unique<Case>(
        "sparse_sort", Parameters{.matrix = flipped ? share(transposed(*matrix)) : matrix,
                                  .sparse = storage(p, p.function.format, true),
                                  .pattern_only = true});
    const waveblas_sparse_matrix stored = subject->arguments().sparse("a");
    const waveblas_sparse_matrix a = flipped ? waveblas_sparse_transposed(stored) : stored;
    const auto given = library.with_buffer(p.function.name + "_buffer_size", arguments_of(a));
    const std::string order = is_coo ? "_by_" + direction_name(flipped) : "";
    Columns more = {{"permute", "no"}};
    if (is_coo) more.emplace_back("dir_A", direction_name(flipped));
    return {.subject = std::move(subject),
            .call = library.bind(p.function.name + order, given),
            .columns = columns(*matrix, more),
            .bytes = 2 * pattern_bytes(a)};
}

CompatRun prepare_check_matrix(const RocsparseOptions& options, Rocsparse& library) {
    const Problem& p = options.problem;
    const bool is_general = options.matrix_type() == rocsparse_matrix_type_general;
    const Matrix matrix =
        is_general ? matrix_of(p, true) : share(triangle(*matrix_of(p, true), options.upper()));
    // Any fault ends the run, so the reference has only to agree that there is none.
    std::uint32_t faults = WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN;
    if (p.function.format != WAVEBLAS_COO) faults |= WAVEBLAS_FOUND_REPEAT;
    if (!p.shuffled()) faults |= WAVEBLAS_FOUND_UNSORTED_LINE;
    auto subject = std::make_unique<Case>(
        "sparse_validate", Parameters{.type = *p.precision(),
                                      .matrix = matrix,
                                      .sparse = storage(p, p.function.format, p.shuffled()),
                                      .wanted = faults});
    const waveblas_sparse_matrix a = subject->arguments().sparse("a");
    std::uint32_t* const verdict = subject->arguments().get<std::uint32_t*>("found");

    sparse::Arguments given = arguments_of(a);
    given.result = verdict;
    given.matrix_type = options.matrix_type();
    given.uplo = options.upper() ? rocsparse_fill_mode_upper : rocsparse_fill_mode_lower;
    given.storage = p.shuffled() ? rocsparse_storage_mode_unsorted : rocsparse_storage_mode_sorted;
    const std::string& name = p.function.name;
    const Call check = library.bind(name, library.with_buffer(name + "_buffer_size", given));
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
