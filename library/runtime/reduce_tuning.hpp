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

    // Rounds of loads. Several sums are *long* if each would last a whole block for the first
    // number, and all together the device for the second. They are then cut into parts of the
    // third,
    int long_sum_rounds = 24;
    int long_call_rounds = 10;
    int part_rounds = 4;
    int most_waves = 12;  ///< or into as many as fill the device this many times.
};

/// Not measured on other chips.
constexpr Tuned<ReduceTuning> reduce_tuning{};

}  // namespace waveblas
