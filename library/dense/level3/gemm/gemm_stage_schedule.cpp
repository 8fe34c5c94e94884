#include "dense/level3/gemm/gemm_stage_schedule.hpp"

#include <algorithm>

#include "dense/level3/gemm/gemm_schedule.hpp"
#include "dense/level3/gemm/gemm_tuning.hpp"
#include "runtime/integers.hpp"

namespace waveblas {
namespace {

constexpr int lanes = 32;

/// A wavefront reads a pack's worth of each of eight lines. Those fall in different banks if they
/// are about an odd number of packs apart.
bool spreads_over_banks(int pitch) {
    return pitch < 3 * pack_bytes || (pitch + pack_bytes / 2) / pack_bytes % 2 == 1;
}

WindowLayout window_of(const waveblas_matrix& a, bool by_rows) {
    const int size = type_info(a.type).size;
    return {.line_stride = (by_rows ? a.row_stride : a.col_stride) * size,
            .element_bytes = size,
            .by_rows = by_rows};
}

WindowLayout as_it_lies(const waveblas_matrix& a) {
    return window_of(a, runs_along_terms(a));
}

/// About three quarters of `piece`: a multiple of `granule` that cuts `whole` evenly.
int shrunk(int piece, int64_t whole, int granule) {
    const int64_t pieces = ceil_div(whole, at_least(granule, piece * 3 / 4 / granule * granule));
    return at_most((piece - 1) / granule * granule, round_up(ceil_div(whole, pieces), granule));
}

/// Tries ever smaller blocks, all with split sums or all without.
class StagePlanner {
public:
    StagePlanner(const Device& device, const GemmCall& call, bool is_split)
        : tuning_(gemm_tuning.on(device)),
          processors_(device.processors),
          m_(call.d.rows),
          n_(call.d.cols),
          k_(call.a.cols),
          members_(call.d.batch.count),
          is_split_(is_split),
          shape_{at_most(longest, m_), at_most(longest, n_), at_most(most_terms, k_)},
          layout_(call, is_split) {}

    static constexpr int longest = 1024, most_terms = 2048;

    void improve(StageEstimate& best, int64_t most_splits) {
        for (const auto [bytes, threads] : stage_blocks) {
            if (bytes > tuning_.shared_bytes) continue;
            if (!shrink_to(bytes) || splits() > most_splits || tiles() * members_ > 1 << 30) return;
            const int fit = (bytes - StageLayout::gap_bytes) / layout_.member_bytes();
            const double member_copies = copy_cycles();
            for (const int square : {narrow_square, wide_square}) {
                if (square == wide_square && std::min(shape_.rows, shape_.cols) <= narrow_square)
                    continue;
                const StageShape shape =
                    shared_out(tiles() > 1 ? 1 : at_most(fit, members_), square, threads);
                const double estimate = cycles(shape, member_copies);
                if (estimate < best.cycles) best = {shape, estimate};
            }
        }
    }

private:
    [[nodiscard]] int64_t splits() const { return ceil_div(k_, shape_.terms); }
    [[nodiscard]] int64_t tiles() const {
        return ceil_div(m_, shape_.rows) * ceil_div(n_, shape_.cols) * splits();
    }

    /// Whole columns are kept longest, since they may then move as one. Returns false if not even
    /// a square fits.
    bool shrink_to(int bytes) {
        const auto shrink_side = [](int& side, int64_t whole) {
            side = shrunk(side, whole, side > wide_square ? wide_square : narrow_square);
        };
        auto& [rows, cols, terms, members, square, threads, sharers] = shape_;
        for (;;) {
            layout_.resize(shape_);
            if (layout_.bytes(1) <= bytes && (!is_split_ || terms < k_)) return true;
            const int side = std::max(rows, cols);
            if (side <= narrow_square && (!is_split_ || terms <= wide_square)) return false;
            if (is_split_ && terms > wide_square &&
                (terms == k_ || terms > 4 * side || side <= narrow_square)) {
                terms = shrunk(terms, k_, narrow_square);
            } else if (rows <= narrow_square ||
                       (cols > (rows > wide_square ? wide_square : narrow_square) &&
                        cols * (rows == m_ ? 3 : 1) >= rows)) {
                shrink_side(cols, n_);
            } else {
                shrink_side(rows, m_);
            }
        }
    }

    [[nodiscard]] int squares(int side) const {
        return ceil_div(shape_.rows, side) * ceil_div(shape_.cols, side);
    }

    /// A wavefront's set-up for a square costs about half of a member's product.
    [[nodiscard]] StageShape shared_out(int members, int square, int threads) const {
        members = std::min(members, threads);
        const int waves = threads / lanes, count = squares(square);
        const auto longest_share = [&](int sharers) {
            return ceil_div(count, sharers) * (2 * ceil_div(members, waves / sharers) + 1);
        };
        int sharers = 1;
        for (int more = 2; more <= waves; more *= 2) {
            if (longest_share(more) < longest_share(sharers)) sharers = more;
        }
        const int teams = waves / sharers;
        if (members > teams) members -= members % teams;
        return {shape_.rows, shape_.cols, shape_.terms, members, square, threads, sharers};
    }

    /// Of one member's product for a square.
    [[nodiscard]] double square_cycles(int side) const {
        const StageTuning& cost = tuning_.stage;
        const int size = layout_.a.element_bytes, across = side / narrow_square;
        const auto conflicts = [](const WindowLayout& factor) {
            return factor.pitch % pack_bytes == 0 ? 0 : spreads_over_banks(factor.pitch) ? 1 : 2;
        };
        const double step =
            size == 2 ? across * (conflicts(layout_.a) + conflicts(layout_.b)) * cost.gather
                      : across * across * (size == 4 ? cost.f32_step : cost.f64_step);
        return ceil_div(shape_.terms, size == 2 ? 16 : 4) * (cost.step + step) +
               cost.results * squares(narrow_square) / squares(side);
    }

