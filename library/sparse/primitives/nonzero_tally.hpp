// Counts the nonzeros of a dense matrix, tile by tile.
#pragma once

#include "sparse/primitives/nonzero_tiles.hpp"

namespace waveblas {

/// Where a task's counts go. Each may be absent.
struct Tallies {
    IndexBuffer segments = {};  ///< Set, for each segment of each line.
    IndexBuffer lines = {};     ///< Added to.
    IndexBuffer total = {};     ///< Added to.
};

template <class B>
void tally_nonzeros(const Context& context, const DenseLines<B>& a, const NonzeroTiling& tiling,
                    const Tallies& tallies);

}  // namespace waveblas
