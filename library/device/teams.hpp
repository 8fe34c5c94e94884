// Ways for the lanes of a wavefront to share irregular work. Every lane must take part in each.
#pragma once

#include <utility>

#include "device/wave.hpp"

namespace waveblas {

/// The sum over a *team* of neighbouring lanes, whose size is a power of two.
template <class T>
__device__ T team_sum(T value, int team) {
    for (int distance = team / 2; distance > 0; distance /= 2)
        value = value + wave_shuffle(value, thread_index() ^ distance);
    return value;
}

/// The sum over this lane and those before it in its team.
__device__ inline int team_inclusive_sum(int value, int team) {
    for (int distance = 1; distance < team; distance *= 2) {
        const int earlier = wave_shuffle(value, thread_index() - distance);
        if ((thread_index() & (team - 1)) >= distance) value += earlier;
    }
    return value;
}

/// Whether the predicate holds in any lane of the team.
template <int Lanes>
__device__ bool team_any(bool predicate, int team) {
    return wave_ballot(predicate) >> (lane_index<Lanes>() & -team) << (64 - team) != 0;
}

/// Sums each of several values over a team, in about one shuffle for each. Lane `i` gets the sum of
/// `values[i % Count]`, where `Count` is a power of two.
template <int Team, class T, int Count>
__device__ T team_sums(T (&values)[Count]) {
    const int lane = thread_index();
    // In each round a lane keeps half of its values, and hands the others to its partner.
#pragma unroll
    for (int half = Count / 2; half > 0; half /= 2) {
        const bool keeps_later = (lane & half) != 0;
#pragma unroll
        for (int i = 0; i < half; ++i) {
            T kept = values[i], given = values[i + half];
            if (keeps_later) std::swap(kept, given);
            values[i] = kept + wave_shuffle(given, lane ^ half);
        }
    }
    T sum = values[0];
#pragma unroll
    for (int distance = Count; distance < Team; distance *= 2)
        sum = sum + wave_shuffle(sum, lane ^ distance);
    return sum;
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
    const uint64_t earlier_lanes = (uint64_t{1} << lane_index<Lanes>()) - 1;
    // Often the places rise but for a few lanes, which each start a turn.
    constexpr int few = 2;
    const auto key = static_cast<uint32_t>(wants ? place : -1);
    const bool falls =
        wave_shuffle(key, lane_index<Lanes>() - 1) >= key && wants && earlier_lanes != 0;
    const uint64_t falling = wave_ballot(falls);
    int own_turn = __builtin_popcountll(falling & earlier_lanes) + (falls ? 1 : 0);
    if (__builtin_popcountll(falling) > few) {
        // Places that share their low bits only cost a turn.
        constexpr int bits = 8;
        const uint64_t rivals =
            wave_match<Lanes, bits>(static_cast<int>(key & ((1 << bits) - 1)), 1 << bits);
        own_turn = __builtin_popcountll(rivals & wave_ballot(wants) & earlier_lanes);
    }
    if (!wants) own_turn = -1;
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

/// The same for each wavefront of a block, by one atomic. The counter then counts blocks. This
/// borrows the first word of shared memory.
template <int Threads, int Lanes>
__device__ int64_t draw_tickets_together(unsigned long long* counter) {
    auto& drawn = *shared_memory<unsigned long long>();
    if (thread_index() == 0) drawn = atomicAdd(counter, 1ULL) + 1;
    __syncthreads();
    const auto ticket = static_cast<int64_t>(drawn * (Threads / Lanes) + thread_index() / Lanes);
    __syncthreads();
    return ticket;
}

}  // namespace waveblas
