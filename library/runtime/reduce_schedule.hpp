// How a reduction's launch is cut up. device/reduce.hpp explains the terms.
#pragma once

#include "runtime/context.hpp"

namespace waveblas {

constexpr int reduce_threads_log2 = 8;
constexpr int reduce_resident = 4;   ///< Blocks on a processor.
constexpr int joined_in_flight = 3;  ///< Partial sums that a lane loads together.

struct ReduceShape {
    int64_t outputs;
    int64_t terms;
    int load_bytes;  ///< A term is a few loads of this size.
    int loads;
    /// Whether neighbours in memory are the same term of two outputs, not two terms of one.
    bool side_by_side = false;
};

struct ReduceSchedule : ReduceShape {
    int team_log2;
    int splits;
    int64_t tiles;  ///< A tile is a block's outputs.

    [[nodiscard]] constexpr int teams_log2() const { return reduce_threads_log2 - team_log2; }
};

ReduceSchedule plan_reduction(const Device& device, const ReduceShape& shape, int in_flight);

}  // namespace waveblas
