// The positions that a sum of sparse terms reaches.
#pragma once

#include "sparse/primitives/line_counts.hpp"
#include "sparse/primitives/product_walk.hpp"

namespace waveblas {

struct TermPatterns {
    TermPattern terms[2];
    int count = 0;
};

/// Writes whichever of its offsets and indices the output asks for, each position once and in
/// rising order. It is in CSR or BSR.
void write_union(const Context& context, const TermPatterns& terms, const StagedOutput& output,
                 const LineCounts& counts);

}  // namespace waveblas
