#include "harness/operands/expanded_matrix.hpp"

#include <algorithm>

#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {
namespace {

bool same_position(const StoredEntry& a, const StoredEntry& b) {
    return a.row == b.row && a.col == b.col;
}

/// Of entries at one position, the first counts. A random zero becomes 1, to keep the count asked
/// for.
EntryList nonzeros_of(const SparseOperand& sparse, bool is_random) {
    const waveblas_sparse_matrix view = sparse.view();
    const Format format = format_of(static_cast<waveblas_type>(view.type));
    EntryList entries = read_entries(view);
    sort_by_line_and_position(entries, WAVEBLAS_CSR);
    entries.erase(std::unique(entries.begin(), entries.end(), same_position), entries.end());
    for (StoredEntry& entry : entries) {
        if (is_random && format.decode(entry.value) == 0.0) entry.value = format.encode(1);
    }
    std::erase_if(entries, [&](const auto& entry) { return format.decode(entry.value) == 0.0; });
    return entries;
}

}  // namespace

ExpandedMatrix::ExpandedMatrix(waveblas_type type,
                               const std::shared_ptr<const SparseMatrix>& matrix,
                               const MatrixStorage& storage, Random random)
    : nonzeros_(nonzeros_of({type, matrix, {}, /*unread=*/false, random}, matrix->values.empty())),
      dense_(type, {matrix->rows, matrix->cols}, storage, Access::unread, random) {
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

std::int64_t ExpandedMatrix::lines(waveblas_format format) const {
    const Shape shape = dense_.layout().shape();
    return format == WAVEBLAS_CSC ? shape.cols : shape.rows;
}

std::function<Element(Position)> ExpandedMatrix::counts(waveblas_format format) const {
    return [offsets = line_offsets(nonzeros_, format, lines(format))](Position at) {
        return integer_element(offsets[at.row + 1] - offsets[at.row]);
    };
}

}  // namespace waveblas::clients
