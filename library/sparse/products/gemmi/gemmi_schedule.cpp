#include "sparse/products/gemmi/gemmi_schedule.hpp"

#include <algorithm>
#include <cmath>

#include "api/views.hpp"
#include "sparse/products/gemmi/gemmi_tuning.hpp"

namespace waveblas {
namespace {

constexpr int smallest_group_log2 = 3;  // A group stages at least one batch of entries.
constexpr int most_segments = 32;       // Those of a staged line are added up within a wavefront.
constexpr double largest_split = 0x1p29;

class Planner {
public:
    Planner(const Device& device, const GemmiCall& call, GemmiFootprint footprint)
        : tuning_(gemmi_tuning.on(device)),
          processors_(device.processors),
          shared_bytes_(std::min(tuning_.shared_bytes, device.shared_bytes)),
          call_(call),
          b_(call.b),
          footprint_(footprint),
          lanes_(round_up(ceil_div(call.c.rows, footprint.lane_rows), footprint.row_step)),
          mean_line_(static_cast<double>(at_least(1, b_.entries)) / static_cast<double>(b_.cols)) {}

    GemmiSchedule wide() {
        // Narrow groups give a wavefront more lines, and so fuller sectors of a row-major `c`.
        const bool bound_by_stores = call_.c.row_stride != 1 && !has_long_lines();
        set_group(bound_by_stores ? smallest_group_log2 : cheapest_group());
        if (fills_processors()) {
            plan_long_lines();
            allow_group_per_column();
        } else if (fits_fast_paths() && staging_pays()) {
            plan_staging(at_most(gemmi_small_threads, tuning_.even_threads));
            form_teams();
        } else if (mean_line_ >= tuning_.least_group_column || is_small() || leaves_lanes_idle()) {
            plan_group_per_column();
            allow_group_per_column();
        } else {
            plan_short_lines();
        }
        schedule_.slices_are_neighbours = slices_share_sectors();
        const int search_entries = schedule_.path == GemmiPath::staged ? tuning_.team_search_entries
                                                                       : tuning_.search_entries;
        plan_grid(search_entries * schedule_.partitions,
                  tuning_.least_chunk * schedule_.partitions);
        return schedule_;
    }

    GemmiSchedule thin() {
        set_group(0);
        if (mean_line_ > tuning_.long_staged_line) {
            resident_threads_ = tuning_.thin_resident_threads;
            set_threads(gemmi_small_threads);
            schedule_.tile_lines = tile_of(tuning_.thin_entries);
        } else {
            plan_staging(gemmi_small_threads);
        }
        plan_grid(tuning_.thin_chunk, tuning_.thin_chunk);
        return schedule_;
    }

private:
    [[nodiscard]] bool has_long_lines() const { return mean_line_ >= tuning_.long_line; }

    [[nodiscard]] int64_t column_bytes() const {
        return call_.c.rows * type_info(call_.c.type).size;
    }

    /// Whether a block should take a whole processor. Narrow columns of `a` stay in the cache
    /// without that, and small blocks balance many lines better.
    [[nodiscard]] bool fills_processors() const {
        const bool is_narrow = is_by_columns() && column_bytes() <= tuning_.narrow_bytes &&
                               b_.cols >= int64_t{tuning_.narrow_lines} * processors_;
        return has_long_lines() && !is_small() && !is_narrow;
    }

    /// Whether the columns of `a` and `c` are contiguous.
    [[nodiscard]] bool is_by_columns() const {
        return call_.a.row_stride == 1 && call_.c.row_stride == 1;
    }

    /// If so, they must run side by side for the parts of a sector to meet in the cache.
    [[nodiscard]] bool slices_share_sectors() const {
        const int64_t stride_bytes = call_.c.col_stride * type_info(call_.c.type).size;
        return footprint_.row_step > 1 || (is_by_columns() && stride_bytes % sector_bytes != 0);
    }

    /// Such a product lasts as long as its longest chain of loads, however many lanes idle.
    [[nodiscard]] bool is_small() const {
        return is_by_columns() && b_.entries <= int64_t{tuning_.small_entries} * processors_ &&
               b_.entries * lanes_ <= int64_t{tuning_.small_loads} * processors_;
    }

    /// How much longer than the mean the lines on a fast path may be. A small product has shared
    /// memory to spare, and most to lose by the set-up of the other path.
    [[nodiscard]] double unevenness() const { return is_small() ? 2.5 : 1.5; }

