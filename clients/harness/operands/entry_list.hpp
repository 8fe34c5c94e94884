// A sparse matrix as a list of its entries in the order they are stored: what the references of the
// conversions work on.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <vector>

#include "harness/format.hpp"
#include "harness/operands/sparse_format.hpp"

namespace waveblas::clients {

struct StoredEntry {
    std::int64_t row = 0;
    std::int64_t col = 0;
    Element value = {};
    std::int64_t place = 0;  ///< In the array of values.
    std::int64_t order = 0;  ///< Before the latest sort, in which it broke ties.

    [[nodiscard]] std::int64_t line(std::int64_t format) const {
        return goes_by_column(format) ? col : row;
    }
    [[nodiscard]] std::int64_t position(std::int64_t format) const {
        return goes_by_column(format) ? row : col;
    }
};

using EntryList = std::vector<StoredEntry>;

/// Copies the entries of a valid matrix from the device: each element of a block, and each slot in
/// use.
EntryList read_entries(const waveblas_sparse_matrix& given);

/// Both are stable.
void sort_by_line(EntryList& entries, std::int64_t format);
void sort_by_line_and_position(EntryList& entries, std::int64_t format);

/// The zero-based offsets that the entries have once they are sorted by line.
std::vector<std::int64_t> line_offsets(const EntryList& entries, std::int64_t format,
                                       std::int64_t lines);

}  // namespace waveblas::clients
