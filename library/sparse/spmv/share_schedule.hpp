// How the lines of a CSR matrix are shared out among wavefronts. shares.hpp explains the terms.
#pragma once

#include "core/context.hpp"

namespace waveblas {

struct ShareSchedule {
    int64_t shares;
    int64_t share_cost;
    int64_t longest_whole_line;  ///< A longer one may be cut.
    bool may_cut;
};

/// A line costs about as much as this many entries.
constexpr int line_cost = 2;

/// From sizes alone, for a launch that passes through the matrix `passes` times.
ShareSchedule schedule_shares(const Device& device, const waveblas_sparse_matrix& a,
                              int64_t passes);

/// Where one share ends and the next begins.
struct Border {
    int64_t line;
    int64_t entry;
    bool cuts;  ///< Whether the line has earlier entries.
};

}  // namespace waveblas
