#include "runtime/reduce_schedule.hpp"

#include <algorithm>

#include "runtime/integers.hpp"
#include "runtime/reduce_tuning.hpp"

namespace waveblas {

ReduceSchedule plan_reduction(const Device& device, const ReduceShape& shape, int in_flight) {
    const ReduceTuning& tuning = reduce_tuning.on(device);
    const int filling = tuning.blocks_per_processor * device.processors;
    // A thread gets several rounds of loads, unless that leaves part of the device idle.
    const double even_share = static_cast<double>(shape.outputs) *
                              static_cast<double>(shape.terms) / (filling << reduce_threads_log2);
    const auto rounds =
        static_cast<int>(std::clamp<double>(even_share / in_flight, 1, tuning.rounds));
    const int64_t lanes = ceil_div(shape.terms, rounds * in_flight);

    // Side by side, a wavefront spans outputs. Otherwise it spans terms, and a team should cover
    // a sector or two.
    const int widest_log2 =
        reduce_threads_log2 -
        (shape.side_by_side ? ceil_log2(at_most(device.wavefront, shape.outputs)) : 0);
    const int narrowest_log2 = shape.side_by_side || shape.terms < 2 ? 0
                               : shape.terms < 4 * in_flight         ? 1
                                                                     : 2;
    const int team_log2 = std::clamp(ceil_log2(lanes), narrowest_log2, widest_log2);
    const int64_t tiles = ceil_div(shape.outputs, 1 << (reduce_threads_log2 - team_log2));
    const int64_t blocks = ceil_div(lanes, 1 << team_log2);
    // A few more rounds cost less than joining partial sums.
    const bool worth_splitting = blocks * rounds > tuning.rounds && filling > tiles;
    return {shape, team_log2,
            worth_splitting ? static_cast<int>(std::min(blocks, filling / tiles)) : 1, tiles};
}

}  // namespace waveblas
