#include "dense/level3/gemm/gemm_schedule.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "dense/level3/gemm/gemm_tuning.hpp"
#include "runtime/integers.hpp"

namespace waveblas {
namespace {

/// Whole panels and slabs of every type.
constexpr int64_t split_granule = 128;

/// Of the scratch memory, what the copies of one of two passes may take.
constexpr double pass_share = 0.6;

/// For a factor as rows by terms. A batch's pointers are taken to be aligned, which decides only
/// speed.
bool is_aligned_to(int bytes, const waveblas_matrix& a) {
    const int64_t line_stride = runs_along_terms(a) ? a.row_stride : a.col_stride;
    const uint64_t steps = line_stride | a.batch.offset | (is_shared(a) ? 0 : a.batch.stride);
    const uintptr_t start = is_indirect(a) ? 0 : reinterpret_cast<uintptr_t>(a.data);
    return (start | steps * type_info(a.type).size) % bytes == 0;
}

bool has_packs(const waveblas_matrix& a) {
    return is_aligned_to(pack_bytes, a);
}

/// Whether Hopper's copy engine can read it, in a layout that wgmma takes.
bool has_slabs(const waveblas_matrix& a) {
    const int size = type_info(a.type).size;
    const int64_t line_stride = runs_along_terms(a) ? a.row_stride : a.col_stride;
    const auto fits = [&](int64_t stride) {
        return stride > 0 && stride < (int64_t{1} << 40) / size;
    };
    return !is_indirect(a) && has_packs(a) && (size == 2 || runs_along_terms(a)) &&
           fits(line_stride) && (is_shared(a) || fits(a.batch.stride));
}

double operand_bytes(const waveblas_matrix& a) {
    return static_cast<double>(a.rows * a.cols) * type_info(a.type).size *
           static_cast<double>(is_shared(a) ? 1 : a.batch.count);
}

class Scheduler {
public:
    Scheduler(const Device& device, const GemmCall& call, GemmMeans means)
        : device_(device),
          tuning_(gemm_tuning.on(device)),
          call_(call),
          means_(means),
          b_(waveblas_transposed(call.b)),
          m_(call.d.rows),
          n_(call.d.cols),
          k_(call.a.cols),
          members_(call.d.batch.count),
          size_(type_info(call.a.type).size),
          bytes_(operand_bytes(call.a) + operand_bytes(b_) + operand_bytes(call.d)),
          split_bytes_(static_cast<double>(stored_bytes(partial_sums(call.d, 1)))) {}

