// The numbers behind the choice of a kernel for a triangular solve.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// None has been measured.
struct TrsmTuning {
    /// Most right sides that are solved for one by one, in one launch. Each reads all of `a`.
    int most_chains = 4;
};

constexpr Tuned<TrsmTuning> trsm_tuning{};

}  // namespace waveblas
