// The positions that a sum of sparse terms reaches.
#pragma once

#include "runtime/context.hpp"
#include "sparse/primitives/long_rows.hpp"
#include "sparse/primitives/term_pattern.hpp"

namespace waveblas {

/// One stage of an output in CSR or BSR: sets the `counts` of its rows or, if they are null, writes
/// its indices, each position once and in rising order.
void launch_union(const Context& context, const TermPatterns& terms,
                  const waveblas_sparse_matrix& result, int64_t* counts, LongRowLists& lists,
                  Gate gate = {});

}  // namespace waveblas
