#include "sparse/gemmi/gemmi_schedule.hpp"

#include <algorithm>
#include <cmath>

namespace waveblas {
namespace {

constexpr int smallest_group_log2 = 3;  // A group stages at least one batch of entries.
constexpr double largest_piece = 0x1p29;

class Planner {
public:
    Planner(const Device& device, int64_t rows, const waveblas_sparse_matrix& b,
            GemmiFootprint footprint)
        : tuning_(device.tuning()),
          processors_(device.processors),
          b_(b),
          footprint_(footprint),
          lanes_(ceil_div(rows, footprint.lane_rows)),
          mean_line_(static_cast<double>(b.entries) / static_cast<double>(b.cols)) {}

    GemmiSchedule plan() {
        schedule_.may_deal = mean_line_ >= tuning_.gemmi_dealt_line;
        set_group(cheapest_group());
        if (mean_line_ >= tuning_.gemmi_long_line) {
            plan_long_lines();
        } else {
            plan_short_lines();
        }
        schedule_.cuts_log2 =
            std::max(0, schedule_.groups_log2() - ceil_log2(schedule_.band_lines));
        schedule_.bands = ceil_div(b_.cols, schedule_.band_lines);
        plan_chunks();
        return schedule_;
    }

private:
    /// Wide groups spend less on passing entries round; narrow ones waste less of the last slice.
    [[nodiscard]] int cheapest_group() const {
        const auto cost = [&](int log2) {
            return ceil_div(lanes_, 1 << log2) * ((1 << log2) + tuning_.gemmi_group_overhead);
        };
        int best = smallest_group_log2;
        for (int log2 = best + 1; 1 << log2 <= tuning_.gemmi_group_lanes; ++log2) {
            if (cost(log2) < cost(best)) best = log2;
        }
        return best;
    }

    void set_group(int log2) {
        schedule_.group_log2 = log2;
        schedule_.slices = ceil_div(lanes_, schedule_.group_size());
    }

    /// The slices of lines that each block would have if all blocks ran at once.
    [[nodiscard]] double lines_per_resident_block() const {
        const int blocks = processors_ * (tuning_.gemmi_resident_threads >> schedule_.threads_log2);
        return static_cast<double>(b_.cols) * static_cast<double>(schedule_.slices) / blocks;
    }

    /// Up to `most` lines, and as many fewer as makes the last round of blocks a full one.
    [[nodiscard]] int even_band(int most) const {
        const double lines = lines_per_resident_block();
        return std::min(most, static_cast<int>(std::ceil(lines / std::ceil(lines / most))));
    }

    /// Lines share the columns of `a` through the L1 cache, but only those that run side by side.
    /// So one block takes the whole processor, with at most a line to a group.
    void plan_long_lines() {
        schedule_.threads_log2 = ceil_log2(tuning_.gemmi_resident_threads);
        const double density = mean_line_ / static_cast<double>(b_.rows);
        const double sharers = density * even_band(schedule_.groups());
        // Narrower slices make room for more lines, which pays if few but some share each column.
        if (schedule_.group_size() == tuning_.gemmi_group_lanes &&
            sharers < tuning_.gemmi_ample_sharers && sharers > tuning_.gemmi_scarce_sharers) {
            set_group(schedule_.group_log2 - 1);
        }
        schedule_.band_lines = even_band(schedule_.groups());
        while (schedule_.shared_bytes(footprint_) > max_shared_bytes) {
            --schedule_.threads_log2;
            schedule_.band_lines = even_band(schedule_.groups());
        }
    }

    void plan_short_lines() {
        schedule_.threads_log2 = ceil_log2(tuning_.gemmi_block_threads);
        const int groups = schedule_.groups();
        const int most = std::min(schedule_.threads() - 1,
                                  groups * tuning_.gemmi_sum_bytes / footprint_.sums_bytes);
        const double wanted = tuning_.gemmi_entries_per_group * groups / mean_line_;
        const int lines = even_band(static_cast<int>(std::clamp<double>(wanted, 1, most)));
        // Dealing keeps every group busy only if lines and groups divide each other.
        const int dealt = lines < groups ? 1 << ceil_log2(lines) : round_up(lines, groups);
        schedule_.band_lines = schedule_.may_deal && dealt <= most ? dealt : lines;
    }

    void plan_chunks() {
        // Each chunk costs a block that searches and mostly finds nothing to do, while the longest
        // piece sets the tail of the launch. The sum is least near the root of a block's fair
        // share.
        const double fair_share = mean_line_ * lines_per_resident_block();
        const double groups = schedule_.groups();
        const double chunk =
            std::clamp(std::sqrt(tuning_.gemmi_search_entries * groups * fair_share),
                       tuning_.gemmi_least_chunk * groups, largest_piece / 2);
        schedule_.chunk_log2 = ceil_log2(std::llround(chunk));

        const double typical =
            std::min({2 * mean_line_ * schedule_.band_lines, 2 * fair_share, largest_piece});
        schedule_.heavy_entries =
            std::max<int64_t>(int64_t{2} << schedule_.chunk_log2, std::llround(typical));
        // Only repeated entries can make a band fuller than full, and those need only be right.
        const bool may_be_heavy = b_.entries > schedule_.heavy_entries &&
                                  (b_.rows > schedule_.heavy_entries / schedule_.band_lines ||
                                   static_cast<double>(b_.entries) > largest_piece);
        if (may_be_heavy) {
            schedule_.chunks = ceil_div(b_.entries, int64_t{1} << schedule_.chunk_log2);
        } else {
            schedule_.heavy_entries = b_.entries;
        }
    }

    const Tuning& tuning_;
    int processors_;
    const waveblas_sparse_matrix& b_;
    GemmiFootprint footprint_;
    int64_t lanes_;
    double mean_line_;
    GemmiSchedule schedule_{};
};

}  // namespace

GemmiSchedule choose_gemmi_schedule(const Device& device, int64_t rows,
                                    const waveblas_sparse_matrix& b, GemmiFootprint footprint) {
    return Planner(device, rows, b, footprint).plan();
}

}  // namespace waveblas
