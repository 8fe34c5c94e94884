// The numbers behind the teams that own the short rows of a sparse result.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H200, and on no other chip.
struct RowTeamTuning {
    /// The share of a team's places that a row of mean length may fill.
    float most_load = 0.75;
    /// Teams widen until each processor has this many threads.
    int filling_threads = 512;
    /// A row is long if it takes this many times the mean count of steps, within these limits.
    float patience = 4;
    int least_steps = 32;
    int most_steps = 1024;
};

constexpr Tuned<RowTeamTuning> row_team_tuning{};

}  // namespace waveblas
