// The numbers behind launch choices: a table for each wavefront size. Shapes that a kernel needs at
// compile time stand beside the kernel, and are the same for both.
#pragma once

namespace waveblas {

struct Tuning {
    /// geam: a transposed matrix of up to this many elements is left to the cache; so is one of up
    /// to the second number if it would not fill square tiles.
    int geam_cached_elements;
    int geam_cached_ragged_elements;

    int reduce_blocks_per_processor;  ///< Terms are split among blocks until there are this many.
    int reduce_rounds;                ///< Of loads, that repay a thread's set-up.

    /// scatter: entries this many bytes of `y` apart, on average, still count as dense.
    int scatter_dense_bytes;

    int gemmi_resident_threads;   ///< On one processor, given the kernel's registers.
    int gemmi_block_threads;      ///< For short lines.
    int gemmi_group_lanes;        ///< At most.
    int gemmi_group_overhead;     ///< What passing entries round costs a group, in lanes.
    int gemmi_entries_per_group;  ///< Enough to repay a block's set-up.
    int gemmi_sum_bytes;          ///< Of shared memory for each thread, for the sums of its band.
    int gemmi_dealt_line;         ///< From this mean length, even lines are dealt out whole.
    int gemmi_long_line;          ///< From this one, a single block fills a processor.
    double gemmi_scarce_sharers;  ///< Between these many lines of a block to a column of `a`,
    double gemmi_ample_sharers;   ///< its groups are halved.
    int gemmi_search_entries;     ///< What a group gets through while a spare block searches.
    int gemmi_least_chunk;        ///< Entries for each group.

    int dense_tile_bytes;           ///< sparse_to_dense's tile.
    int dense_crossing_bytes;       ///< Of each run of the output, when lines cross those runs.
    int dense_tasks_per_processor;  ///< Enough to balance the load.
    int dense_bytes_per_entry;      ///< In an output any emptier, zeroing and placing is as fast.
    int dense_cache_per_entry;  ///< The L2 cache's size over this is the entries that repay set-up.
};

/// Measured on an NVIDIA H100. AMD's RDNA chips share it, unmeasured.
constexpr Tuning wave32_tuning{
    .geam_cached_elements = 1024,
    .geam_cached_ragged_elements = 8192,
    .reduce_blocks_per_processor = 16,
    .reduce_rounds = 4,
    .scatter_dense_bytes = 4,
    .gemmi_resident_threads = 1024,
    .gemmi_block_threads = 256,
    .gemmi_group_lanes = 32,
    .gemmi_group_overhead = 6,
    .gemmi_entries_per_group = 112,
    .gemmi_sum_bytes = 128,
    .gemmi_dealt_line = 16,
    .gemmi_long_line = 96,
    .gemmi_scarce_sharers = 0.125,
    .gemmi_ample_sharers = 2,
    .gemmi_search_entries = 32,
    .gemmi_least_chunk = 16,
    .dense_tile_bytes = 32 << 10,
    .dense_crossing_bytes = 256,
    .dense_tasks_per_processor = 24,
    .dense_bytes_per_entry = 2048,
    .dense_cache_per_entry = 256,
};

/// Not measured: the table above, scaled to CDNA's wavefront, 64 KiB of LDS and 16 KiB of L1.
constexpr Tuning wave64_tuning{
    .geam_cached_elements = 256,
    .geam_cached_ragged_elements = 1024,
    .reduce_blocks_per_processor = 16,
    .reduce_rounds = 4,
    .scatter_dense_bytes = 4,
    .gemmi_resident_threads = 1024,
    .gemmi_block_threads = 256,
    .gemmi_group_lanes = 64,
    .gemmi_group_overhead = 6,
    .gemmi_entries_per_group = 112,
    .gemmi_sum_bytes = 64,
    .gemmi_dealt_line = 16,
    .gemmi_long_line = 96,
    .gemmi_scarce_sharers = 0.125,
    .gemmi_ample_sharers = 2,
    .gemmi_search_entries = 32,
    .gemmi_least_chunk = 16,
    .dense_tile_bytes = 16 << 10,
    .dense_crossing_bytes = 128,
    .dense_tasks_per_processor = 24,
    .dense_bytes_per_entry = 2048,
    .dense_cache_per_entry = 256,
};

/// The most shared memory that every supported GPU gives a block without being asked.
constexpr int max_shared_bytes = 48 << 10;

}  // namespace waveblas
