// How the lines of a CSR matrix are partitioned among wavefronts. merge_path.hpp explains the
// terms.
#pragma once

#include "runtime/context.hpp"

namespace waveblas {

/// A line costs about as much as this many entries.
constexpr int line_cost = 2;

/// What can be counted in an int, with room to spare.
constexpr int64_t narrow_limit = 1 << 29;

/// Of a block whose wavefronts own partitions; and the most, where threads_per_block() asks for
/// more.
constexpr int partition_threads = 128;
constexpr int most_partition_threads = 3 * partition_threads;

struct SpmvSchedule {
    int64_t partitions;
    int64_t partition_cost;
    int64_t longest_whole_line;  ///< A longer one may be split.
    int64_t mean_entries;        ///< In a partition.
    int step_alignment;          ///< In entries; a power of two.
    bool may_split;
};

/// From sizes alone, for a launch that adds up the lines, and does so `passes` times.
SpmvSchedule schedule_sums(const Device& device, const waveblas_sparse_matrix& a, int64_t passes);

/// For such a launch. One that fills the device has few blocks on a processor: each takes shared
/// memory for itself, which the cache of `x` loses.
int threads_per_block(const Device& device, int64_t waves);

/// For a launch that scatters the lines. Its partitions are small, since their times differ widely.
SpmvSchedule schedule_scatter(const Device& device, const waveblas_sparse_matrix& a);

/// The entries in a partition of a COO matrix: whole steps, and several if that still fills the
/// device.
int coo_partition(const Device& device, int64_t entries, int step);

constexpr int most_row_threads = 256;
constexpr int entries_per_row_thread = 8;  ///< That are in flight at once.

/// The threads of a block that owns a whole row, or 0 if the merge path suits `a` better. Like the
/// partitions, this depends on sizes alone, so that a plan changes no bit.
int threads_per_long_row(const Device& device, const waveblas_sparse_matrix& a);

/// Where one partition ends and the next begins.
struct alignas(16) Boundary {
    int64_t line;
    int64_t entry;
    /// The partitions that hold the line's segments. Both are zero if the boundary does not split
    /// it.
    int first_segment;
    int last_segment;

    [[nodiscard]] constexpr bool splits() const { return last_segment != 0; }
};

}  // namespace waveblas
