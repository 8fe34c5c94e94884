// The numbers behind gemmi's choice of kernel and grid. gemmi_tile.hpp explains the terms.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 or an H200.
struct GemmiTuning {
    /// Threads that run at once on one processor, given the kernel's registers.
    int resident_threads = 1024;
    /// Most shared memory for a block, if the device has that much.
    int shared_bytes = 48 << 10;
    /// Threads in a block whose columns are too short for the group-per-column path.
    int block_threads = 256;
    /// Most lanes in a group.
    int group_lanes = 32;
    /// The cost of passing entries round a group, as a number of lanes.
    int group_overhead = 6;
    /// Entries per group that repay a block's set-up.
    int entries_per_group = 112;
    /// Shared memory per thread for a tile's sums.
    int sum_bytes = 128;
    /// Least mean nonzeros per column for the group-per-column path.
    int least_group_column = 4;
    /// Threads in a block on that path or the staged one, if its columns are short.
    int even_threads = 128;
    /// Most columns that one group takes on the first.
    int columns_per_group = 4;
    /// Least mean nonzeros in a segment.
    int least_segment = 3;
    /// The same on the staged path.
    int least_staged_segment = 8;
    /// An `a` without packs takes that path up to this many rows, or mean nonzeros per column.
    int staged_rows = 32;
    int staged_line = 12;
    /// Most bytes in a contiguous column of `c` on the staged path.
    int staged_column_bytes = 288;
    /// The same in a *small* product.
    int small_staged_bytes = 24;
    /// Wider columns are staged under these mean nonzeros, from this many for each processor on.
    int wide_staged_line = 9;
    int wide_staged_entries = 2000;
    /// Most nonzeros for each processor in a small product.
    int small_entries = 1000;
    /// The same for the nonzeros times the lanes of a column.
    int small_loads = 1 << 15;
    /// Entries per thread that repay the set-up of a staged tile,
    int entries_per_thread = 160;
    /// and the most segments that a thread sums for that.
    int most_turns = 8;
    /// Shared memory per thread for a staged tile of mean lines, and the least for any.
    int staged_bytes = 128;
    int least_staged_bytes = 64;
    /// Batches of loads that repay a round of an uneven tile.
    int piece_batches = 3;
    /// Up to this many mean nonzeros per column, a tile takes less, and leaves it to the L1 cache.
    int short_staged_line = 24;
    int short_staged_bytes = 80;
    /// Nonzeros that a group sums in the time that an equal partition of a tile takes.
    int short_segment = 48;
    /// Least mean nonzeros per column for which one block fills a processor.
    int long_line = 96;
    /// That is not so for columns of `c` of at most this many bytes, if there are at least this
    /// many for each processor.
    int narrow_bytes = 64;
    int narrow_lines = 16;
    /// Such narrow columns, and those of one pack, are staged up to these mean nonzeros;
    int long_staged_line = 512;
    /// the narrow ones only if they read at most this many bytes of `a`.
    int long_staged_bytes = 12 << 10;
    /// Groups are halved if more than this many of a tile's columns read each column of `a`,
    double scarce_sharers = 0.125;
    /// and fewer than this many do.
    double ample_sharers = 2;
    /// Nonzeros that a group, or a team, sums while a spare block finds its tile.
    int search_entries = 48;
    int team_search_entries = 24;
    /// Fewest nonzeros per group or team in a chunk.
    int least_chunk = 16;
    /// Threads of the thin kernel that run at once on one processor.
    int thin_resident_threads = 1536;
    /// Nonzeros per block of the thin kernel.
    int thin_entries = 4000;
    /// Nonzeros that a thin block sums while a spare one finds its tile.
    int thin_chunk = 2048;
    /// Fewest rows for which a transposed or misaligned `a` is first copied to aligned columns.
    int copied_rows = 9;
    /// Fewest reads of each column for which a misaligned `a` is.
    int copied_reads = 96;
    /// Fewest products in all for copying a misaligned `a`, or a transposed one of few rows.
    int copied_terms = 1 << 23;
    /// Most rows of an `a` that is read in pairs, and the fewest products for copying that.
    int paired_rows = 40;
    int copied_paired_terms = 1 << 26;
    /// Fewest rows for which a misaligned `a` that is not copied is interleaved: if its elements
    /// have four bytes or fewer, and if more.
    int interleaved_rows = 17;
    int interleaved_wide_rows = 33;
    /// Most rows of `c` for which a CSR `b` is summed by atomics, and not regrouped.
    int atomic_rows = 32;
    /// Most mean nonzeros per column for that: longer sums queue at their atomics.
    int atomic_terms = 4096;
};

/// Not measured on other chips. CDNA's are scaled to its wavefront, 64 KiB of LDS and 16 KiB of L1.
constexpr Tuned<GemmiTuning> gemmi_tuning{.cdna = {.group_lanes = 64, .sum_bytes = 64}};

}  // namespace waveblas
