#include "harness/operands/sparse_result.hpp"

#include <utility>

namespace waveblas::clients {

SparseResult::SparseResult(waveblas_type type, Shape shape, std::int64_t entries,
                           const SparseStorage& storage, bool has_values, Random random)
    : shape_(shape),
      entries_(entries),
      storage_(storage),
      has_values_(has_values),
      lines_(
          output_vector(storage.format == WAVEBLAS_COO ? storage.index_type : storage.offset_type,
                        storage.format == WAVEBLAS_COO ? entries : lines() + 1, random.fork(0),
                        storage.index_misalignment)),
      positions_(output_vector(storage.index_type, storage.skipped_entries + entries,
                               random.fork(1), storage.index_misalignment)),
      values_(output_vector(type, has_values ? storage.skipped_entries + entries : 0,
                            random.fork(2), storage.value_misalignment)) {}

waveblas_sparse_matrix SparseResult::view() const {
    return sparse_view(values_.format().type, shape_.rows, shape_.cols, entries_,
                       {lines_.vector().data, positions_.vector().data,
                        has_values_ ? values_.vector().data : nullptr},
                       storage_);
}

double SparseResult::bytes() const {
    return lines_.bytes() + positions_.bytes() + values_.bytes();
}

void SparseResult::assign(const EntryList& entries) const {
    clients::assign(lines_, line_contents(entries));
    clients::assign(positions_, position_contents(entries));
    clients::assign(values_, contents(values_, entries, &StoredEntry::value));
}

Mismatch SparseResult::compare(Snapshot& positions, const EntryList& expected) const {
    const char* name = storage_.format == WAVEBLAS_COO ? "row indices" : "offsets";
    if (Mismatch found = find_different(name, lines_, line_contents(expected))) return found;
    if (Mismatch found = positions.find_different(position_contents(expected))) return found;
    return find_different("values", values_, contents(values_, expected, &StoredEntry::value));
}

std::int64_t SparseResult::lines() const {
    return storage_.format == WAVEBLAS_CSC ? shape_.cols : shape_.rows;
}

SparseResult::Contents SparseResult::line_contents(const EntryList& entries) const {
    if (storage_.format == WAVEBLAS_COO) {
        return contents(lines_, entries, [this](const StoredEntry& entry) {
            return integer_element(entry.row + storage_.base);
        });
    }
    return [this, offsets = line_offsets(entries, storage_.format, lines())](Position at) {
        return integer_element(offsets[at.row] + storage_.skipped_entries + storage_.base);
    };
}

SparseResult::Contents SparseResult::position_contents(const EntryList& entries) const {
    return contents(positions_, entries, [this](const StoredEntry& entry) {
        return integer_element(entry.position(storage_.format) + storage_.base);
    });
}

SparseResult::Contents SparseResult::contents(
    const DenseOperand& array, const EntryList& entries,
    std::function<Element(const StoredEntry&)> field) const {
    return [&, field = std::move(field)](Position at) {
        const std::int64_t entry = at.row - storage_.skipped_entries;
        return entry < 0 ? array.initial(at) : field(entries[entry]);
    };
}

}  // namespace waveblas::clients
