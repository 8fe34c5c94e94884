// How the lines of a CSR matrix are shared out among wavefronts. shares.hpp explains the terms.
#pragma once

#include "core/context.hpp"

namespace waveblas {

/// A line costs about as much as this many entries.
constexpr int line_cost = 2;

/// What can be counted in an int, with room to spare.
constexpr int64_t narrow_limit = 1 << 29;

struct ShareSchedule {
    int64_t shares;
    int64_t share_cost;
    int64_t longest_whole_line;  ///< A longer one may be cut.
    int64_t mean_entries;        ///< In a share.
    int step_alignment;          ///< In entries; a power of two.
    bool may_cut;
};

/// From sizes alone, for a launch that adds up the lines, and does so `passes` times.
ShareSchedule schedule_sums(const Device& device, const waveblas_sparse_matrix& a, int64_t passes);

/// The same, for one that scatters them. Its shares are small, since their times differ widely.
ShareSchedule schedule_scatter(const Device& device, const waveblas_sparse_matrix& a);

/// The entries in a share of a COO matrix: whole steps, and several if that still fills the device.
int coo_share(const Device& device, int64_t entries, int step);

/// Where one share ends and the next begins.
struct alignas(16) Border {
    int64_t line;
    int64_t entry;
    /// The shares that hold the line's pieces. Both are zero if the border does not cut it.
    int first_piece;
    int last_piece;

    [[nodiscard]] constexpr bool cuts() const { return last_piece != 0; }
};

}  // namespace waveblas