    [[nodiscard]] bool staging_pays() const {
        if (is_small()) return column_bytes() <= tuning_.small_staged_bytes;
        if (has_long_lines())
            return mean_line_ <= tuning_.long_staged_line &&
                   column_bytes() <= tuning_.narrow_bytes &&
                   mean_line_ * static_cast<double>(column_bytes()) <= tuning_.long_staged_bytes;
        const bool has_few_terms = mean_line_ < tuning_.wide_staged_line &&
                                   b_.entries > int64_t{tuning_.wide_staged_entries} * processors_;
        return leaves_lanes_idle() &&
               (!is_by_columns() || column_bytes() <= tuning_.staged_column_bytes || has_few_terms);
    }

    /// Groups waste nothing if every lane has a pack, in one group or in the widest ones; and
    /// little if they are wide and their lines long.
    [[nodiscard]] bool leaves_lanes_idle() const {
        if (!footprint_.in_packs)
            return call_.c.rows <= tuning_.staged_rows || mean_line_ <= tuning_.staged_line;
        const int group = schedule_.group_size();
        return lanes_ % group != 0 ||
               (lanes_ > group && group < tuning_.group_lanes && call_.c.row_stride == 1);
    }

    [[nodiscard]] bool fits_fast_paths() const {
        const int64_t largest =
            std::max({b_.entries, b_.rows, b_.cols, lanes_ * footprint_.lane_rows});
        return static_cast<double>(largest) < largest_split;
    }

    void try_path(GemmiPath path) {
        if (fits_fast_paths()) schedule_.path = path;
    }

    /// Wide groups spend less on passing entries round; narrow ones waste less of the last slice.
    [[nodiscard]] int cheapest_group() const {
        const auto cost = [&](int log2) {
            return ceil_div(lanes_, 1 << log2) * ((1 << log2) + tuning_.group_overhead);
        };
        int best = smallest_group_log2;
        for (int log2 = best + 1; 1 << log2 <= tuning_.group_lanes; ++log2) {
            if (cost(log2) < cost(best)) best = log2;
        }
        return best;
    }

    void set_group(int log2) {
        schedule_.group_log2 = log2;
        schedule_.slices = ceil_div(lanes_, schedule_.group_size());
        schedule_.lanes = schedule_.group_size();
        schedule_.lane_bytes = footprint_.lane_rows * footprint_.sum_bytes;
    }

    /// After set_group().
    void set_threads(int threads) {
        schedule_.threads_log2 = ceil_log2(threads);
        schedule_.partitions = schedule_.groups();
        schedule_.staging_bytes = schedule_.threads() * footprint_.staged_bytes;
    }

    /// The slices of lines that each block would have if all blocks ran at once.
    [[nodiscard]] double lines_per_resident_block() const {
        const int blocks = processors_ * (resident_threads_ >> schedule_.threads_log2);
        return static_cast<double>(b_.cols) * static_cast<double>(schedule_.slices) / blocks;
    }

    /// Up to `most` lines, and as many fewer as makes the last round of blocks a full one.
    [[nodiscard]] int even_tile(int most) const {
        const double lines = lines_per_resident_block();
        return std::min(most, static_cast<int>(std::ceil(lines / std::ceil(lines / most))));
    }

    /// Lines share the columns of `a` through the L1 cache, but only those that run side by side.
    /// So one block takes the whole processor, with at most a line to a group.
    void plan_long_lines() {
        set_threads(tuning_.resident_threads);
        const double density = mean_line_ / static_cast<double>(b_.rows);
        const double sharers = density * even_tile(schedule_.groups());
        // Narrower slices make room for more lines, which pays if few but some share each column.
        if (schedule_.group_size() == tuning_.group_lanes && sharers < tuning_.ample_sharers &&
            sharers > tuning_.scarce_sharers) {
            set_group(schedule_.group_log2 - 1);
            set_threads(tuning_.resident_threads);
        }
        schedule_.tile_lines = even_tile(schedule_.groups());
        while (schedule_.shared_bytes(footprint_) > shared_bytes_) {
            set_threads(schedule_.threads() / 2);
            schedule_.tile_lines = even_tile(schedule_.groups());
        }
    }

    /// A tile of about this many entries, if its sums fit.
    [[nodiscard]] int tile_of(int entries) const {
        const int most = std::min(schedule_.threads() - 1,
                                  schedule_.groups() * tuning_.sum_bytes / schedule_.lane_bytes);
        return even_tile(static_cast<int>(std::clamp<double>(entries / mean_line_, 1, most)));
    }

