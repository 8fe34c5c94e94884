#include "harness/operands/staged_result.hpp"

#include <utility>

#include "harness/operands/padding.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {

StagedResult::StagedResult(waveblas_type type, Shape shape, const SparseStorage& storage,
                           ExpectedArrays expected, std::uint32_t parts, Random random)
    : shape_(shape),
      storage_(storage),
      expected_(std::move(expected)),
      parts_(parts),
      offsets_(output_vector(storage.offset_type, std::ssize(expected_.offsets), random.fork(0))),
      indices_(output_vector(storage.index_type, std::ssize(expected_.indices), random.fork(1))),
      values_(output_vector(type, std::ssize(expected_.values), random.fork(2))) {}

waveblas_sparse_matrix StagedResult::view() const {
    const auto rounded = [side = storage_.blocks.side](std::int64_t size) {
        return (size + side - 1) / side * side;
    };
    return sparse_view(values_.format().type, rounded(shape_.rows), rounded(shape_.cols),
                       std::ssize(expected_.indices),
                       {offsets_.vector().data, indices_.vector().data, values_.vector().data},
                       storage_);
}

double StagedResult::bytes() const {
    return offsets_.bytes() + (is_later(WAVEBLAS_INDICES) ? 0 : indices_.bytes()) +
           (is_later(WAVEBLAS_VALUES) ? 0 : values_.bytes());
}

std::array<const DenseOperand*, 3> StagedResult::arrays() const {
    if ((parts_ & WAVEBLAS_OFFSETS) != 0) return {&values_, &indices_, &offsets_};
    if ((parts_ & WAVEBLAS_INDICES) != 0) return {&offsets_, &values_, &indices_};
    return {&offsets_, &indices_, &values_};
}

Element StagedResult::offset(Position at) const {
    return integer_element(expected_.offsets[at.row] + storage_.base);
}

Element StagedResult::index(Position at) const {
    const std::int64_t index = expected_.indices[at.row];
    if (index == Padded::no_index) return indices_.format().encode(-1);
    return integer_element(index + storage_.base);
}

void StagedResult::assign_earlier_parts() const {
    if ((parts_ & WAVEBLAS_OFFSETS) == 0) assign(offsets_, [&](Position at) { return offset(at); });
    if (parts_ == WAVEBLAS_VALUES) assign(indices_, [&](Position at) { return index(at); });
}

Mismatch StagedResult::mismatch() const {
    if (Mismatch found = find_different("offsets", offsets_, [&](auto at) { return offset(at); }))
        return found;
    const auto expected_index = [&](Position at) {
        return is_later(WAVEBLAS_INDICES) ? indices_.initial(at) : index(at);
    };
    if (Mismatch found = find_different("indices", indices_, expected_index)) return found;
    return value_mismatch();
}

Mismatch StagedResult::value_mismatch() const {
    const Format& format = values_.format();
    if (is_later(WAVEBLAS_VALUES) || expected_.scales.empty()) {
        return find_different("values", values_, [&](Position at) {
            return is_later(WAVEBLAS_VALUES) ? values_.initial(at)
                                             : format.encode(expected_.values[at.row]);
        });
    }
    Snapshot values(values_);
    // The expected value was rounded too.
    const Tolerance tolerance(format, expected_.roundings + 1);
    Mismatch found = values.changed_gap();
    if (!found) {
        found = values.find([&](Position at, Element /*element*/) {
            return tolerance.check(values, at, expected_.values[at.row], expected_.scales[at.row]);
        });
    }
    return found ? "in the values, " + *found : found;
}

}  // namespace waveblas::clients
