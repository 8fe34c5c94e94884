// The numbers behind sparse_to_dense's choice of kernel and tiles.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 or an H200.
struct SparseToDenseTuning {
    /// Shared memory for a tile.
    int tile_bytes = 32 << 10;
    /// Least contiguous bytes that a tile writes, when the lines run across the output.
    int crossing_bytes = 256;
    /// Shortest line that gives a tile enough to do.
    int least_line = 4;
    /// Blocks per processor that balance the load.
    int tasks_per_processor = 24;
    /// Output bytes per entry beyond which zeroing and then placing is as fast as tiles.
    int bytes_per_entry = 640;
    /// The same if the lines cross the output. Such tiles are slower, and most entries are
    /// clustered.
    int crossing_bytes_per_entry = 640;
    /// Bytes of L2 cache per entry: a matrix with fewer entries does not repay the tiles' set-up.
    int cache_per_entry = 96;
    int coordinate_cache_per_entry = 72;
    /// A smaller output takes tiles if its lines are no longer than this, and this many per
    /// processor;
    int short_line = 32;
    int short_lines = 20;
    /// or if they cross it with at most this many bytes per entry, and this many entries per
    /// processor.
    int crowded_bytes = 24;
    int crowded_entries = 2048;
    /// Blocks per processor: the fewest that zero and, without teams, the most that check entries.
    int clearing_blocks = 4;
    /// Teams own the lines if they can place a full one in this many turns,
    int most_turns = 64;
    /// with at most this many threads on each processor.
    int team_threads = 2048;
    /// Most packs that a thread zeros.
    int cleared_packs = 4;
};

/// Not measured on other chips. CDNA's are scaled to its wavefront, 64 KiB of LDS and 16 KiB of L1.
constexpr Tuned<SparseToDenseTuning> sparse_to_dense_tuning{
    .cdna = {.tile_bytes = 16 << 10, .crossing_bytes = 128}};

}  // namespace waveblas
