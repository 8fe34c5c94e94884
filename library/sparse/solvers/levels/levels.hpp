// The analysis that the solves and the factorisations share.
//
// In a triangle, a row *depends* on those whose columns it has entries in. Its *level* is the
// length of the longest chain of such rows before it, so the rows of one level are free of each
// other.
#pragma once

#include "device/index_buffer.hpp"
#include "sparse/primitives/pattern_plan.hpp"

namespace waveblas {

/// A plan's subject in CSR, entry by entry even if it has blocks, with offsets that start at the
/// base. If it had to be converted, its values are the *places* of the subject's; else they are
/// null, and each entry's place is its number. This waits for the stream, and sets the plan's first
/// value.
waveblas_sparse_matrix numbered_rows(const Context& context, Scratch& scratch, PatternPlan& plan);

struct RowFacts {
    uint32_t* levels;
    IndexBuffer dependencies;  ///< How many of a row's entries lie strictly inside the triangle.
    IndexBuffer diagonals;     ///< How many lie on the diagonal.
    int64_t level_count;
    int64_t missing_diagonal;  ///< The first row without one, or -1.
};

/// For the lower or upper triangle of a CSR matrix that has rows. It waits for the stream.
RowFacts find_levels(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a,
                     bool upper);

/// A row's place in that order is its *slot*.
struct RowOrder {
    IndexBuffer keys;  ///< By slot.
    int32_t* rows;     ///< By slot.
};

/// Sorts the rows by their `keys`, which are below `limit`. Equal ones keep their order.
RowOrder sort_rows(const Context& context, Scratch& scratch, const IndexBuffer& keys, int64_t rows,
                   int64_t limit);

}  // namespace waveblas
