// The analysis that the solves and the factorisations share.
//
// In a triangle, a row *depends* on those whose columns it has entries in. Its *level* is the
// length of the longest chain of such rows before it, so the rows of one level are free of each
// other.
#pragma once

#include "device/index_buffer.hpp"
#include "sparse/primitives/pattern_plan.hpp"

namespace waveblas {

/// A plan's subject in CSR, entry by entry even if it has blocks. If it has to be converted, this
/// waits for the stream and sets the plan's first value, and the values are the *places* of the
/// subject's. Else they are null, and an entry's place is its number from the first.
waveblas_sparse_matrix numbered_rows(const Context& context, Scratch& scratch, PatternPlan& plan);

struct RowFacts {
    uint32_t* levels;
    int32_t* rows;             ///< Each row itself, until they are sorted.
    IndexBuffer dependencies;  ///< How many of a row's entries lie strictly inside the triangle.
    IndexBuffer diagonals;     ///< How many lie on the diagonal.
    int64_t level_count = 0;
    int64_t triangle_entries = 0;
    int64_t longest_row = 0;
    bool is_sorted = false;  ///< Whether the columns of every row rise strictly.
};

/// For the lower or upper triangle of numbered_rows(), or of a copy. It waits for the stream,
/// checks the count of entries, and sets the plan's missing diagonal and first value.
RowFacts find_levels(const Context& context, Scratch& scratch, PatternPlan& plan,
                     const waveblas_sparse_matrix& a, bool upper);

/// A row's place in that order is its *slot*.
struct RowOrder {
    IndexBuffer keys;  ///< By slot.
    int32_t* rows;     ///< By slot.
};

/// Sorts the rows by their `keys`, which are below `limit`. Equal ones keep their order.
RowOrder sort_rows(const Context& context, Scratch& scratch, const RowFacts& facts,
                   const IndexBuffer& keys, int64_t rows, int64_t limit);

}  // namespace waveblas
