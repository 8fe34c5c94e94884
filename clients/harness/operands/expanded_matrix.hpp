// A dense matrix that holds the entries of a sparse one, and elsewhere zeros of either sign.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "harness/operands/dense_operand.hpp"
#include "harness/operands/entry_list.hpp"
#include "harness/sparse_matrix.hpp"

namespace waveblas::clients {

class ExpandedMatrix {
public:
    ExpandedMatrix(waveblas_type type, const std::shared_ptr<const SparseMatrix>& matrix,
                   const MatrixStorage& storage, Random random);

    [[nodiscard]] const DenseOperand& dense() const { return dense_; }

    /// Sorted by row and column.
    [[nodiscard]] const EntryList& nonzeros() const { return nonzeros_; }

    /// The columns for CSC, else the rows.
    [[nodiscard]] std::int64_t lines(waveblas_format format) const;

    /// The elements of a vector that counts the non-zeros in each of those lines.
    [[nodiscard]] std::function<Element(Position)> counts(waveblas_format format) const;

private:
    EntryList nonzeros_;
    DenseOperand dense_;
};

}  // namespace waveblas::clients
