// The arrays of a sparse matrix that a routine writes, each between guard zones.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <functional>

#include "common/dense_operand.hpp"
#include "common/entry_list.hpp"
#include "common/snapshot.hpp"
#include "common/sparse_operand.hpp"

namespace waveblas::clients {

/// A vector of `size` for a routine to write.
DenseOperand output_vector(waveblas_type type, std::int64_t size, Random random,
                           int misalignment = 0);

inline Element integer_element(std::int64_t value) {
    return {.real = static_cast<std::uint64_t>(value)};
}

/// Overwrites each element of an operand, and keeps its gaps.
void assign(const DenseOperand& operand, const std::function<Element(Position)>& element);

/// The first gap or element of an operand that does not hold what it should, after its `name`.
Mismatch find_different(const char* name, const DenseOperand& operand,
                        const std::function<Element(Position)>& expected);

class SparseResult {
public:
    /// Of `storage`, the order and the batch are not used. Without values, the view's are null.
    SparseResult(waveblas_type type, Shape shape, std::int64_t entries,
                 const SparseStorage& storage, bool has_values, Random random);

    [[nodiscard]] waveblas_sparse_matrix view() const;

    /// The column indices; for CSC, the row indices. A case makes them its output().
    [[nodiscard]] const DenseOperand& positions() const { return positions_; }

    [[nodiscard]] double bytes() const;

    /// Gives the other arrays their first contents again.
    void reset_the_rest() const;

    /// Stores entries that, unless this is COO, are sorted by line.
    void assign(const EntryList& entries) const;

    /// Whether the arrays are as assign() would leave them.
    [[nodiscard]] Mismatch compare(Snapshot& positions, const EntryList& expected) const;

private:
    using Contents = std::function<Element(Position)>;

    [[nodiscard]] std::int64_t lines() const;
    [[nodiscard]] Contents line_contents(const EntryList& entries) const;
    /// The skipped entries keep what `array` held at first.
    [[nodiscard]] Contents contents(const DenseOperand& array, const EntryList& entries,
                                    std::function<Element(const StoredEntry&)> field) const;
    [[nodiscard]] Contents position_contents(const EntryList& entries) const;

    Shape shape_;
    std::int64_t entries_;
    SparseStorage storage_;
    bool has_values_;
    DenseOperand lines_;  ///< Offsets; for COO, row indices.
    DenseOperand positions_;
    DenseOperand values_;
};

}  // namespace waveblas::clients
