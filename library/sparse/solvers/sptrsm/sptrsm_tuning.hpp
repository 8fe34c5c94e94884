// The numbers behind the grid of a triangular solve.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// None has been measured with this kernel.
struct SptrsmTuning {
    /// Wavefronts on a processor for each right side. They must reach a few levels ahead, to have
    /// loaded their entries by the time that those are wanted; any more only poll.
    int waves_per_column = 8;
    /// Most wavefronts on a processor.
    int most_waves = 32;
};

constexpr Tuned<SptrsmTuning> sptrsm_tuning{.cdna = {.waves_per_column = 4, .most_waves = 16}};

}  // namespace waveblas
