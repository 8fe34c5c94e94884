// How a reduction's launch is cut up. device/reduce.hpp explains the terms.
#pragma once

#include "runtime/context.hpp"

namespace waveblas {

constexpr int reduce_threads_log2 = 8;
constexpr int reduce_resident = 4;  ///< Blocks on a processor.
constexpr int most_reduce_blocks = 1 << 30;

/// Partial sums that a lane loads together.
constexpr int joined_in_flight(int sum_bytes) {
    return sum_bytes <= 4 ? 6 : sum_bytes <= 8 ? 4 : sum_bytes <= 16 ? 3 : 2;
}

struct ReduceShape {
    int64_t outputs;
    int64_t terms;
    int load_bytes;  ///< A term is a few loads of this size.
    int loads;
    /// Whether neighbours in memory are the same term of two outputs, not two terms of one.
    bool side_by_side = false;
};

struct ReduceSchedule {
    int team_log2;
    int splits;
    int tiles;  ///< A tile is a block's outputs.
};

/// A thread has `in_flight` terms on their way at a time.
ReduceSchedule plan_reduction(const Device& device, const ReduceShape& shape, int in_flight,
                              int sum_bytes);

}  // namespace waveblas
