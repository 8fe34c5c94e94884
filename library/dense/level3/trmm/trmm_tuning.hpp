// The numbers behind products with a triangular, symmetric or Hermitian factor.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 and an H200, but for the sizes of panels, which are estimates.
struct TrmmTuning {
    /// Most real multiply-adds for each processor at which a staircase has the smallest steps.
    double small_terms = 0x1p24;
    /// Fewest rows of `a` for the largest steps. A product of few columns takes them sooner.
    int tall_side = 6144;
    /// Fewest rows of an `a` that the cache does not hold.
    int uncached_side = 4096;
    /// A triangle is copied and padded if it has at most this many rows, and at most this many for
    /// each column of the product; and that has at least this many results for each processor.
    int padded_side = 4096;
    int padded_ratio = 3;
    int padded_results = 1 << 11;
    /// A symmetric factor is copied to a full matrix, unless it has this many rows for each column
    /// of the product. Then the copy would cost more than the launches that it saves.
    int thin_ratio = 24;
    /// A copy of fewer rows than this always costs less.
    int cached_side = 512;
    /// A single block is copied if it has more rows than this, and the product is wide.
    int narrow_side = 8;
    /// In place, `b` is copied a panel at a time, of about this many elements for each processor.
    int panel_elements = 1 << 18;
    int least_panel_cols = 256;
};

constexpr Tuned<TrmmTuning> trmm_tuning{};

}  // namespace waveblas
