// The numbers behind the grids of reductions, whose schedule estimates the clock cycles of each.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Fitted to cold gemv calls on an H100 and an H200.
struct ReduceTuning {
    /// Bytes that a processor reads in a cycle.
    double memory_rate = 16;
    /// What it costs to start a contiguous run of loads, in bytes.
    double run_bytes = 40;
    /// The share of the shorter of two overlapping jobs that still shows.
    double exposed = 0.54;

    // Cycles.
    double set_up = 1200;      ///< Of a processor, for each block.
    double round = 1800;       ///< Of loads,
    double join_round = 3200;  ///< and of partial sums.

    /// Several sums are *long* if each would take a block this many rounds of loads,
    int long_sum_rounds = 24;
    /// and all together would take the device this many.
    int long_call_rounds = 10;
    /// Rounds in each part of a long sum.
    int part_rounds = 4;
    /// Most times that those parts may fill the device.
    int most_waves = 12;
};

/// Not measured on other chips.
constexpr Tuned<ReduceTuning> reduce_tuning{};

}  // namespace waveblas
