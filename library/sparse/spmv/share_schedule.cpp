#include "sparse/spmv/share_schedule.hpp"

#include <algorithm>

#include "core/integers.hpp"

namespace waveblas {
namespace {

/// Entries that one wavefront may add up alone, step after step, before the sum drifts.
constexpr int64_t longest_serial_sum = 1 << 16;

int64_t cost_of(const waveblas_sparse_matrix& a) {
    return a.entries + line_cost * a.rows;
}

ShareSchedule divide_among(int64_t waves, const Tuning& tuning, const waveblas_sparse_matrix& a) {
    const int64_t share_cost =
        std::clamp<int64_t>(ceil_div(cost_of(a), waves), tuning.spmv_least_share, narrow_limit);
    // Only repeated entries can make a line longer than full, and those need only be accurate.
    const bool may_cut =
        std::min(a.cols, a.entries) > tuning.spmv_whole_line || a.entries > longest_serial_sum;
    const int64_t shares = ceil_div(cost_of(a), share_cost);
    return {.shares = shares,
            .share_cost = share_cost,
            .longest_whole_line = may_cut ? tuning.spmv_whole_line : narrow_limit,
            .mean_entries = a.entries / shares,
            .step_alignment = share_cost >= tuning.spmv_aligned_share ? 32 : 1,
            .may_cut = may_cut};
}

}  // namespace

ShareSchedule schedule_sums(const Device& device, const waveblas_sparse_matrix& a, int64_t passes) {
    const Tuning& tuning = device.tuning();
    // Whole rounds of wavefronts. Later ones even out the first, if the shares repay their set-up.
    const int64_t round = ceil_div(int64_t{device.processors} * tuning.spmv_resident_waves, passes);
    const int64_t rounds =
        std::clamp<int64_t>(cost_of(a) / round / tuning.spmv_ample_share, 1, tuning.spmv_rounds);
    return divide_among(round * rounds, tuning, a);
}

ShareSchedule schedule_scatter(const Device& device, const waveblas_sparse_matrix& a) {
    const Tuning& tuning = device.tuning();
    const int64_t round = int64_t{device.processors} * tuning.spmv_resident_waves;
    return divide_among(std::max(round, cost_of(a) / tuning.spmv_scattered_share), tuning, a);
}

int coo_share(const Device& device, int64_t entries, int step) {
    const Tuning& tuning = device.tuning();
    const int64_t waves =
        int64_t{device.processors} * tuning.spmv_resident_waves * tuning.spmv_rounds;
    return round_up(at_most(tuning.spmv_scattered_share, ceil_div(entries, waves)), step);
}

}  // namespace waveblas
