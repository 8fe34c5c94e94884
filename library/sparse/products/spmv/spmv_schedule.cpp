#include "sparse/products/spmv/spmv_schedule.hpp"

#include <algorithm>

#include "runtime/integers.hpp"
#include "sparse/products/spmv/spmv_tuning.hpp"

namespace waveblas {
namespace {

/// Entries that one wavefront may add up alone, step after step, before the sum drifts.
constexpr int64_t longest_serial_sum = 1 << 16;

int64_t cost_of(const waveblas_sparse_matrix& a) {
    return a.entries + line_cost * a.rows;
}

SpmvSchedule divide_among(int64_t waves, const SpmvTuning& tuning,
                          const waveblas_sparse_matrix& a) {
    const int64_t partition_cost =
        std::clamp<int64_t>(ceil_div(cost_of(a), waves), tuning.least_partition, narrow_limit);
    // Repeated entries can make a line longer than its row. That case may be slow, but not drift.
    const bool may_split =
        std::min(a.cols, a.entries) > tuning.whole_line || a.entries > longest_serial_sum;
    const int64_t partitions = ceil_div(cost_of(a), partition_cost);
    return {.partitions = partitions,
            .partition_cost = partition_cost,
            .longest_whole_line = may_split ? tuning.whole_line : narrow_limit,
            .mean_entries = a.entries / partitions,
            .step_alignment = partition_cost >= tuning.aligned_partition ? 32 : 1,
            .may_split = may_split};
}

}  // namespace

SpmvSchedule schedule_sums(const Device& device, const waveblas_sparse_matrix& a, int64_t passes) {
    const SpmvTuning& tuning = spmv_tuning.on(device);
    // Whole rounds of wavefronts. Later ones even out the first, if the partitions repay their
    // set-up.
    const int64_t round = ceil_div(int64_t{device.processors} * tuning.resident_waves, passes);
    const int64_t rounds =
        std::clamp<int64_t>(cost_of(a) / round / tuning.ample_partition, 1, tuning.rounds);
    return divide_among(round * rounds, tuning, a);
}

int threads_per_block(const Device& device, int64_t waves) {
    const SpmvTuning& tuning = spmv_tuning.on(device);
    return tuning.has_large_blocks && waves > int64_t{tuning.small_block_waves} * device.processors
               ? most_partition_threads
               : partition_threads;
}

SpmvSchedule schedule_scatter(const Device& device, const waveblas_sparse_matrix& a) {
    const SpmvTuning& tuning = spmv_tuning.on(device);
    const int64_t round = int64_t{device.processors} * tuning.resident_waves;
    return divide_among(std::max(round, cost_of(a) / tuning.scattered_partition), tuning, a);
}

int threads_per_long_row(const Device& device, const waveblas_sparse_matrix& a) {
    const SpmvTuning& tuning = spmv_tuning.on(device);
    const int64_t mean = a.entries / a.rows;
    const int64_t most_rows = at_most(tuning.long_rows, mean / entries_per_row_thread);
    if (a.rows > most_rows * device.processors || mean < tuning.long_row ||
        mean > tuning.mean_row_steps * most_row_threads * entries_per_row_thread)
        return 0;
    const int64_t wanted = std::min(ceil_div(mean, entries_per_row_thread),
                                    int64_t{tuning.long_row_threads} * device.processors / a.rows);
    const int threads = std::clamp(1 << ceil_log2(wanted), 64, most_row_threads);
    return a.cols <= tuning.full_row_steps * threads * entries_per_row_thread ? threads : 0;
}

int coo_partition(const Device& device, int64_t entries, int step) {
    const SpmvTuning& tuning = spmv_tuning.on(device);
    const int64_t waves = int64_t{device.processors} * tuning.resident_waves * tuning.rounds;
    return round_up(at_most(tuning.scattered_partition, ceil_div(entries, waves)), step);
}

}  // namespace waveblas
