// The skeleton of kernels that visit each entry of a sparse matrix and need to know its line.
#pragma once

#include "device/launch.hpp"
#include "device/sparse_view.hpp"

namespace waveblas {

constexpr int entry_threads = 256;

/// A *team* of neighbouring threads takes an equal run of the entries, a thread one in each *turn*,
/// and so searches the whole of the offsets only once.
constexpr int team_threads = 32;

/// Fills the device before it gives a thread a second turn. Any grid covers any count of entries,
/// even one that the host does not know.
inline Grid entry_grid(const Device& device, int64_t entries) {
    constexpr int most_turns = 12;
    const int64_t filling = int64_t{8} * device.processors;
    if (entries == WAVEBLAS_UNKNOWN_ENTRIES) return {filling, entry_threads};
    const int64_t blocks = ceil_div(entries, entry_threads);
    return {at_least(ceil_div(blocks, most_turns), at_most(filling, blocks)), entry_threads};
}

template <class T>
struct Entry {
    int64_t line;
    int64_t position;
    T value;
};

/// Calls `body(entry, count)` for each turn, on every thread of the grid. Only the team's first
/// `count` threads have an entry.
template <class T, class Body>
__device__ void for_each_turn(const SparseView<T>& a, Body body) {
    const int64_t origin = a.first_entry();
    const int64_t end = a.end_entry();
    const int64_t run = ceil_div(end - origin, grid_threads()) * team_threads;
    const int64_t begin = origin + grid_index() / team_threads * run;
    const int lane = thread_index() % team_threads;
    Entry<T> entry{.line = -1, .position = 0, .value = {}};
    for (int64_t first = begin; first < begin + run; first += team_threads) {
        const int count = at_most(team_threads, at_least(0, end - first));
        if (lane < count) {
            entry.position = a.positions[first + lane];
            entry.value = a.values[first + lane];
            entry.line = a.line_of(first + lane, entry.line);
        }
        body(entry, count);
    }
}

template <class T, class Body>
__device__ void for_each_entry(const SparseView<T>& a, Body body) {
    for_each_turn(a, [&](const Entry<T>& entry, int count) {
        if (thread_index() % team_threads < count) body(entry);
    });
}

}  // namespace waveblas
