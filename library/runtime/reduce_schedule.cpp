#include "runtime/reduce_schedule.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "runtime/integers.hpp"
#include "runtime/reduce_tuning.hpp"

namespace waveblas {
namespace {

constexpr int threads = 1 << reduce_threads_log2;

double cycles_of(const ReduceSchedule& grid, const Device& device, const ReduceShape& shape,
                 int in_flight, int sum_bytes) {
    const ReduceTuning& tuning = reduce_tuning.on(device);
    const int team = 1 << grid.team_log2;
    const double blocks = ceil_div(grid.tiles * grid.splits, device.processors);

    // A processor's blocks run in step for two waves, and then drift apart.
    const double waves = blocks <= reduce_resident ? 1 : std::max(2.0, blocks / reduce_resident);
    const auto rounds =
        static_cast<double>(ceil_div(shape.terms, int64_t{grid.splits} * team * in_flight));
    const double waits = blocks * tuning.set_up + waves * rounds * tuning.round;

    const int run = shape.side_by_side ? at_most(threads / team, shape.outputs)
                                       : at_most(team, at_least(1, shape.terms));
    const double loads =
        static_cast<double>(shape.outputs) * static_cast<double>(shape.terms) * shape.loads;
    const double memory = loads * (shape.load_bytes + tuning.run_bytes / run) /
                          (tuning.memory_rate * device.processors);

    const int join_rounds =
        grid.splits > 1 ? ceil_div(grid.splits, joined_in_flight(sum_bytes) * team) : 0;
    return std::max(waits, memory) + tuning.exposed * std::min(waits, memory) +
           tuning.join_round * join_rounds;
}

/// Many short blocks keep memory busier than a few that each stream through their own part of it.
std::optional<ReduceSchedule> cut_long_sums(const Device& device, const ReduceShape& shape,
                                            int in_flight) {
    const ReduceTuning& tuning = reduce_tuning.on(device);
    const int places = reduce_resident * device.processors,
              most_blocks = tuning.most_waves * places;
    const int64_t rounds = shape.terms / (threads * in_flight);
    if (shape.side_by_side || shape.outputs < 2 || shape.outputs > most_blocks ||
        rounds < tuning.long_sum_rounds ||
        rounds * shape.outputs < tuning.long_call_rounds * places)
        return std::nullopt;
    const auto tiles = static_cast<int>(shape.outputs);
    return ReduceSchedule{reduce_threads_log2,
                          at_most(most_blocks / tiles, rounds / tuning.part_rounds), tiles};
}

}  // namespace

ReduceSchedule plan_reduction(const Device& device, const ReduceShape& shape, int in_flight,
                              int sum_bytes) {
    if (const auto schedule = cut_long_sums(device, shape, in_flight)) return *schedule;
    ReduceSchedule best{};
    double least = std::numeric_limits<double>::infinity();
    const auto consider = [&](const ReduceSchedule& grid) {
        const double cycles = cycles_of(grid, device, shape, in_flight, sum_bytes);
        if (cycles >= least) return;
        least = cycles;
        best = grid;
    };

    // No more teams than outputs, and then no more lanes than terms.
    const int narrowest = std::max(0, reduce_threads_log2 - ceil_log2(shape.outputs));
    const int widest = std::clamp(ceil_log2(shape.terms), narrowest, reduce_threads_log2);
    const int places = reduce_resident * device.processors;
    for (int team_log2 = narrowest; team_log2 <= widest; ++team_log2) {
        const int64_t all_tiles = ceil_div(shape.outputs, threads >> team_log2);
        if (all_tiles > most_reduce_blocks) break;
        const auto tiles = static_cast<int>(all_tiles);
        consider({team_log2, 1, tiles});
        // Splits fill the device or a part of it, as far as each has half a round of loads.
        const int most = at_most(places, ceil_div(2 * shape.terms, in_flight << team_log2));
        for (const int blocks : {places / 4, places / 2, places}) {
            if (const int splits = at_most(most, blocks / tiles); splits > 1)
                consider({team_log2, splits, tiles});
        }
    }
    if (best.tiles == 0) fail(WAVEBLAS_INVALID_SIZE, "a call has more than 2^38 results");
    return best;
}

}  // namespace waveblas
