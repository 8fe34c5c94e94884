#include "sparse/gemmi/gemmi_schedule.hpp"

#include <algorithm>
#include <cmath>

namespace waveblas {
namespace {

constexpr int smallest_group_log2 = 3;  // A group stages at least one batch of entries.
constexpr double largest_piece = 0x1p29;

class Planner {
public:
    Planner(const Device& device, const waveblas_matrix& c, const waveblas_sparse_matrix& b,
            GemmiFootprint footprint)
        : tuning_(device.tuning()),
          processors_(device.processors),
          b_(b),
          footprint_(footprint),
          lanes_(ceil_div(c.rows, footprint.lane_rows)),
          mean_line_(static_cast<double>(at_least(1, b.entries)) / static_cast<double>(b.cols)),
          lines_adjoin_(c.row_stride != 1) {}

    GemmiSchedule wide() {
        const bool narrow =
            std::max({b_.entries, b_.cols, lanes_ * footprint_.lane_rows}) < largest_piece;
        schedule_.may_deal = narrow && mean_line_ >= tuning_.gemmi_dealt_line;
        // Narrow groups give a wavefront more lines, and so fuller sectors of a row-major `c`.
        const bool bound_by_stores = lines_adjoin_ && mean_line_ < tuning_.gemmi_long_line;
        set_group(bound_by_stores ? smallest_group_log2 : cheapest_group());
        if (mean_line_ >= tuning_.gemmi_long_line) {
            plan_long_lines();
        } else if (schedule_.may_deal) {
            plan_dealt_lines();
        } else {
            plan_short_lines();
        }
        schedule_.cuts_log2 =
            std::max(0, schedule_.groups_log2() - ceil_log2(schedule_.band_lines));
        // A short line costs less than sharing the band out evenly would. A long one must leave
        // other blocks their share.
        const double fair_line = mean_line_ * lines_per_resident_block() / schedule_.band_lines;
        schedule_.longest_dealt_line =
            static_cast<int>(std::clamp<double>(std::min(1.5 * mean_line_, 2 * fair_line),
                                                tuning_.gemmi_short_stretch << schedule_.cuts_log2,
                                                largest_piece / schedule_.band_lines));
        plan_grid(tuning_.gemmi_search_entries * schedule_.groups(),
                  tuning_.gemmi_least_chunk * schedule_.groups());
        return schedule_;
    }

    GemmiSchedule thin() {
        resident_threads_ = tuning_.gemmi_thin_resident_threads;
        schedule_.threads_log2 = ceil_log2(gemmi_thin_threads);
        set_group(0);
        schedule_.band_lines = band_of(tuning_.gemmi_thin_entries);
        plan_grid(tuning_.gemmi_thin_chunk, tuning_.gemmi_thin_chunk);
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
        const int blocks = processors_ * (resident_threads_ >> schedule_.threads_log2);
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

    /// A band of about this many entries, if its sums fit.
    [[nodiscard]] int band_of(int entries) const {
        const int most =
            std::min(schedule_.threads() - 1,
                     schedule_.groups() * tuning_.gemmi_sum_bytes / footprint_.sums_bytes);
        return even_band(static_cast<int>(std::clamp<double>(entries / mean_line_, 1, most)));
    }

    /// Dealing keeps every group busy only if lines and groups divide each other.
    void plan_dealt_lines() {
        schedule_.threads_log2 = ceil_log2(tuning_.gemmi_dealing_threads);
        const int groups = schedule_.groups();
        const double fair = lines_per_resident_block();
        if (fair <= groups) {
            // Cut lines until the device is full, or the stretches too short to be worth it.
            const double least = groups * tuning_.gemmi_least_stretch / mean_line_;
            schedule_.band_lines =
                std::min(groups, 1 << ceil_log2(std::llround(std::ceil(std::max(fair, least)))));
            return;
        }
        // A second round of blocks evens out the first.
        const double turns =
            std::min({fair / 2 / groups, tuning_.gemmi_entries_per_group / mean_line_,
                      static_cast<double>(tuning_.gemmi_dealt_turns)});
        schedule_.band_lines = groups * std::max(1, static_cast<int>(turns));
    }

    void plan_short_lines() {
        schedule_.threads_log2 = ceil_log2(tuning_.gemmi_block_threads);
        schedule_.band_lines = band_of(tuning_.gemmi_entries_per_group * schedule_.groups());
    }

    /// A block gets through `search_entries` while a spare one searches.
    void plan_grid(double search_entries, double least_chunk) {
        schedule_.bands = ceil_div(b_.cols, schedule_.band_lines);

        // Each chunk costs a block that searches and mostly finds nothing to do, while the longest
        // piece sets the tail of the launch. The sum is least near the root of a block's fair
        // share.
        const double fair_share = mean_line_ * lines_per_resident_block();
        const double chunk =
            std::clamp(std::sqrt(search_entries * fair_share), least_chunk, largest_piece / 2);
        schedule_.chunk_log2 = ceil_log2(std::llround(chunk));

        const double typical =
            std::min({2 * mean_line_ * schedule_.band_lines, 2 * fair_share, largest_piece});
        // Spare blocks must leave alone any band that is dealt.
        schedule_.heavy_entries = std::max<int64_t>(
            {int64_t{2} << schedule_.chunk_log2, std::llround(typical),
             schedule_.may_deal ? schedule_.longest_dealt_line * schedule_.band_lines : 0});
        // Only repeated entries can make a band fuller than full, and those need only be right.
        const bool may_be_heavy = b_.entries > schedule_.heavy_entries &&
                                  (b_.rows > schedule_.heavy_entries / schedule_.band_lines ||
                                   static_cast<double>(b_.entries) > largest_piece);
        if (may_be_heavy)
            schedule_.chunks = ceil_div(b_.entries, int64_t{1} << schedule_.chunk_log2);
    }

    const Tuning& tuning_;
    int processors_;
    const waveblas_sparse_matrix& b_;
    GemmiFootprint footprint_;
    int64_t lanes_;
    double mean_line_;
    bool lines_adjoin_;  ///< In `c`.
    int resident_threads_ = tuning_.gemmi_resident_threads;
    GemmiSchedule schedule_{};
};

}  // namespace

GemmiSchedule plan_wide_gemmi(const Device& device, const waveblas_matrix& c,
                              const waveblas_sparse_matrix& b, GemmiFootprint footprint) {
    return Planner(device, c, b, footprint).wide();
}

GemmiSchedule plan_thin_gemmi(const Device& device, const waveblas_matrix& c,
                              const waveblas_sparse_matrix& b, GemmiFootprint footprint) {
    return Planner(device, c, b, footprint).thin();
}

}  // namespace waveblas
