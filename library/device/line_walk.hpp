// The skeleton of kernels that need the line of each entry, but not all its index and value.
#pragma once

#include "device/entry_walk.hpp"

namespace waveblas {

/// Calls `body(turn, i, line)` for this thread's share of the first `entries` entries, where `i`
/// counts from the matrix's first. The threads of a team take neighbours, for `Turns` turns.
template <int Turns, class Body>
__device__ void for_each_line_of(const SparseView<char>& a, int64_t entries, Body body) {
    const int64_t origin = a.first_entry();
    const int64_t first =
        grid_index() / team_threads * team_threads * Turns + thread_index() % team_threads;
    int64_t line = -1;
#pragma unroll
    for (int turn = 0; turn < Turns; ++turn) {
        const int64_t i = first + turn * team_threads;
        if (i >= entries) return;
        line = a.line_of(origin + i, line);
        body(turn, i, line);
    }
}

}  // namespace waveblas
