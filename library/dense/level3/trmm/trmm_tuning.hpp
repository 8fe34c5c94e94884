// The numbers behind products with a triangular, symmetric or Hermitian factor.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Estimates, which have not been tuned.
struct TrmmTuning {
    /// A symmetric factor is copied to a full matrix, unless it has this many rows for each column
    /// of the product. Then the copy would cost more than the launches that it saves.
    int thin_ratio = 32;
    /// A copy of fewer rows than this always costs less.
    int cached_side = 4096;
    /// A single block is copied if it has more rows than this, and the product is wide.
    int narrow_side = 8;
    /// In place, `b` is copied a panel at a time, of about this many elements for each processor.
    int panel_elements = 1 << 18;
    int least_panel_cols = 256;
};

constexpr Tuned<TrmmTuning> trmm_tuning{};

}  // namespace waveblas
