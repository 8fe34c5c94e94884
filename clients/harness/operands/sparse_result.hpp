// The arrays of a sparse matrix that a routine writes, each between guard zones.
#pragma once

#include <waveblas/waveblas.h>

#include <array>
#include <cstdint>
#include <functional>

#include "harness/operands/dense_operand.hpp"
#include "harness/operands/entry_list.hpp"
#include "harness/operands/sparse_operand.hpp"
#include "harness/references/snapshot.hpp"

namespace waveblas::clients {

class SparseResult {
public:
    /// Of `storage`, the order and the batch are not used. Without values, the view's are null.
    SparseResult(waveblas_type type, Shape shape, std::int64_t entries,
                 const SparseStorage& storage, bool has_values, Random random);

    [[nodiscard]] waveblas_sparse_matrix view() const;

    /// The last holds the column indices or, in CSC, the row indices.
    [[nodiscard]] std::array<const DenseOperand*, 3> arrays() const {
        return {&lines_, &values_, &positions_};
    }
    [[nodiscard]] double bytes() const;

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
