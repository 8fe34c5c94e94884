#include "sparse/spmv/share_schedule.hpp"

#include <algorithm>

#include "core/integers.hpp"

namespace waveblas {

ShareSchedule schedule_shares(const Device& device, const waveblas_sparse_matrix& a,
                              int64_t passes) {
    const Tuning& tuning = device.tuning();
    const int64_t cost = a.entries + line_cost * a.rows;
    // Whole rounds of wavefronts. Later ones even out the first, if the shares repay their set-up.
    const int64_t round = ceil_div(int64_t{device.processors} * tuning.spmv_resident_waves, passes);
    const int64_t rounds =
        std::clamp<int64_t>(cost / round / tuning.spmv_ample_share, 1, tuning.spmv_rounds);
    const int64_t share_cost =
        std::clamp<int64_t>(ceil_div(cost, round * rounds), tuning.spmv_least_share, narrow_limit);
    // Only repeated entries can make a line longer than full, and those need only be right.
    const bool may_cut =
        std::min(a.cols, a.entries) > tuning.spmv_whole_line || a.entries > narrow_limit;
    return {.shares = ceil_div(cost, share_cost),
            .share_cost = share_cost,
            .longest_whole_line = may_cut ? tuning.spmv_whole_line : narrow_limit,
            // That saves requests to the cache, but may cost a share one more step.
            .step_alignment = share_cost >= tuning.spmv_ample_share ? 32 : 1,
            .may_cut = may_cut};
}

}  // namespace waveblas
