#include "dense/level3/gemm/gemm_cycles.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "dense/level3/gemm/gemm_factors.hpp"

namespace waveblas {
namespace {

/// The share of the rows of its tiles that a side fills.
double fill(int64_t side, int tile_side) {
    return static_cast<double>(side) / static_cast<double>(round_up(side, tile_side));
}

}  // namespace

GemmCycles::GemmCycles(const Device& device, const GemmCall& call)
    : device_(device),
      tuning_(gemm_tuning.on(device)),
      call_(call),
      b_(waveblas_transposed(call.b)),
      m_(call.d.rows),
      n_(call.d.cols),
      k_(call.a.cols),
      products_(adds_transpose(call) ? 2 : 1),
      size_(type_info(call.a.type).size),
      bytes_(operand_bytes(call)) {}

/// It is bound by the lines of the cache that its loads and stores touch.
double GemmCycles::direct() const {
    const DirectShape shape(call_.d);
    // Its offsets within a patch have 32 bits, and so have the numbers of its threads.
    const int64_t widest_step = std::max(call_.a.row_stride * shape.spacing,
                                         b_.row_stride * (products_ > 1 ? shape.spacing : 1));
    if (k_ > tuning_.direct_terms || has_staircase(call_) || shape.patches > 1 << 30 ||
        widest_step > (1 << 30) / patch_side)
        return std::numeric_limits<double>::infinity();

    constexpr double lanes = DirectShape::widest, line_bytes = 128;
    const auto lines = [&](double count, int64_t stride) {
        const double touched =
            std::min(count, 1 + (count - 1) * static_cast<double>(stride) * size_ / line_bytes);
        // The cache serves words from a few lines at once, unless they are in the same banks.
        const auto conflicts = static_cast<double>(std::gcd(at_least(1, stride * size_ / 4), 32));
        return std::min(
            touched, std::max(conflicts, touched / (size_ == 4 ? tuning_.direct_word_lines : 1)));
    };
    const double columns = lanes / shape.spacing;  // Of patches, in a wavefront.
    const double members = std::max(1.0, columns / static_cast<double>(ceil_div(n_, patch_side)));
    const double term =
        patch_side * (members * lines(shape.spacing, call_.a.row_stride) +
                      members * lines(columns / members, patch_side * b_.row_stride));
    const int sum_bytes = type_info(type_info(call_.d.type).compute).size;
    const double arithmetic = patch_side * patch_side * lanes / plain_rate();
    const bool cuts_sectors =
        (m_ | shape.spacing) * type_info(call_.d.type).size % sector_bytes != 0;
    const double stores = at_most(patch_side, m_) * patch_side *
                          (columns * (cuts_sectors ? tuning_.direct_cut_stores : 1) +
                           lanes * type_info(call_.d.type).size / 64) *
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
    const double memory = memory_cycles(bytes_) * (cuts_sectors ? tuning_.direct_cut_memory : 1);
    return overlapped(overlapped(busy, waits), memory);
}

double GemmCycles::tiles(const GemmSchedule& schedule, TileShape shape, int64_t count) const {
    const auto most = static_cast<double>(ceil_div(count, device_.processors));
    if (has_warpgroups(schedule.kernel)) return warpgroup_tiles(schedule, shape, most);

    const PanelCost a = copies(schedule.kernel, call_.a, shape.rows, schedule.repacks_a);
    const PanelCost b = copies(schedule.kernel, b_, shape.cols, schedule.repacks_b);
    const double panels = panels_of(schedule);
    const double panel =
        std::max(tuning_.least_panel_cycles, product(shape, /*warpgroups=*/false)) + a.busy +
        b.busy;
    const double stores =
        weighted_result_bytes(schedule, shape) /
        std::min(tuning_.cache_rate, tuning_.store_rate * shape.resident * shape.resident);
    const double busy =
        panels * panel + stores + products_ * shape.threads * tuning_.tile_cycles_per_thread;
    // A block of few threads cannot keep the processor busy alone.
    const double stalls =
        panels *
        (panel * std::max(0.0, tuning_.busy_threads / shape.threads - 1) + a.stall + b.stall);
    const double waits = (products_ + panels / schedule.buffers) * tuning_.memory_latency;
    if (is_stepped(call_)) {
        // A mean tile has half of the terms. The longest start first, and may share a processor.
        const double longest = std::max(overlapped(busy + stalls, waits),
                                        std::min<double>(most, shape.resident) * busy);
        const double mean =
            busy - panels * panel / 2 + (stalls + tuning_.tile_latency) / shape.resident;
        const double share = std::max(1.0, static_cast<double>(count) / device_.processors);
        return overlapped(share * mean, longest + tuning_.tile_latency);
    }
    const double rounds = std::ceil(most / shape.resident);
    // Blocks that run in pairs end together, so the last few also start in pairs.
    const bool ends_in_pairs = shape.resident == 2 && rounds > 1;
    const bool is_aligned =
        (schedule.repacks_a || has_packs(call_.a)) && (schedule.repacks_b || has_packs(b_));
    const double launch = size_ == 4                  ? tuning_.f32_latency
                          : size_ == 2 && !is_aligned ? tuning_.misaligned_latency
                                                      : 0;
    return launch + std::max((ends_in_pairs ? 2 * rounds : most) * busy,
                             rounds * (overlapped(busy + stalls, waits) + tuning_.tile_latency));
}

double GemmCycles::warpgroup_tiles(const GemmSchedule& schedule, TileShape shape,
                                   double count) const {
    // A slab beyond the last row is not copied.
    const auto word_lines = [](bool by_words, int64_t side, int tile_side) {
        return by_words ? tile_side * fill(round_up(side, 64), tile_side) : 0;
    };
    const double lines = word_lines(schedule.words_of_a, m_, shape.rows) +
                         word_lines(schedule.words_of_b, n_, shape.cols);
    const double stage =
        overlapped(product(shape, /*warpgroups=*/true), lines * tuning_.word_line_cycles);
    const double stores = fill(m_, shape.rows) * weighted_result_bytes(schedule, shape) /
                          tuning_.warpgroup_store_rate;
    return shape.rows * tuning_.warpgroup_row_latency +
           count * (panels_of(schedule) * stage + stores + tuning_.warpgroup_tile_latency);
}

double GemmCycles::repacking(const GemmSchedule& schedule, double bytes) const {
    if (bytes == 0) return 0;
    const int factors = int{schedule.repacks_a} + int{schedule.repacks_b};
    return (size_ == 2 ? tuning_.realign_latency : factors * tuning_.repack_latency) +
           memory_cycles(2 * bytes);
}

double GemmCycles::join(double bytes) const {
    return tuning_.join_latency + memory_cycles(2 * bytes);
}

GemmCycles::PanelCost GemmCycles::copies(GemmKernel kernel, const waveblas_matrix& a, int rows,
                                         bool is_repacked) const {
    const double terms = 1.0 * panel_row_bytes / size_;
    const bool is_across = !runs_along_terms(a) && !(is_repacked && is_turned(a));
    const double lines = is_across ? terms * tuning_.across_line_cycles : 0;
    if (copies_elements(kernel, size_)) return {lines + rows * terms * tuning_.element_cycles};
    if (is_repacked) return {lines};
    if (has_packs(a)) {
        const int64_t end = is_across ? a.rows * size_ % pack_bytes : 0;
        return {lines,
                end == 0 ? 0 : tuning_.ragged_stall + (end % 4 == 0 ? 0 : tuning_.memory_latency)};
    }

    const auto moves_by = [&](int bytes) {
        return is_aligned_to(bytes, a) && (!is_across || a.rows * size_ % bytes == 0);
    };
    const double used = rows * std::lerp(tuning_.empty_row_share, 1.0, fill(a.rows, rows));
    if (!moves_by(4))
        return {lines + used * tuning_.narrow_row_cycles, used * tuning_.narrow_row_stall};
    const double words = used * (moves_by(8) ? tuning_.double_word_share : 1);
    return {lines + words * tuning_.word_row_cycles,
            tuning_.word_stall + words * tuning_.word_row_stall};
}

/// Of a pair of aligned panels.
double GemmCycles::product(TileShape shape, bool warpgroups) const {
    const double arithmetic =
        1.0 * panel_row_bytes / size_ * shape.rows * shape.cols / rate(warpgroups);
    const double loads = (shape.rows + shape.cols) * panel_row_bytes /
                         (warpgroups ? tuning_.warpgroup_cache_rate : tuning_.cache_rate);
    return overlapped(arithmetic, loads);
}

double GemmCycles::panels_of(const GemmSchedule& schedule) const {
    return static_cast<double>(ceil_div(schedule.split_terms * size_, panel_row_bytes)) * products_;
}

/// A tile's results, as the bytes of plain packs that would take as long to store.
double GemmCycles::weighted_result_bytes(const GemmSchedule& schedule, TileShape shape) const {
    const waveblas_matrix d = schedule.splits > 1 ? partial_sums(call_.d, 1) : call_.d;
    const int size = type_info(d.type).size;
    const double bytes = 1.0 * shape.rows * shape.cols * size;
    if (!has_packs(d) || m_ * size % pack_bytes != 0)
        return bytes * tuning_.misaligned_results * (size > 2 ? 1 : tuning_.narrow_results);
    return schedule.splits > 1 || call_.beta.known_to_be(0) ? bytes : bytes * tuning_.addend;
}

double GemmCycles::plain_rate() const {
    const double real = is_double_precision(call_.a.type)
                            ? std::min(tuning_.f64_rate, tuning_.f32_rate / 2)
                            : tuning_.f32_rate;
    return is_complex(call_.a.type) ? real / 4 : real;
}

double GemmCycles::rate(bool warpgroups) const {
    if (warpgroups) return tuning_.warpgroup_f16_rate * 2 / size_;
    if (size_ <= 2) return tuning_.f16_rate * 2 / size_;
    const double real = is_double_precision(call_.a.type) ? tuning_.f64_rate : tuning_.f32_rate;
    return is_complex(call_.a.type) ? real / 4 : real;
}

double GemmCycles::overlapped(double first, double second) const {
    return std::max(first, second) + tuning_.exposed * std::min(first, second);
}

double GemmCycles::memory_cycles(double bytes) const {
    return bytes / (tuning_.memory_rate * device_.processors);
}

}  // namespace waveblas
