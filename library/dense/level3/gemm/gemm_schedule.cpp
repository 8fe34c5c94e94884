#include "dense/level3/gemm/gemm_schedule.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "dense/level3/gemm/gemm_cycles.hpp"
#include "dense/level3/gemm/gemm_factors.hpp"
#include "dense/level3/gemm/gemm_tuning.hpp"
#include "runtime/integers.hpp"

namespace waveblas {
namespace {

/// Whole panels and slabs of every type.
constexpr int64_t split_granule = 128;

/// Of the scratch memory, what the copies of one of two passes may take.
constexpr double pass_share = 0.6;

class Scheduler {
public:
    Scheduler(const Device& device, const GemmCall& call, GemmMeans means)
        : device_(device),
          tuning_(gemm_tuning.on(device)),
          call_(call),
          means_(means),
          cycles_(device, call),
          b_(waveblas_transposed(call.b)),
          m_(call.d.rows),
          n_(call.d.cols),
          k_(call.a.cols),
          members_(call.d.batch.count),
          size_(type_info(call.a.type).size),
          bytes_(operand_bytes(call)),
          split_bytes_(static_cast<double>(stored_bytes(partial_sums(call.d, 1)))) {}

    [[nodiscard]] GemmSchedule choose() const {
        if (m_ <= small_side && n_ <= small_side && !has_runs(call_)) {
            if (const auto schedule = inner()) return *schedule;
            if (is_small()) return {GemmKernel::small};
        }
        if (const auto schedule = tall()) return *schedule;
        using enum GemmKernel;
        Estimate best{{direct}, cycles_.direct()};
        for (const GemmKernel kernel :
             {tiny_tiles, small_tiles, narrow_tiles, flat_tiles, medium_tiles, large_tiles,
              small_crowded_tiles, medium_crowded_tiles, warpgroups_64, warpgroups_128,
              warpgroups_192, warpgroups_256}) {
            consider(kernel, best);
        }
        const auto [stage, cycles] = estimate_single_stage(device_, call_, most_splits());
        return cycles < best.cycles ? in_single_stage(stage) : best.schedule;
    }

private:
    struct Estimate {
        GemmSchedule schedule{};
        double cycles = std::numeric_limits<double>::infinity();
    };

    /// Of the square in which a triangular staircase stands, if there is one.
    [[nodiscard]] double staircase_bytes() const {
        return is_stepped(call_) ? operand_bytes(step_of(b_) > 0 ? b_ : call_.a) : 0;
    }

    /// Scratch memory stays within the size of the operands. A staircase without an addend is
    /// trmm's padded copy, which has taken its share.
    [[nodiscard]] double scratch_bytes() const {
        const double taken = call_.beta.known_to_be(0) ? staircase_bytes() : 0;
        return means_.scratch ? bytes_ - taken : 0;
    }

    [[nodiscard]] int64_t most_splits(double repacked_bytes = 0) const {
        return static_cast<int64_t>(
            std::clamp((scratch_bytes() - repacked_bytes) / split_bytes_, 1.0, 1e6));
    }

    [[nodiscard]] TileShape shape_of(GemmKernel kernel) const {
        if (needs_mma(kernel) && !tuning_.has_mma) return {};
        return tile_shape(kernel, size_, is_complex(call_.a.type));
    }

    /// Large steps cost their caller a launch, and are asked for to get large tiles.
    [[nodiscard]] bool fits_steps(TileShape shape) const {
        const auto fits = [](int side, int step) {
            return step == 0 || (side <= step && 4 * side > step);
        };
        return fits(shape.rows, step_of(call_.a)) && fits(shape.cols, step_of(b_));
    }

    [[nodiscard]] bool is_small() const {
        const bool has_rival = size_ == 2 && suits_single_stage(device_, call_) &&
                               m_ * n_ >= tuning_.stage.small_results;
        return std::max(m_, n_) * k_ <= small_threads && !has_rival;
    }

    /// Of the tiles in a band, which are about even.
    [[nodiscard]] int band_tiles(int tile_rows) const {
        const int64_t down = ceil_div(m_, tile_rows);
        const int least_bands =
            is_stepped(call_) && step_of(call_.a) > 0 ? tuning_.stepped_bands : 1;
        return static_cast<int>(
            ceil_div(down, at_least(least_bands, ceil_div(down * tile_rows, tuning_.band_rows))));
    }

    [[nodiscard]] GemmSchedule in_single_stage(const StageShape& stage) const {
        return {.kernel = GemmKernel::single_stage,
                .splits = ceil_div(k_, stage.terms),
                .split_terms = stage.terms,
                .band_tiles = band_tiles(stage.rows),
                .stage = stage};
    }

