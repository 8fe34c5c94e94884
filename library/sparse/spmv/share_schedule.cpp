#include "sparse/spmv/share_schedule.hpp"

#include <algorithm>

#include "core/integers.hpp"

namespace waveblas {

ShareSchedule schedule_shares(const Device& device, const waveblas_sparse_matrix& a,
                              int64_t passes) {
    // Within a share, lines and entries are counted in an int.
    constexpr int64_t largest_share = 1 << 29;
    const Tuning& tuning = device.tuning();
    const int64_t cost = a.entries + line_cost * a.rows;
    const int64_t wanted =
        ceil_div(int64_t{device.processors} * tuning.spmv_shares_per_processor, passes);
    const int64_t share_cost =
        std::clamp<int64_t>(ceil_div(cost, wanted), tuning.spmv_least_share, largest_share);
    // Only repeated entries can make a line longer than full, and those need only be right.
    const bool may_cut =
        std::min(a.cols, a.entries) > tuning.spmv_whole_line || a.entries > largest_share;
    return {.shares = ceil_div(cost, share_cost),
            .share_cost = share_cost,
            .longest_whole_line = may_cut ? tuning.spmv_whole_line : INT64_MAX,
            .may_cut = may_cut};
}

}  // namespace waveblas
