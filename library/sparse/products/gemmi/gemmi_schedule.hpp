// How a gemmi launch is cut up. gemmi_tile.hpp explains the terms.
#pragma once

#include "runtime/context.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

constexpr int gemmi_thin_threads = 256;

/// What the schedule needs to know of a kernel's types.
struct GemmiFootprint {
    int lane_rows;
    int row_step;
    int fixed_bytes;
    int sums_bytes;    ///< For a lane's sums.
    int staged_bytes;  ///< For each thread's entry.
    int line_bytes;
};

struct GemmiSchedule {
    int threads_log2;
    int group_log2;         ///< Lanes in a group.
    int tile_lines;         ///< Fewer than threads.
    bool group_per_column;  ///< Whether tiles try the group-per-column path first.
    int segments_log2;      ///< Segments in a line, on that path.
    int longest_group_column;
    int chunk_log2;  ///< Entries in a chunk.
    int64_t slices;
    int64_t tiles;
    int64_t chunks;         ///< Zero if no tile can be heavy.
    int64_t heavy_entries;  ///< A tile with more is heavy. At most 2^29.

    [[nodiscard]] constexpr int threads() const { return 1 << threads_log2; }
    [[nodiscard]] constexpr int groups_log2() const { return threads_log2 - group_log2; }
    [[nodiscard]] constexpr int groups() const { return 1 << groups_log2(); }
    [[nodiscard]] constexpr int group_size() const { return 1 << group_log2; }

    /// The lanes' sums in shared memory: a slice for each line, and one more for each group.
    [[nodiscard]] constexpr int sums() const { return (tile_lines << group_log2) + threads(); }

    [[nodiscard]] constexpr int shared_bytes(const GemmiFootprint& footprint) const {
        return footprint.fixed_bytes + threads() * footprint.staged_bytes +
               sums() * footprint.sums_bytes + tile_lines * footprint.line_bytes;
    }
};

/// For a product with the output `c` and the CSC matrix `b`, from sizes alone.
using GemmiPlanner = GemmiSchedule(const Device& device, const waveblas_matrix& c,
                                   const waveblas_sparse_matrix& b, GemmiFootprint footprint);
GemmiPlanner plan_wide_gemmi;
GemmiPlanner plan_thin_gemmi;

}  // namespace waveblas