    /// A group per column keeps every group busy only if lines and groups divide each other.
    void plan_group_per_column() {
        set_threads(tuning_.even_threads);
        const int groups = schedule_.groups();
        const double fair = lines_per_resident_block();
        if (fair <= groups) {
            // Cut lines until the device is full, or the segments too short to be worth it.
            const double least = groups * tuning_.least_segment / mean_line_;
            schedule_.tile_lines =
                std::min(groups, 1 << ceil_log2(std::llround(std::ceil(std::max(fair, least)))));
            return;
        }
        // A second round of blocks evens out the first.
        const double turns = std::min({fair / 2 / groups, tuning_.entries_per_group / mean_line_,
                                       static_cast<double>(tuning_.columns_per_group)});
        schedule_.tile_lines = groups * std::max(1, static_cast<int>(turns));
    }

    void plan_short_lines() {
        set_threads(tuning_.block_threads);
        schedule_.tile_lines = tile_of(tuning_.entries_per_group * schedule_.groups());
    }

    void allow_group_per_column() {
        try_path(GemmiPath::group_per_column);
        schedule_.segments_log2 =
            std::max(0, schedule_.groups_log2() - ceil_log2(schedule_.tile_lines));
        // A short line costs less than partitioning the tile would. A long one must leave
        // other blocks their share.
        const double fair_line = mean_line_ * lines_per_resident_block() / schedule_.tile_lines;
        schedule_.longest_even_line = static_cast<int>(
            std::clamp<double>(unevenness() * std::min(mean_line_, fair_line * 4 / 3),
                               tuning_.short_segment << schedule_.segments_log2,
                               largest_split / schedule_.tile_lines));
    }

    void plan_staging(int threads) {
        try_path(GemmiPath::staged);
        set_threads(threads);
        const int pack = pack_bytes / type_info(call_.c.type).size;
        schedule_.staged_rows =
            at_most(static_cast<int>(round_up(ceil_div(call_.c.rows, schedule_.slices), pack)),
                    call_.c.rows);
        const int lanes = schedule_.lanes = ceil_div(schedule_.staged_rows, footprint_.staged_rows);
        schedule_.lines_are_neighbours =
            footprint_.lane_rows == 1 && call_.a.row_stride != 1 && call_.c.row_stride != 1;

        // Lines are cut until their entries fit, and then until the device is half full.
        const int held_bytes = mean_line_ <= tuning_.short_staged_line ? tuning_.short_staged_bytes
                                                                       : tuning_.staged_bytes;
        const double held = 1.0 * held_bytes / footprint_.entry_bytes;
        const double filled = lines_per_resident_block() * lanes / threads;
        const int least_segment = is_small() ? tuning_.least_segment : tuning_.least_staged_segment;
        const auto needs_cutting = [&](int segments) {
            const bool may_cut = mean_line_ >= 2 * segments * least_segment;
            return segments < most_segments &&
                   (mean_line_ > held * lanes * segments || (may_cut && filled * segments < 0.5));
        };
        int segments = 1;
        while (needs_cutting(segments)) segments *= 2;
        schedule_.segments_log2 = ceil_log2(segments);

        // A thread takes several segments if they are short, until one round of blocks has all.
        const double segment = mean_line_ / segments;
        const double most_turns =
            std::min({1.0 * tuning_.most_turns, tuning_.entries_per_thread / segment,
                      held * lanes / segment});
        const int turns =
            at_least(1, static_cast<int>(std::min(most_turns, std::ceil(filled * segments))));
        const int fitting = schedule_.groups() * tuning_.sum_bytes / schedule_.lane_bytes;
        schedule_.tile_lines =
            std::clamp(turns * threads / (lanes * segments), 1, std::min(threads - 1, fitting));

        // Among very short segments, a long one keeps its block waiting sooner.
        const int short_segment =
            tuning_.short_segment / (mean_line_ < tuning_.least_group_column ? 2 : 1);
        schedule_.longest_even_line =
            at_least(static_cast<int>(unevenness() * mean_line_), short_segment * segments);
        const int room =
            shared_bytes_ - footprint_.fixed_bytes - schedule_.tile_lines * footprint_.line_bytes;
        schedule_.staged_entries =
            std::clamp(static_cast<int>(unevenness() * mean_line_ * schedule_.tile_lines),
                       threads * tuning_.least_staged_bytes / footprint_.entry_bytes,
                       room / footprint_.entry_bytes);
    }