    [[nodiscard]] double copy_cycles() const {
        double cycles = 0;
        for (const WindowLayout* each : {&layout_.a, &layout_.b, &layout_.c, &layout_.d}) {
            cycles += each->lines * each->line_bytes * tuning_.stage.byte;
            if ((each->pitch | each->line_bytes) % pack_bytes != 0)
                cycles += (each->is_flat ? 1 : each->lines) * tuning_.stage.ends;
        }
        return cycles;
    }

    /// A processor's instructions, and the wait for the busiest wavefront of each round of blocks.
    [[nodiscard]] double cycles(const StageShape& shape, double member_copies) const {
        const StageTuning& cost = tuning_.stage;
        const int size = layout_.a.element_bytes;
        const int waves = shape.threads / lanes, teams = waves / shape.sharers,
                  count = squares(shape.square);
        const int64_t blocks = ceil_div(ceil_div(tiles() * members_, shape.members), processors_);
        const int resident =
            std::clamp(tuning_.shared_bytes / (layout_.bytes(shape.members) + 1024), 1,
                       stage_resident(size, shape.square) * most_stage_threads / shape.threads);
        const double square = square_cycles(shape.square), copies = shape.members * member_copies;
        const double busy =
            waves * cost.wave_set_up + copies +
            count * (std::min(teams, shape.members) * cost.square_set_up + shape.members * square);
        const double chain = ceil_div(count, shape.sharers) *
                                 (cost.square_set_up + ceil_div(shape.members, teams) * square) +
                             cost.copy_stall * copies / waves;
        const auto memory_cycles = [&](int64_t member_bytes) {
            return static_cast<double>(member_bytes) * static_cast<double>(members_) /
                   (tuning_.memory_rate * processors_);
        };
        const double join =
            cost.join_latency + memory_cycles(2 * splits() * m_ * n_ * layout_.d.element_bytes);
        return static_cast<double>(blocks) * busy +
               static_cast<double>(ceil_div(blocks, resident)) *
                   (cost.latency + cost.stall * chain) +
               cost.exposed * memory_cycles((m_ * k_ + n_ * k_ + m_ * n_) * size) +
               (is_split_ ? join : 0);
    }

    const GemmTuning& tuning_;
    int processors_;
    int64_t m_, n_, k_, members_;
    bool is_split_;
    StageShape shape_;
    StageLayout layout_;
};

}  // namespace

void WindowLayout::resize(int rows, int cols) {
    if (element_bytes == 0) return;
    lines = by_rows ? rows : cols;
    line_bytes = (by_rows ? cols : rows) * element_bytes;
    // Short lines that end within packs would move mostly in small pieces.
    const bool is_ragged = line_bytes % pack_bytes != 0 && line_bytes < 7 * pack_bytes;
    is_flat = line_stride == line_bytes && (is_ragged || spreads_over_banks(line_bytes));
    pitch = line_bytes + static_cast<int>((line_stride - line_bytes) & (pack_bytes - 1));
    if (!is_flat && !spreads_over_banks(pitch)) pitch += pack_bytes;
    is_cached = is_flat || pitch % pack_bytes != 0;
    member_bytes = round_up(lines * pitch + pack_bytes - element_bytes, pack_bytes);
}

StageLayout::StageLayout(const GemmCall& call, bool is_split)
    : a(as_it_lies(call.a)),
      b(as_it_lies(waveblas_transposed(call.b))),
      c(is_split || call.beta.known_to_be(0) ? WindowLayout{}
                                             : window_of(call.c, /*by_rows=*/false)),
      d(window_of(is_split ? partial_sums(call.d, 1) : call.d, /*by_rows=*/false)),
      shared_rows_(is_shared(call.a) && !is_split ? call.d.rows : 0),
      shared_cols_(is_shared(call.b) && !is_split ? call.d.cols : 0) {}

void StageLayout::resize(const StageShape& shape) {
    a.resize(shape.rows, shape.terms);
    b.resize(shape.cols, shape.terms);
    c.resize(shape.rows, shape.cols);
    d.resize(shape.rows, shape.cols);
    a.is_cached |= shape.rows == shared_rows_;
    b.is_cached |= shape.cols == shared_cols_;
}

bool has_single_stage(const Device& device, int32_t type) {
    const int size = type_info(type).size;
    return size > 1 && !is_complex(type) && gemm_tuning.on(device).stage.thin_side(size) > 0;
}

bool suits_single_stage(const Device& device, const GemmCall& call) {
    const int size = type_info(call.a.type).size;
    return has_single_stage(device, call.a.type) && !has_runs(call) &&
           !has_any(call.d, triangle_flags) && (call.beta.known_to_be(0) || is_col_major(call.c)) &&
           std::min({call.d.rows, call.d.cols, call.a.cols}) <=
               gemm_tuning.on(device).stage.thin_side(size);
}

StageEstimate estimate_single_stage(const Device& device, const GemmCall& call,
                                    int64_t most_splits) {
    StageEstimate best;
    if (!suits_single_stage(device, call)) return best;
    const StageTuning& tuning = gemm_tuning.on(device).stage;
    const int64_t terms = call.a.cols;
    if (terms <= StagePlanner::most_terms) StagePlanner(device, call, false).improve(best, 1);
    if (terms > tuning.unsplit_terms) StagePlanner(device, call, true).improve(best, most_splits);
    best.cycles =
        tuning.launch_latency +
        best.cycles * (type_info(call.a.type).size == 2 ? tuning.narrow_scale : tuning.wide_scale);
    return best;
}

}  // namespace waveblas
