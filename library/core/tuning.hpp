// The numbers behind launch choices: a table for each wavefront size. Shapes that a kernel needs at
// compile time stand beside the kernel, and are the same for both.
#pragma once

namespace waveblas {

struct Tuning {
    /// geam: a transposed matrix of up to this many elements is left to the cache; so is one of up
    /// to the second number if it would not fill square tiles.
    int geam_cached_elements;
    int geam_cached_ragged_elements;
    double geam_tile_fill;  ///< The share of its tiles that a matrix must cover to fill them.

    int reduce_blocks_per_processor;  ///< Terms are split among blocks until there are this many.
    int reduce_rounds;                ///< Of loads, that repay a thread's set-up.

    /// scatter: entries this many bytes of `y` apart, on average, still count as dense.
    int scatter_dense_bytes;

    int spmv_resident_waves;  ///< On one processor.
    int spmv_rounds;          ///< Of wavefronts, at most.
    int spmv_ample_share;     ///< From this many entries, a share's set-up hardly counts.
    int spmv_aligned_share;   ///< From this many, loading whole cache lines repays one more step.
    int spmv_least_share;
    int spmv_scattered_share;  ///< At most, if the lines are columns.
    int spmv_whole_line;       ///< A line of up to this many entries is never cut.

    int spmm_coo_columns;  ///< Up to these columns of `c`, a COO matrix goes to spmv.

    int gemmi_resident_threads;   ///< On one processor, given the kernel's registers.
    int gemmi_block_threads;      ///< For lines too short to deal.
    int gemmi_group_lanes;        ///< At most.
    int gemmi_group_overhead;     ///< What passing entries round costs a group, in lanes.
    int gemmi_entries_per_group;  ///< Enough to repay a block's set-up.
    int gemmi_sum_bytes;          ///< Of shared memory for each thread, for the sums of its band.
    int gemmi_dealt_line;         ///< From this mean length, even lines are dealt out.
    int gemmi_dealing_threads;    ///< In a block whose lines are short and dealt.
    int gemmi_dealt_turns;        ///< The most lines that a group is dealt.
    int gemmi_least_stretch;      ///< Lines are cut no shorter, on average.
    int gemmi_short_stretch;      ///< What a group gets through while a band is shared out evenly.
    int gemmi_long_line;          ///< From this one, a single block fills a processor.
    double gemmi_scarce_sharers;  ///< Between these many lines of a block to a column of `a`,
    double gemmi_ample_sharers;   ///< its groups are halved.
    int gemmi_search_entries;     ///< What a group gets through while a spare block searches.
    int gemmi_least_chunk;        ///< Entries for each group.
    int gemmi_thin_resident_threads;
    int gemmi_thin_entries;    ///< For each block.
    int gemmi_thin_chunk;      ///< Entries that a block gets through while a spare one searches.
    int gemmi_repacked_rows;   ///< From these rows, `a` is packed first if it is transposed or
    int gemmi_repacked_reads;  ///< misaligned; the latter only if each column is read this often.
    int gemmi_repacked_terms;  ///< From this many terms in all, even fewer transposed rows are.
    int gemmi_atomic_rows;     ///< Up to these rows of `c`, a CSR `b` is not worth regrouping,
    int gemmi_atomic_terms;    ///< unless its sums are longer than this: their terms would queue.

    int dense_tile_bytes;           ///< sparse_to_dense's tile.
    int dense_crossing_bytes;       ///< Of each run of the output, when lines cross those runs.
    int dense_least_line;           ///< Shorter lines leave a tile too little to do.
    int dense_tasks_per_processor;  ///< Enough to balance the load.
    int dense_bytes_per_entry;      ///< In an output any emptier, zeroing and placing is as fast.
    int dense_cache_per_entry;  ///< The L2 cache's size over this is the entries that repay set-up.
};

/// Measured on an NVIDIA H100. AMD's RDNA chips share it, unmeasured.
constexpr Tuning wave32_tuning{
    .geam_cached_elements = 1024,
    .geam_cached_ragged_elements = 8192,
    .geam_tile_fill = 0.6,
    .reduce_blocks_per_processor = 4,
    .reduce_rounds = 4,
    .scatter_dense_bytes = 4,
    .spmv_resident_waves = 24,
    .spmv_rounds = 4,
    .spmv_ample_share = 4096,
    .spmv_aligned_share = 2048,
    .spmv_least_share = 192,
    .spmv_scattered_share = 512,
    .spmv_whole_line = 512,
    .spmm_coo_columns = 4,
    .gemmi_resident_threads = 1024,
    .gemmi_block_threads = 256,
    .gemmi_group_lanes = 32,
    .gemmi_group_overhead = 6,
    .gemmi_entries_per_group = 112,
    .gemmi_sum_bytes = 128,
    .gemmi_dealt_line = 4,
    .gemmi_dealing_threads = 128,
    .gemmi_dealt_turns = 4,
    .gemmi_least_stretch = 3,
    .gemmi_short_stretch = 64,
    .gemmi_long_line = 96,
    .gemmi_scarce_sharers = 0.125,
    .gemmi_ample_sharers = 2,
    .gemmi_search_entries = 48,
    .gemmi_least_chunk = 16,
    .gemmi_thin_resident_threads = 1536,
    .gemmi_thin_entries = 4000,
    .gemmi_thin_chunk = 2048,
    .gemmi_repacked_rows = 9,
    .gemmi_repacked_reads = 16,
    .gemmi_repacked_terms = 1 << 23,
    .gemmi_atomic_rows = 32,
    .gemmi_atomic_terms = 4096,
    .dense_tile_bytes = 32 << 10,
    .dense_crossing_bytes = 256,
    .dense_least_line = 4,
    .dense_tasks_per_processor = 24,
    .dense_bytes_per_entry = 2048,
    .dense_cache_per_entry = 256,
};

/// Not measured: the table above, scaled to CDNA's wavefront, 64 KiB of LDS and 16 KiB of L1.
constexpr Tuning wave64_tuning = [] {
    Tuning tuning = wave32_tuning;
    tuning.geam_cached_elements = 256;
    tuning.geam_cached_ragged_elements = 1024;
    tuning.spmv_resident_waves = 12;
    tuning.spmv_ample_share = 8192;
    tuning.spmv_aligned_share = 4096;
    tuning.spmv_least_share = 384;
    tuning.spmv_scattered_share = 1024;
    tuning.spmv_whole_line = 1024;
    tuning.gemmi_group_lanes = 64;
    tuning.gemmi_sum_bytes = 64;
    tuning.dense_tile_bytes = 16 << 10;
    tuning.dense_crossing_bytes = 128;
    return tuning;
}();

/// The most shared memory that every supported GPU gives a block without being asked.
constexpr int max_shared_bytes = 48 << 10;

}  // namespace waveblas
