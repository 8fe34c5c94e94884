// A sparse matrix on the host, whether generated or read from a file.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "harness/format.hpp"
#include "harness/host_vector.hpp"
#include "harness/value_list.hpp"

namespace waveblas::clients {

/// Zero-based CSR. Rows may be unsorted and may repeat a column.
struct SparseMatrix {
    std::int64_t rows = 0;
    std::int64_t cols = 0;
    HostVector<std::int64_t> offsets = {0};  ///< `rows + 1` of them.
    HostVector<std::int64_t> columns = {};
    /// Rounded to a case's type when it is built. If empty, the case draws random values.
    ValueList values = {};

    [[nodiscard]] std::int64_t entries() const { return offsets.back(); }

    /// A count of rows that is worth a task of its own, if an entry costs `work_per_entry`.
    [[nodiscard]] std::int64_t row_grain(std::int64_t work_per_entry = 1) const;
};

inline std::shared_ptr<const SparseMatrix> share(SparseMatrix matrix) {
    return std::make_shared<const SparseMatrix>(std::move(matrix));
}

/// The transpose, with sorted rows.
SparseMatrix transposed(const SparseMatrix& matrix);

/// The diagonal, and what lies above it or below it.
SparseMatrix triangle(const SparseMatrix& matrix, bool upper);

}  // namespace waveblas::clients
