// Between the two ways of saying which line an entry is in: an index for each entry, or offsets.
#pragma once

#include "device/index_buffer.hpp"
#include "runtime/context.hpp"

namespace waveblas {

/// Writes the `lines + 1` offsets that go with rising `indices`. If those do not rise, the offsets
/// still do, from 0 to at most `entries`, because bisection is monotonic in its key.
void compress_indices(const Context& context, IndexArray indices, int64_t entries, int64_t lines,
                      IndexBuffer offsets);

/// Writes the row of each entry of a CSR matrix that has some. Only its offsets are read.
void expand_offsets(const Context& context, const waveblas_sparse_matrix& a, IndexBuffer indices);

/// Writes `lines + 1` offsets that start at their base, with the steps of `from`. Without `from`
/// the lines are empty.
void rebase_offsets(const Context& context, IndexArray from, int64_t lines, IndexBuffer to);

}  // namespace waveblas