    /// For the tiles that turn out too uneven for the staged path.
    void form_teams() {
        schedule_.group_log2 = ceil_log2(schedule_.lanes);
        schedule_.lane_bytes = footprint_.staged_rows * footprint_.sum_bytes;
        schedule_.partitions = schedule_.threads() / schedule_.lanes;
        // Pieces have the staged path's shared memory, and take more only if they must.
        const int padding = schedule_.partitions * footprint_.entry_bytes + pack_bytes;
        const int spare_bytes = schedule_.staged_entries * footprint_.entry_bytes - padding -
                                schedule_.sums() * schedule_.lane_bytes;
        const int batch_bytes =
            schedule_.partitions * footprint_.staged_in_flight * footprint_.entry_bytes;
        const int least_batches =
            std::clamp(tuning_.least_staged_bytes * schedule_.threads() / batch_bytes, 1,
                       tuning_.piece_batches);
        schedule_.piece =
            footprint_.staged_in_flight * std::max(least_batches, spare_bytes / batch_bytes);
        schedule_.staging_bytes = round_up(
            schedule_.partitions * schedule_.piece_pitch() * footprint_.entry_bytes, pack_bytes);
    }

    /// A block gets through `search_entries` while a spare one searches.
    void plan_grid(double search_entries, double least_chunk) {
        schedule_.tiles = ceil_div(b_.cols, schedule_.tile_lines);

        // Each chunk costs a block that searches and mostly finds nothing to do, while the longest
        // split sets the tail of the launch. The sum is least near the root of a block's fair
        // share.
        const double fair_share = mean_line_ * lines_per_resident_block();
        const double chunk =
            std::clamp(std::sqrt(search_entries * fair_share), least_chunk, largest_split / 2);
        schedule_.chunk_log2 = ceil_log2(std::llround(chunk));

        const double typical =
            std::min({2 * mean_line_ * schedule_.tile_lines, 2 * fair_share, largest_split});
        // Spare blocks must leave alone any tile that may take a fast path.
        schedule_.heavy_entries =
            std::max<int64_t>({int64_t{2} << schedule_.chunk_log2, std::llround(typical),
                               schedule_.path == GemmiPath::group_per_column
                                   ? schedule_.longest_even_line * schedule_.tile_lines
                                   : schedule_.staged_entries});
        // Only repeats can give a tile more entries than elements. Spare blocks are started for
        // them where they are certain, and after regrouping, beside which they cost little.
        const bool may_be_heavy =
            b_.entries > schedule_.heavy_entries &&
            (b_.rows > schedule_.heavy_entries / schedule_.tile_lines ||
             mean_line_ > static_cast<double>(b_.rows) || !compresses_columns(b_) ||
             static_cast<double>(b_.entries) > largest_split);
        if (may_be_heavy)
            schedule_.chunks = ceil_div(b_.entries, int64_t{1} << schedule_.chunk_log2);
    }

    const GemmiTuning& tuning_;
    int processors_;
    int shared_bytes_;
    const GemmiCall& call_;
    const waveblas_sparse_matrix& b_;
    GemmiFootprint footprint_;
    int64_t lanes_;
    double mean_line_;
    int resident_threads_ = tuning_.resident_threads;
    GemmiSchedule schedule_{};
};

}  // namespace

GemmiSchedule plan_wide_gemmi(const Device& device, const GemmiCall& call,
                              GemmiFootprint footprint) {
    return Planner(device, call, footprint).wide();
}

GemmiSchedule plan_thin_gemmi(const Device& device, const GemmiCall& call,
                              GemmiFootprint footprint) {
    return Planner(device, call, footprint).thin();
}

bool interleaving_pays(const Device& device, const GemmiCall& call) {
    const GemmiTuning& tuning = gemmi_tuning.on(device);
    if (call.a.rows >= tuning.interleaved_wide_rows) return true;
    if (type_info(call.a.type).size > 4 || call.a.rows < tuning.interleaved_rows) return false;
    // Staged lines of some length are bound by the cache, where each load of an entry costs alike.
    const int64_t mean_line = call.b.entries / call.b.cols;
    return mean_line < tuning.short_staged_line || mean_line >= tuning.long_line ||
           call.b.entries <= int64_t{tuning.small_entries} * device.processors;
}

}  // namespace waveblas
