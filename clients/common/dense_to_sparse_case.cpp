#include "common/dense_to_sparse_case.hpp"

#include <algorithm>
#include <functional>

namespace waveblas::clients {
namespace {

bool same_position(const StoredEntry& a, const StoredEntry& b) {
    return a.row == b.row && a.col == b.col;
}

/// Of entries at one position, the first counts.
EntryList nonzeros_of(const SparseOperand& sparse) {
    const waveblas_sparse_matrix view = sparse.view();
    const Format format = format_of(static_cast<waveblas_type>(view.type));
    EntryList entries = read_entries(view);
    sort_by_line_and_position(entries, WAVEBLAS_CSR);
    entries.erase(std::unique(entries.begin(), entries.end(), same_position), entries.end());
    std::erase_if(entries, [&](const auto& entry) { return format.decode(entry.value) == 0.0; });
    return entries;
}

std::int64_t line_count(const SparseMatrix& matrix, waveblas_format format) {
    return format == WAVEBLAS_CSC ? matrix.cols : matrix.rows;
}

/// The elements of a vector of `counts`.
std::function<Element(Position)> counts_of(const ExpandedMatrix& a, std::int64_t format) {
    const Shape shape = a.dense().layout().shape();
    const std::int64_t lines = format == WAVEBLAS_CSC ? shape.cols : shape.rows;
    return [offsets = line_offsets(a.nonzeros(), format, lines)](Position at) {
        return integer_element(offsets[at.row + 1] - offsets[at.row]);
    };
}

}  // namespace

ExpandedMatrix::ExpandedMatrix(waveblas_type type,
                               const std::shared_ptr<const SparseMatrix>& matrix,
                               const MatrixStorage& storage, Random random)
    : nonzeros_(nonzeros_of({type, matrix, {}, /*hidden=*/false, random})),
      dense_(type, {matrix->rows, matrix->cols}, storage, Access::hidden, random) {
    const Format& format = dense_.format();
    const std::uint64_t sign = format.is_integer() ? 0 : format.sign_mask();
    const auto offsets = line_offsets(nonzeros_, WAVEBLAS_CSR, matrix->rows);
    assign(dense_, [&](Position at) -> Element {
        const auto end = nonzeros_.begin() + offsets[at.row + 1];
        const auto entry = std::ranges::lower_bound(nonzeros_.begin() + offsets[at.row], end,
                                                    at.col, {}, &StoredEntry::col);
        if (entry != end && entry->col == at.col) return entry->value;
        const Element noise = random.element(format, dense_.layout().slot(at));
        return {noise.real & sign, noise.imag & sign};
    });
}

CountNonzerosCase::CountNonzerosCase(const CountNonzerosParameters& parameters)
    : lines_as_(parameters.by_column ? WAVEBLAS_CSC : WAVEBLAS_CSR),
      a_(parameters.type, parameters.matrix, parameters.a, Random(parameters.seed).fork(0)),
      counts_(output_vector(parameters.count_type.value_or(WAVEBLAS_I32),
                            parameters.count_type ? line_count(*parameters.matrix, lines_as_) : 0,
                            Random(parameters.seed).fork(1))),
      total_(parameters.total_type, 1, parameters.total_kind, Random(parameters.seed).fork(2)),
      arguments_{a_.dense().matrix(), counts_.vector(), total_.view()} {
    if (parameters.by_column) arguments_.a = waveblas_transposed(arguments_.a);
    if (!parameters.count_type) arguments_.counts.data = nullptr;
}

double CountNonzerosCase::floor_bytes() const {
    return a_.dense().bytes() + counts_.bytes() + output().bytes();
}

Mismatch CountNonzerosCase::compare(Snapshot& result) const {
    if (Mismatch found = find_different("counts", counts_, counts_of(a_, lines_as_))) return found;
    return result.find_different(
        [&](Position) { return integer_element(std::ssize(a_.nonzeros())); });
}

void CountNonzerosCase::reset_the_rest() {
    counts_.reset();
    total_.copy_from_column();
}

waveblas_status DenseToSparseArguments::call(waveblas_handle handle) const {
    if (total) {
        const waveblas_matrix lines = b.format == WAVEBLAS_CSC ? waveblas_transposed(a) : a;
        const waveblas_status status = waveblas_count_nonzeros(handle, lines, counts, *total);
        if (status != WAVEBLAS_SUCCESS) return status;
    }
    return waveblas_dense_to_sparse(handle, a, counts, b);
}

DenseToSparseCase::DenseToSparseCase(const DenseToSparseParameters& parameters)
    : a_(parameters.type, parameters.matrix, parameters.a, Random(parameters.seed).fork(0)),
      counts_(output_vector(parameters.b.offset_type,
                            line_count(*parameters.matrix, parameters.b.format),
                            Random(parameters.seed).fork(1))),
      total_(sizeof(std::int64_t)),
      b_(parameters.type, a_.dense().layout().shape(), std::ssize(a_.nonzeros()), parameters.b,
         /*has_values=*/true, Random(parameters.seed).fork(2)),
      arguments_{a_.dense().matrix(), counts_.vector(), b_.view(), std::nullopt} {
    switch (parameters.counts) {
        case Counts::given: assign(counts_, counts_of(a_, parameters.b.format)); break;
        case Counts::absent: arguments_.counts.data = nullptr; break;
        default: arguments_.total = waveblas_device_result(WAVEBLAS_I64, total_.data());
    }
    if (parameters.unknown_entries) arguments_.b.entries = WAVEBLAS_UNKNOWN_ENTRIES;
}

double DenseToSparseCase::floor_bytes() const {
    return (arguments_.total ? 2 : 1) * a_.dense().bytes() + b_.bytes();
}

Mismatch DenseToSparseCase::compare(Snapshot& result) const {
    EntryList expected = a_.nonzeros();
    sort_by_line(expected, arguments_.b.format);
    return b_.compare(result, expected);
}

}  // namespace waveblas::clients
