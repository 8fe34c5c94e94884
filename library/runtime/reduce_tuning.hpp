// The numbers behind the grids of reductions.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

struct ReduceTuning {
    /// Terms are split among blocks until each processor has this many.
    int blocks_per_processor = 4;
    /// Rounds of loads that repay a thread's set-up.
    int rounds = 4;
};

/// Not measured on other chips.
constexpr Tuned<ReduceTuning> reduce_tuning{};

}  // namespace waveblas