    [[nodiscard]] std::optional<GemmSchedule> inner() const {
        constexpr int least_team = patch_side * patch_side;
        // More rows are too far apart for the lanes, unless they run along the terms; and matrix
        // cores do them faster.
        const bool has_rival = shape_of(GemmKernel::tiny_tiles).threads > 0;
        const auto suits = [&](const waveblas_matrix& a) {
            return a.rows <= 2 * patch_side || (runs_along_terms(a) && !has_rival);
        };
        if (!suits(call_.a) || !suits(b_) || k_ < least_team * tuning_.inner_terms)
            return std::nullopt;
        const int64_t patches = ceil_div(m_, patch_side) * ceil_div(n_, patch_side);
        const auto team = static_cast<int>(std::bit_floor<uint64_t>(
            std::min<int64_t>(inner_threads / patches, k_ / tuning_.inner_terms)));
        const int64_t blocks =
            inner_resident(size_) * inner_threads / (team * patches) * device_.processors;
        const int64_t splits =
            std::min({blocks / members_, k_ / (team * tuning_.inner_terms), most_splits()});
        return GemmSchedule{
            .kernel = GemmKernel::inner, .splits = std::max<int64_t>(1, splits), .team = team};
    }

    [[nodiscard]] std::optional<GemmSchedule> tall() const {
        if (runs_along_terms(call_.a) || std::max(n_, k_) > tuning_.tall_side || has_runs(call_))
            return std::nullopt;
        // Element by element, the direct kernel is faster.
        if (!has_packs(call_.a) || !has_packs(call_.d)) return std::nullopt;
        const auto team = static_cast<int>(
            std::bit_floor<uint64_t>(std::min(tall_threads / ceil_div(n_, patch_side),
                                              tuning_.tall_block_bytes / (k_ * pack_bytes))));
        if (m_ * size_ < team * pack_bytes) return std::nullopt;
        return GemmSchedule{.kernel = GemmKernel::tall, .team = team};
    }

    /// Of the copies that a pass makes.
    [[nodiscard]] double repacked_bytes_of(const GemmSchedule& schedule) const {
        const GemmCall pass = pass_of(call_, schedule, 0);
        return static_cast<double>(
            (schedule.repacks_a ? stored_bytes(repacked(pass.a)) : 0) +
            (schedule.repacks_b ? stored_bytes(repacked(waveblas_transposed(pass.b))) : 0));
    }

    /// Tiles of different lengths even out only over a few rounds, so a short launch of them has
    /// fewer blocks on a processor than would fit.
    [[nodiscard]] int wanted_resident(TileShape shape, int64_t blocks) const {
        if (!is_stepped(call_) || members_ > 1 || !tuning_.starts_early) return shape.resident;
        const double share = static_cast<double>(blocks) / device_.processors;
        const int least = shape.rows * shape.cols > tuning_.lone_tile_results ? 1 : 2;
        return static_cast<int>(
            std::clamp<double>(std::ceil(share / tuning_.stepped_rounds), least, shape.resident));
    }

    /// Each pass launches `blocks`.
    void weigh(GemmSchedule schedule, TileShape shape, int64_t blocks, double repacked_bytes,
               Estimate& best) const {
        const int most_resident = shape.resident;
        shape.resident = wanted_resident(shape, blocks);
        const bool has_room =
            blocks <= device_.processors || schedule.kernel == GemmKernel::tiny_tiles;
        const bool fits = tuning_.most_buffers * (shape.rows + shape.cols) * panel_row_bytes <=
                          tuning_.shared_bytes;
        schedule.buffers = has_room && fits ? tuning_.most_buffers : tuning_.buffers;
        const double passes = schedule.pass_splits > 0 ? 2 : 1;
        const double work = cycles_.tiles(schedule, shape, blocks);
        const double memory = cycles_.memory_cycles(bytes_ - staircase_bytes() / 2) / passes;
        const double partial_bytes = split_bytes_ * static_cast<double>(schedule.splits);
        const double cycles = passes * (cycles_.repacking(schedule, repacked_bytes) +
                                        cycles_.overlapped(work, memory)) +
                              (schedule.splits > 1 ? cycles_.join(partial_bytes) : 0);
        // Blocks that start early go wherever there is room, and so must find none beyond their
        // share.
        const int64_t share = at_most(shape.resident, ceil_div(blocks, device_.processors));
        const bool is_one_round = blocks <= share * device_.processors;
        const bool spreads = tuning_.starts_early &&
                             (is_one_round || shape.resident < most_resident) &&
                             work > std::max(tuning_.least_spread_cycles, 1.5 * memory);
        schedule.least_shared_bytes =
            spreads ? static_cast<int>(tuning_.shared_bytes / (share + 1)) + 1 : 0;
        if (cycles < best.cycles) best = {schedule, cycles};
    }

