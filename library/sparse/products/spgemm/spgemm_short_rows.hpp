// The values of short rows. A team owns a row.
#pragma once

#include "device/search.hpp"
#include "device/staging.hpp"
#include "sparse/primitives/team_walk.hpp"
#include "sparse/products/spgemm/spgemm_values.hpp"

namespace waveblas {

template <class T>
struct TeamSums {
    SerialSum<T> sums[value_threads * places_per_lane];
    int columns[value_threads * places_per_lane];
};

/// Whether no two lanes of any team have the same column, as is sure if their columns rise.
template <int Lanes>
__device__ bool are_apart(const TeamWalk<Lanes>& team, const Products<int>& products) {
    bool rise = true;
#pragma unroll
    for (int i = 0; i < products.count; ++i) {
        const int earlier = wave_shuffle(products.columns[i], thread_index() - 1);
        rise &= team.rank == 0 || !products.has(i) || earlier < products.columns[i];
    }
    return !wave_any(!rise);
}

template <class T, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(value_threads, is_complex_v<T> ? 4 : 6) void short_values_kernel(
    ValueTask<T> argument, RowTeams teams) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    constexpr int count = Products<int>::count;
    const ValueTask<T>& task = platform::argument_at<0>(argument);
    if (!task.gate.is_open()) return;
    TeamWalk<Lanes> team(teams);
    EntryRange entries;
    if (team.row < task.rows) entries = {task.offsets[team.row], task.offsets[team.row + 1]};
    if (entries.size() > team.size * places_per_lane) team.give_up();
    const int length = team.has_given_up() ? 0 : static_cast<int>(entries.size());
    int longest = at_least(1, length);
    for (int distance = team.size; distance < Lanes; distance *= 2)
        longest = at_least(longest, wave_shuffle(longest, thread_index() ^ distance));

    // The teams of a wavefront take turns along its memory, which keeps them in different banks.
    auto& shared = *shared_memory<TeamSums<T>>();
    const int spacing = Lanes >> teams.size_log2;
    const int first = thread_index() / Lanes * (Lanes * places_per_lane) +
                      (lane_index<Lanes>() >> teams.size_log2);
    int* const columns = shared.columns + first;
    SerialSum<T>* const sums = shared.sums + first;
    stage<4>(
        length, team.rank, team.size,
        [&](int i) { return task.columns.template stored<int>(entries.begin + i); },
        [&](int i, int column) {
            columns[i * spacing] = column - task.columns.base();
            sums[i * spacing] = {};
        });
    wave_barrier();

    task.for_each_term([&](int number, const TermValues<T>& term, Coefficient<T> factor) {
        team.for_each(task.patterns[number], entries.size() > 0,
                      [&](const Products<int>& products) {
                          const auto values = term.load(products);
                          int places[count];
                          find_each(
                              products.columns, length, longest,
                              [&](int i) { return columns[i * spacing]; }, places);
                          const bool apart = are_apart(team, products);
#pragma unroll
                          for (int i = 0; i < count; ++i) {
                              const bool adds = products.has(i) && places[i] >= 0;
                              const auto add = [&] {
                                  SerialSum<T>& sum = sums[places[i] * spacing];
                                  sum = sum + promote<SerialSum<T>>(factor.times(values[i]));
                              };
                              if (!apart) {
                                  update_in_turn<Lanes>(adds, first + places[i] * spacing, add);
                                  continue;
                              }
                              if (adds) add();
                              wave_barrier();
                          }
                      });
    });

    if (team.has_given_up()) {
        if (team.rank == 0) task.long_rows.add(team.row, ceil_div(entries.size(), segment_entries));
        return;
    }
    T* const values = platform::in_device_memory(task.values) + entries.begin;
    for (int i = team.rank; i < length; i += team.size) values[i] = demote<T>(sums[i * spacing]);
}

}  // namespace waveblas
