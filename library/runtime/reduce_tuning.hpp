// The numbers behind the grids of reductions, whose schedule estimates the clock cycles of each.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Fitted to cold gemv calls on an H100 and an H200.
struct ReduceTuning {
    /// Bytes that a processor reads in a cycle.
    double memory_rate = 16;
    /// What it costs to start a contiguous run of loads, in bytes.
    double run_bytes = 20;
    /// The share of the shorter of two overlapping jobs that still shows.
    double exposed = 0.25;

    // Cycles.
    double set_up = 1100;      ///< Of a processor, for each block.
    double round = 1550;       ///< Of loads.
    double join = 1300;        ///< Of partial sums,
    double join_round = 2550;  ///< and for each round of those.
};

/// Not measured on other chips.
constexpr Tuned<ReduceTuning> reduce_tuning{};

}  // namespace waveblas
