// The numbers behind the choice of a kernel for a triangular solve.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H200, and on no other chip.
struct TrsmTuning {
    /// A chain has as many links as give each processor this many,
    int links = 2;
    /// but at least this many of its own.
    int least_links = 4;
    /// With more chains for each processor, a thread owns a right side instead.
    int most_chains = 16;
};

constexpr Tuned<TrsmTuning> trsm_tuning{};

}  // namespace waveblas
