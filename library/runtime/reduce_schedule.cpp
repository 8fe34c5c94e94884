#include "runtime/reduce_schedule.hpp"

#include <algorithm>
#include <limits>

#include "runtime/integers.hpp"
#include "runtime/reduce_tuning.hpp"

namespace waveblas {
namespace {

double cycles_of(const ReduceSchedule& grid, const Device& device, int in_flight) {
    const ReduceTuning& tuning = reduce_tuning.on(device);
    const int team = 1 << grid.team_log2;
    const auto blocks = static_cast<double>(ceil_div(grid.tiles * grid.splits, device.processors));

    // A processor's blocks run in step for two waves, and then drift apart.
    const double waves = blocks <= reduce_resident ? 1 : std::max(2.0, blocks / reduce_resident);
    const auto rounds = static_cast<double>(ceil_div(grid.terms, grid.splits * team * in_flight));
    const double waits = blocks * tuning.set_up + waves * rounds * tuning.round;

    const int run = grid.side_by_side ? at_most(1 << grid.teams_log2(), grid.outputs)
                                      : at_most(team, at_least(1, grid.terms));
    const double loads =
        static_cast<double>(grid.outputs) * static_cast<double>(grid.terms) * grid.loads;
    const double memory = loads * (grid.load_bytes + tuning.run_bytes / run) /
                          (tuning.memory_rate * device.processors);

    const double join =
        tuning.join + tuning.join_round * ceil_div(grid.splits, joined_in_flight * team);
    return std::max(waits, memory) + tuning.exposed * std::min(waits, memory) +
           (grid.splits > 1 ? join : 0);
}

}  // namespace

ReduceSchedule plan_reduction(const Device& device, const ReduceShape& shape, int in_flight) {
    ReduceSchedule best{};
    double least = std::numeric_limits<double>::infinity();
    const auto consider = [&](const ReduceSchedule& grid) {
        const double cycles = cycles_of(grid, device, in_flight);
        if (cycles >= least) return;
        least = cycles;
        best = grid;
    };

    // No more teams than outputs, and then no more lanes than terms.
    const int narrowest = std::max(0, reduce_threads_log2 - ceil_log2(shape.outputs));
    const int widest = std::clamp(ceil_log2(shape.terms), narrowest, reduce_threads_log2);
    const int places = reduce_resident * device.processors;
    for (int team_log2 = narrowest; team_log2 <= widest; ++team_log2) {
        const int64_t tiles = ceil_div(shape.outputs, 1 << (reduce_threads_log2 - team_log2));
        consider({shape, team_log2, 1, tiles});
        // Splits fill the device or half of it, as far as each has a round of loads.
        const int most = at_most(places, ceil_div(shape.terms, in_flight << team_log2));
        for (const int blocks : {places / 2, places}) {
            if (const int splits = at_most(most, blocks / tiles); splits > 1)
                consider({shape, team_log2, splits, tiles});
        }
    }
    return best;
}

}  // namespace waveblas