    /// For narrow elements, which are slow to load where they lie, in a few tiles of long sums.
    void consider_two_passes(GemmSchedule schedule, TileShape shape, int64_t tiles,
                             Estimate& best) const {
        const int64_t wanted = int64_t{device_.processors} * shape.resident / tiles;
        const int64_t splits = std::min(wanted, most_splits(pass_share * bytes_) / 2);
        if (size_ > 2 || members_ > 1 || splits < 2) return;
        schedule.split_terms = round_up(ceil_div(k_, 2 * splits), split_granule);
        schedule.splits = ceil_div(k_, schedule.split_terms);
        schedule.pass_splits = ceil_div(schedule.splits, 2);
        const double repacked_bytes = repacked_bytes_of(schedule);
        if (schedule.splits > 2 && schedule.splits <= most_splits(repacked_bytes))
            weigh(schedule, shape, tiles * schedule.pass_splits, repacked_bytes, best);
    }

    /// Unsplit, and with as many splits as fill the processors, or all their places a few times.
    void consider_splits(GemmSchedule schedule, TileShape shape, int64_t tiles,
                         Estimate& best) const {
        const double repacked_bytes = repacked_bytes_of(schedule);
        if (repacked_bytes > pass_share * scratch_bytes())
            consider_two_passes(schedule, shape, tiles, best);
        if (repacked_bytes > scratch_bytes()) return;
        const int64_t places = int64_t{device_.processors} * shape.resident,
                      most = most_splits(repacked_bytes);
        // About half of a triangle's splits have terms.
        const auto splits_to_fill = [&](int64_t blocks) {
            return is_stepped(call_) ? 2 * blocks / tiles - 1 : blocks / tiles;
        };
        int64_t tried = 0;
        for (const int64_t blocks :
             {int64_t{0}, int64_t{device_.processors}, places, 2 * places, 3 * places}) {
            const int64_t splits = std::clamp<int64_t>(splits_to_fill(blocks), 1, most);
            if (std::exchange(tried, splits) == splits) continue;
            schedule.split_terms = splits > 1 ? round_up(ceil_div(k_, splits), split_granule) : k_;
            schedule.splits = ceil_div(k_, schedule.split_terms);
            weigh(schedule, shape, tiles * schedule.splits, repacked_bytes, best);
        }
    }

    /// The count is exact, since a few more can take another round. A *line* of tiles is a row of
    /// tall ones, or a column of wide ones.
    [[nodiscard]] int64_t tiles_of_triangle(TileShape shape) const {
        const int thick = std::max(shape.rows, shape.cols), thin = std::min(shape.rows, shape.cols);
        const int64_t lines = ceil_div(m_, thick), longest = ceil_div(m_, thin);
        const int64_t steps = lines * (lines - 1) / 2 * thick / thin;
        const bool lines_grow = has_any(call_.d, WAVEBLAS_LOWER) == (thick == shape.rows);
        return lines_grow ? steps + longest : lines * longest - steps;
    }

