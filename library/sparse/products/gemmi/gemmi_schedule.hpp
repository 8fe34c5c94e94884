// How a gemmi launch is cut up. gemmi_tile.hpp explains the terms.
#pragma once

#include "runtime/integers.hpp"
#include "sparse/products/gemmi/gemmi.hpp"

namespace waveblas {

/// Of a thin block, and the most in one that stages its entries.
constexpr int gemmi_small_threads = 256;

/// What the schedule needs to know of a kernel's types.
struct GemmiFootprint {
    bool in_packs;
    int lane_rows;
    int row_step;
    int staged_rows;
    int staged_in_flight;
    int entry_bytes;
    int fixed_bytes;
    int sum_bytes;
    int staged_bytes;  ///< For each thread's entry.
    int line_bytes;
};

enum class GemmiPath : uint8_t { none, staged, group_per_column };

struct GemmiSchedule {
    int threads_log2;
    int group_log2;  ///< Lanes in a group, or in a team, rounded up.
    int lanes;       ///< That sum a slice: a group's, or a team's on the staged path.
    int lane_bytes;  ///< Of a lane's sums.
    int partitions;  ///< One for each group or team.
    int staging_bytes;
    int tile_lines;  ///< Fewer than threads.
    /// The fast path that a tile tries first, if none of its lines is too long for that.
    GemmiPath path;
    int longest_even_line;
    int segments_log2;          ///< Segments in a line, on either path.
    int staged_entries;         ///< The most in a staged tile.
    int staged_rows;            ///< In a slice of it.
    bool lines_are_neighbours;  ///< Whether neighbouring threads take the same rows there.
    int piece;                  ///< Entries of a team's partition that are staged at once.
    int chunk_log2;             ///< Entries in a chunk.
    /// Whether the blocks of a tile run side by side. Else those of a slice do.
    bool slices_are_neighbours;
    int64_t slices;
    int64_t tiles;
    int64_t chunks;         ///< Zero if no tile can be heavy.
    int64_t heavy_entries;  ///< A tile with more is heavy. At most 2^29.

    [[nodiscard]] constexpr int threads() const { return 1 << threads_log2; }
    [[nodiscard]] constexpr int groups_log2() const { return threads_log2 - group_log2; }
    [[nodiscard]] constexpr int groups() const { return 1 << groups_log2(); }
    [[nodiscard]] constexpr int group_size() const { return 1 << group_log2; }

    /// The lanes' sums in shared memory: a slice for each line, and one more for each partition.
    [[nodiscard]] constexpr int sums() const { return (tile_lines + partitions) * lanes; }

    /// Odd, so that pieces start in different banks.
    [[nodiscard]] constexpr int piece_pitch() const { return piece | 1; }

    [[nodiscard]] constexpr int shared_bytes(const GemmiFootprint& footprint) const {
        return footprint.fixed_bytes + tile_lines * footprint.line_bytes +
               at_least(staged_entries * footprint.entry_bytes,
                        staging_bytes + sums() * lane_bytes);
    }
};

/// From sizes and layouts alone, for `b` as if it were in CSC.
using GemmiPlanner = GemmiSchedule(const Device& device, const GemmiCall& call,
                                   GemmiFootprint footprint);
GemmiPlanner plan_wide_gemmi;
GemmiPlanner plan_thin_gemmi;

/// Whether lanes should interleave their rows of a misaligned `a`.
bool interleaving_pays(const Device& device, const GemmiCall& call);

}  // namespace waveblas