    [[nodiscard]] GemmSchedule choose() const {
        if (m_ <= small_side && n_ <= small_side && !has_runs(call_)) {
            if (const auto schedule = inner()) return *schedule;
            if (is_small()) return {GemmKernel::small};
        }
        if (const auto schedule = tall()) return *schedule;
        using enum GemmKernel;
        Estimate best{{direct}, direct_cycles()};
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

    /// Scratch memory stays within the size of the operands. A staircase without an addend is
    /// trmm's padded copy, which has taken its share.
    [[nodiscard]] double scratch_bytes() const {
        const bool is_copy = is_stepped_ && call_.beta.known_to_be(0);
        const double taken = is_copy ? operand_bytes(step_of(b_) > 0 ? b_ : call_.a) : 0;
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
        const int least_bands = is_stepped_ && step_of(call_.a) > 0 ? tuning_.stepped_bands : 1;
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
        // Narrow elements are too many to stage one by one.
        if (size_ <= 2 && !has_packs(call_.a)) return std::nullopt;
        const auto team = static_cast<int>(
            std::bit_floor<uint64_t>(std::min(tall_threads / ceil_div(n_, patch_side),
                                              tuning_.tall_block_bytes / (k_ * pack_bytes))));
        if (m_ * size_ < team * pack_bytes) return std::nullopt;
        return GemmSchedule{.kernel = GemmKernel::tall, .team = team};
    }

    /// It is bound by the lines of the cache that its loads and stores touch.
    [[nodiscard]] double direct_cycles() const {
        const DirectShape shape(call_.d);
        // Its offsets within a patch have 32 bits, and so have the numbers of its threads.
        const int64_t widest_step = std::max(call_.a.row_stride * shape.spacing,
                                             b_.row_stride * (products_ > 1 ? shape.spacing : 1));
        if (k_ > tuning_.direct_terms || has_staircase(call_) || shape.patches > 1 << 30 ||
            widest_step > (1 << 30) / patch_side)
            return std::numeric_limits<double>::infinity();

        constexpr double lanes = DirectShape::widest, line_bytes = 128;
        const auto lines = [&](double count, int64_t stride) {
            return std::min(count,
                            1 + (count - 1) * static_cast<double>(stride) * size_ / line_bytes);
        };
        const double columns = lanes / shape.spacing;  // Of patches, in a wavefront.
        const double members =
            std::max(1.0, columns / static_cast<double>(ceil_div(n_, patch_side)));
        const double term =
            patch_side * (members * lines(shape.spacing, call_.a.row_stride) +
                          members * lines(columns / members, patch_side * b_.row_stride));
        const int sum_bytes = type_info(type_info(call_.d.type).compute).size;
        const double arithmetic = patch_side * patch_side * lanes / plain_rate();
        const double stores = patch_side * patch_side *
                              (columns + lanes * type_info(call_.d.type).size / 64) *
                              (call_.beta.known_to_be(0) ? 1 : tuning_.addend);
        const auto terms = static_cast<double>(k_ * products_);
        const double waves = static_cast<double>(shape.patches) / lanes / device_.processors /
                             (has_any(call_.d, triangle_flags) ? 2 : 1);
        const double busy =
            waves * (tuning_.direct_set_up + stores +
                     terms * overlapped(term, std::max(arithmetic, tuning_.direct_term)));
        const double waits =
            std::ceil(waves / (4 * direct_resident(sum_bytes))) *
            (tuning_.memory_latency + terms / direct_in_flight(sum_bytes) * tuning_.direct_latency);
        return overlapped(overlapped(busy, waits), memory_cycles(bytes_));
    }

    /// Else the tiled kernels store their results one by one.
    [[nodiscard]] bool is_packed_output() const {
        return has_packs(call_.d) && m_ * type_info(call_.d.type).size % pack_bytes == 0;
    }

    /// Of a tile's results, over that of plain packs.
    [[nodiscard]] double store_cost() const {
        if (is_packed_output()) return call_.beta.known_to_be(0) ? 1 : tuning_.addend;
        return tuning_.misaligned_results * (size_ > 2 ? 1 : tuning_.narrow_results);
    }

    /// Without matrix cores.
    [[nodiscard]] double plain_rate() const {
        const double real = is_double_precision(call_.a.type)
                                ? std::min(tuning_.f64_rate, tuning_.f32_rate / 2)
                                : tuning_.f32_rate;
        return is_complex(call_.a.type) ? real / 4 : real;
    }

    [[nodiscard]] double rate(bool warpgroups) const {
        if (warpgroups) return tuning_.warpgroup_f16_rate * 2 / size_;
        if (size_ <= 2) return tuning_.f16_rate * 2 / size_;
        const double real = is_double_precision(call_.a.type) ? tuning_.f64_rate : tuning_.f32_rate;
        return is_complex(call_.a.type) ? real / 4 : real;
    }

    [[nodiscard]] double overlapped(double first, double second) const {
        return std::max(first, second) + tuning_.exposed * std::min(first, second);
    }

    [[nodiscard]] double memory_cycles(double bytes) const {
        return bytes / (tuning_.memory_rate * device_.processors);
    }

    /// For a launch of its own, whose scratch memory is written and then read.
    [[nodiscard]] double join_cycles(double bytes) const {
        return bytes > 0 ? tuning_.join_latency + memory_cycles(2 * bytes) : 0;
    }

    /// The cycles of the processor that gets most of the tiles.
    [[nodiscard]] double tile_cycles(const GemmSchedule& schedule, TileShape shape,
                                     int64_t tiles) const {
        const bool warpgroups = has_warpgroups(schedule.kernel);
        const auto row_cycles = [&](const waveblas_matrix& a, bool is_repacked) {
            if (copies_elements(schedule.kernel, size_))
                return tuning_.element_cycles * panel_row_bytes / size_;
            if (is_repacked || has_packs(a)) return 0.0;
            return is_aligned_to(sizeof(uint32_t), a) ? tuning_.misaligned_row_cycles
                                                      : tuning_.narrow_row_cycles;
        };
        const double arithmetic =
            1.0 * panel_row_bytes / size_ * shape.rows * shape.cols / rate(warpgroups);
        const double loads = (shape.rows + shape.cols) * panel_row_bytes /
                             (warpgroups ? tuning_.warpgroup_cache_rate : tuning_.cache_rate);
        const double panel = std::max(tuning_.least_panel_cycles, overlapped(arithmetic, loads)) +
                             shape.rows * row_cycles(call_.a, schedule.repacks_a) +
                             shape.cols * row_cycles(b_, schedule.repacks_b);
        const auto panels =
            static_cast<double>(ceil_div(schedule.split_terms * size_, panel_row_bytes)) *
            products_;
        const double results = shape.rows * shape.cols * type_info(call_.d.type).size *
                               (schedule.splits > 1 ? 1 : store_cost());
        const auto count = static_cast<double>(ceil_div(tiles, device_.processors));
        if (warpgroups)
            return tuning_.warpgroup_latency + count * (panels * panel + tuning_.tile_latency +
                                                        results / tuning_.warpgroup_store_rate);

        const double stores =
            results /
            std::min(tuning_.cache_rate, tuning_.store_rate * shape.resident * shape.resident);
        const double busy =
            panels * panel + stores + shape.threads * tuning_.tile_cycles_per_thread;
        // A block of few threads cannot keep the processor busy alone.
        const double stalls =
            panels * panel * std::max(0.0, tuning_.busy_threads / shape.threads - 1);
        const double waits = (1 + panels / schedule.buffers) * tuning_.memory_latency;
        if (is_stepped_) {
            // A mean tile has half of the terms. The longest start first, and may share a
            // processor.
            const double longest = std::max(overlapped(busy + stalls, waits),
                                            std::min<double>(count, shape.resident) * busy);
            const double mean =
                busy - panels * panel / 2 + (stalls + tuning_.tile_latency) / shape.resident;
            const double share = std::max(1.0, static_cast<double>(tiles) / device_.processors);
            return overlapped(share * mean, longest + tuning_.tile_latency);
        }
        const double rounds = std::ceil(count / shape.resident);
        // Blocks that run in pairs end together, so the last few also start in pairs.
        const bool ends_in_pairs = shape.resident == 2 && rounds > 1;
        return std::max((ends_in_pairs ? 2 * rounds : count) * busy,
                        rounds * (overlapped(busy + stalls, waits) + tuning_.tile_latency));
    }

    /// Corrects the cycles of a single product of 16-bit elements. The code that loads those where
    /// they lie is long and slow to fetch, while repacked ones come from the cache.
    [[nodiscard]] double with_misalignment(const GemmSchedule& schedule, double cycles) const {
        if (size_ != 2 || members_ > 1) return cycles;
        if (has_warpgroups(schedule.kernel))
            return schedule.repacks_a || schedule.repacks_b ? tuning_.repacked_share * cycles
                                                            : cycles;
        const bool is_aligned =
            (schedule.repacks_a || has_packs(call_.a)) && (schedule.repacks_b || has_packs(b_));
        return is_aligned ? cycles : cycles + tuning_.misaligned_latency;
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
        if (!is_stepped_ || members_ > 1 || !tuning_.starts_early) return shape.resident;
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
        const int repacks = int{schedule.repacks_a} + int{schedule.repacks_b};
        const double partial_bytes =
            schedule.splits > 1 ? split_bytes_ * static_cast<double>(schedule.splits) : 0;
        const double work = with_misalignment(schedule, tile_cycles(schedule, shape, blocks));
        const double memory = memory_cycles(bytes_) / passes;
        const double cycles =
            passes * (repacks * tuning_.repack_latency + memory_cycles(2 * repacked_bytes) +
                      overlapped(work, memory)) +
            join_cycles(partial_bytes);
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
            return is_stepped_ ? 2 * blocks / tiles - 1 : blocks / tiles;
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
        if (has_any(call_.d, triangle_flags))
            tiles = std::min(tiles, (tiles + members_ * std::max(down, across)) / 2);

        if (!warpgroups) consider_splits(schedule, shape, tiles, best);
        if ((warpgroups && has_runs(call_)) || copies_elements(kernel, size_)) return;
        const auto is_readable = warpgroups ? has_slabs : has_packs;
        // A copy of a staircase would read beyond it.
        schedule.repacks_a = !is_readable(call_.a) && step_of(call_.a) == 0;
        schedule.repacks_b = !is_readable(b_) && step_of(b_) == 0;
        if (warpgroups || ((schedule.repacks_a || schedule.repacks_b) && !is_complex(call_.a.type)))
            consider_splits(schedule, shape, tiles, best);
    }

    const Device& device_;
    const GemmTuning& tuning_;
    const GemmCall& call_;
    GemmMeans means_;
    waveblas_matrix b_;  ///< As rows by terms.
    int64_t m_, n_, k_, members_;
    int products_ = adds_transpose(call_) ? 2 : 1;
    /// Whether a factor is a triangular staircase, so that tiles differ in their terms.
    bool is_stepped_ = has_staircase(call_) && !is_mirrored(call_.a) && !is_mirrored(b_);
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
    // Long rows also start on a cache line, so that no panel straddles two.
    const int64_t ld = round_up(
        a.cols, (a.cols * size > 8 * panel_row_bytes ? panel_row_bytes : pack_bytes) / size);
    return waveblas_batched(
        waveblas_row_major(static_cast<waveblas_type>(a.type), nullptr, a.rows, a.cols, ld),
        waveblas_strided(is_shared(a) ? 1 : a.batch.count, is_shared(a) ? 0 : a.rows * ld));
}

waveblas_matrix partial_sums(const waveblas_matrix& d, int64_t splits) {
    waveblas_matrix sums =
        waveblas_col_major(type_info(d.type).compute, nullptr, d.rows, d.cols, d.rows);
    sums.flags = d.flags;
    return waveblas_batched(sums, waveblas_strided(d.batch.count * splits, d.rows * d.cols));
}

}  // namespace waveblas