    void consider(GemmKernel kernel, Estimate& best) const {
        const TileShape shape = shape_of(kernel);
        const bool warpgroups = has_warpgroups(kernel);
        // The copy engine counts in 32 bits, and is slow to fill slabs that are mostly outside.
        constexpr int64_t most = 1 << 30;
        if (warpgroups &&
            (!means_.warpgroups || std::max({m_, n_, k_}) > most || std::min(m_, n_) <= 32))
            return;
        if (shape.threads == 0 || !fits_steps(shape)) return;
        if (!warpgroups &&
            tuning_.buffers * (shape.rows + shape.cols) * panel_row_bytes > tuning_.shared_bytes)
            return;

        GemmSchedule schedule{kernel};
        const int64_t down = ceil_div(m_, shape.rows), across = ceil_div(n_, shape.cols);
        schedule.band_tiles = band_tiles(shape.rows);
        // A pair of blocks shares its loads, which is worth a spare column of tiles but not another
        // round.
        const auto rounds = [&](int64_t columns) {
            return ceil_div(members_ * down * columns, device_.processors);
        };
        if (warpgroups &&
            (across % 2 == 0 || (across > 16 && rounds(across + 1) == rounds(across))))
            schedule.cluster = 2;
        int64_t tiles = members_ * down * round_up(across, schedule.cluster);
        if (tiles > most) return;
        if (has_any(call_.d, triangle_flags)) tiles = members_ * tiles_of_triangle(shape);

        if (!warpgroups) consider_splits(schedule, shape, tiles, best);
        if ((warpgroups && has_runs(call_)) || copies_elements(kernel, size_)) return;
        const auto is_readable = warpgroups ? has_slabs : has_packs;
        // A copy of a staircase would read beyond it.
        schedule.repacks_a = !is_readable(call_.a) && step_of(call_.a) == 0;
        schedule.repacks_b = !is_readable(b_) && step_of(b_) == 0;
        if (warpgroups || ((schedule.repacks_a || schedule.repacks_b) && !is_complex(call_.a.type)))
            consider_splits(schedule, shape, tiles, best);
        if (!warpgroups || !takes_words(shape.rows, size_)) return;
        schedule.words_of_a = schedule.repacks_a && has_words(call_.a);
        schedule.words_of_b = schedule.repacks_b && has_words(b_);
        if (!schedule.words_of_a && !schedule.words_of_b) return;
        schedule.repacks_a &= !schedule.words_of_a;
        schedule.repacks_b &= !schedule.words_of_b;
        if (schedule.words_of_a) schedule.cluster = 1;
        consider_splits(schedule, shape, tiles, best);
    }

    const Device& device_;
    const GemmTuning& tuning_;
    const GemmCall& call_;
    GemmMeans means_;
    GemmCycles cycles_;
    waveblas_matrix b_;  ///< As rows by terms.
    int64_t m_, n_, k_, members_;
    int size_;
    double bytes_;        ///< Of the factors and the output.
    double split_bytes_;  ///< Of one split's partial sums.
};

}  // namespace

GemmSchedule schedule_gemm(const Device& device, const GemmCall& call, GemmMeans means) {
    return Scheduler(device, call, means).choose();
}

bool adding_transpose_pays(const Device& device, const GemmCall& call) {
    return call.a.cols <= gemm_tuning.on(device).joined_terms && call.a.cols < 4 * call.d.rows;
}

bool concatenating_pays(const Device& device, const GemmCall& call) {
    const GemmTuning& tuning = gemm_tuning.on(device);
    const int least_terms = runs_along_terms(call.a) ? tuning.least_concatenated_along_terms
                                                     : tuning.least_concatenated_terms;
    return call.d.rows * call.d.cols >= int64_t{tuning.concatenated_elements} * device.processors &&
           call.a.cols >= least_terms && call.a.cols <= tuning.most_concatenated_terms;
}

GemmCall pass_of(const GemmCall& call, const GemmSchedule& schedule, int64_t first) {
    if (schedule.pass_splits == 0) return call;
    const int64_t first_term = first * schedule.split_terms;
    const int64_t terms =
        std::min(schedule.pass_splits * schedule.split_terms, call.a.cols - first_term);
    GemmCall pass = call;
    pass.a = block_of(call.a, 0, first_term, call.a.rows, terms);
    pass.b = block_of(call.b, first_term, 0, terms, call.b.cols);
    return pass;
}

waveblas_matrix repacked(const waveblas_matrix& a) {
    const int size = type_info(a.type).size;
    const bool by_rows = runs_along_terms(a) || is_turned(a);
    const waveblas_matrix lines = by_rows ? waveblas_transposed(a) : a;
    // Long lines also start on a cache line, so that no panel straddles two.
    const int64_t ld =
        round_up(lines.rows,
                 (lines.rows * size > 8 * panel_row_bytes ? panel_row_bytes : pack_bytes) / size);
    const waveblas_matrix copy = waveblas_batched(
        waveblas_col_major(static_cast<waveblas_type>(a.type), nullptr, lines.rows, lines.cols, ld),
        waveblas_strided(is_shared(a) ? 1 : a.batch.count, is_shared(a) ? 0 : lines.cols * ld));
    return by_rows ? waveblas_transposed(copy) : copy;
}

waveblas_matrix partial_sums(const waveblas_matrix& d, int64_t splits) {
    waveblas_matrix sums =
        waveblas_col_major(type_info(d.type).compute, nullptr, d.rows, d.cols, d.rows);
    sums.flags = d.flags;
    return waveblas_batched(sums, waveblas_strided(d.batch.count * splits, d.rows * d.cols));
}

}  // namespace waveblas
