// Ways for the lanes of a wavefront to share irregular work. Every lane must take part in each.
#pragma once

#include "device/wave.hpp"

namespace waveblas {

/// The sum over a *team* of neighbouring lanes, whose size is a power of two.
template <class T>
__device__ T team_sum(T value, int team) {
    for (int distance = team / 2; distance > 0; distance /= 2)
        value = value + wave_shuffle(value, thread_index() ^ distance);
    return value;
}

/// The first of `[begin, end)` for which `precedes` is false, given that it is false from there on.
/// The lanes probe together, so each round of loads narrows the range by their number.
template <int Lanes, class Predicate>
__device__ int64_t wave_partition_point(int64_t begin, int64_t end, Predicate precedes) {
    while (begin < end) {
        const int64_t step = (end - begin - 1) / Lanes + 1;
        const int64_t probe = begin + (lane_index<Lanes>() + 1) * step - 1;
        begin += step * wave_count(probe < end && precedes(probe));
        end = at_most(end, begin + step - 1);
    }
    return begin;
}

/// Calls `update()` in each lane that `wants` to. Lanes with the same `place` go one after another,
/// from the lowest up, so they need no atomics and their sums have a fixed order.
template <int Lanes, class Update>
__device__ void update_in_turn(bool wants, int64_t place, Update update) {
    // Places that share their low bits only cost a turn.
    constexpr int bits = 8;
    const uint64_t rivals =
        wave_match<Lanes, bits>(static_cast<int>(place & ((1 << bits) - 1)), 1 << bits) &
        wave_ballot(wants);
    const int own_turn =
        wants ? __builtin_popcountll(rivals & ((uint64_t{1} << lane_index<Lanes>()) - 1)) : -1;
    for (int turn = 0; wave_any(own_turn >= turn); ++turn) {
        if (own_turn == turn) update();
        wave_barrier();
    }
}

/// The next number from a counter that starts with all its bits set. Work that is handed out in
/// this way may wait for any with a lower number, since a running wavefront holds that.
__device__ inline int64_t draw_ticket(unsigned long long* counter, int lane) {
    return static_cast<int64_t>(wave_shuffle(lane == 0 ? atomicAdd(counter, 1ULL) + 1 : 0, 0));
}

}  // namespace waveblas
