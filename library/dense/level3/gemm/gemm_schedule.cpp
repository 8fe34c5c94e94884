#include "dense/level3/gemm/gemm_schedule.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "dense/level3/gemm/gemm_tuning.hpp"
#include "runtime/integers.hpp"

namespace waveblas {
namespace {

constexpr int vector_bytes = 16;
/// Whole panels and slabs of every type.
constexpr int64_t split_granule = 128;

/// Whether Hopper's copy engine can read a factor, as rows by terms, in a layout that wgmma takes.
bool has_slabs(const waveblas_matrix& a) {
    const int size = type_info(a.type).size;
    if (is_indirect(a) || (size != 2 && !runs_along_terms(a))) return false;
    const uint64_t line_stride = runs_along_terms(a) ? a.row_stride : a.col_stride;
    const uint64_t strides = (line_stride | (is_shared(a) ? 0 : a.batch.stride)) * size;
    return (reinterpret_cast<uintptr_t>(a.data) | strides) % vector_bytes == 0 &&
           strides >> 40 == 0;
}

double operand_bytes(const waveblas_matrix& a) {
    return static_cast<double>(a.rows * a.cols) * type_info(a.type).size *
           static_cast<double>(is_shared(a) ? 1 : a.batch.count);
}

class Scheduler {
public:
    Scheduler(const Device& device, const GemmCall& call, GemmMeans means)
        : tuning_(gemm_tuning.on(device)),
          processors_(device.processors),
          call_(call),
          means_(means),
          b_(waveblas_transposed(call.b)),
          m_(call.d.rows),
          n_(call.d.cols),
          k_(call.a.cols),
          members_(call.d.batch.count),
          size_(type_info(call.a.type).size) {}

    [[nodiscard]] GemmSchedule choose() const {
        if (m_ <= small_side && n_ <= small_side) {
            if (const auto schedule = inner()) return *schedule;
            if (std::max(m_, n_) * k_ <= small_threads) return {GemmKernel::small};
        }
        if (const auto schedule = tall()) return *schedule;
        using enum GemmKernel;
        Estimate best;
        for (const GemmKernel kernel : {small_tiles, narrow_tiles, medium_tiles, large_tiles,
                                        short_warpgroups, tall_warpgroups})
            consider(kernel, best);
        return best.schedule;
    }

private:
    struct Estimate {
        GemmSchedule schedule{};
        double cycles = std::numeric_limits<double>::infinity();
    };

    /// Scratch memory stays within the size of the operands.
    [[nodiscard]] int64_t most_splits(double repacked_bytes = 0) const {
        if (!means_.scratch) return 1;
        const double room =
            operand_bytes(call_.a) + operand_bytes(b_) + operand_bytes(call_.d) - repacked_bytes;
        const auto split_bytes = static_cast<double>(stored_bytes(partial_sums(call_.d, 1)));
        return static_cast<int64_t>(std::clamp(room / split_bytes, 1.0, 1e6));
    }

    [[nodiscard]] std::optional<GemmSchedule> inner() const {
        // Across the terms, lanes read far apart unless the rows are few.
        const auto suits = [](const waveblas_matrix& a) {
            return runs_along_terms(a) || a.rows <= 2 * patch_side;
        };
        constexpr int least_team = patch_side * patch_side;
        if (!suits(call_.a) || !suits(b_) || k_ < least_team * tuning_.inner_terms)
            return std::nullopt;
        const int64_t patches = ceil_div(m_, patch_side) * ceil_div(n_, patch_side);
        const auto team = static_cast<int>(std::bit_floor<uint64_t>(
            std::min<int64_t>(inner_threads / patches, k_ / tuning_.inner_terms)));
        const int64_t blocks =
            inner_resident(size_) * inner_threads / (team * patches) * processors_;
        const int64_t splits =
            std::min({blocks / members_, k_ / (team * tuning_.inner_terms), most_splits()});
        return GemmSchedule{
            .kernel = GemmKernel::inner, .splits = std::max<int64_t>(1, splits), .team = team};
    }

    [[nodiscard]] std::optional<GemmSchedule> tall() const {
        const int side = tuning_.tall_side;
        if (runs_along_terms(call_.a) || n_ > side || k_ > side) return std::nullopt;
        const auto team = static_cast<int>(
            std::bit_floor<uint64_t>(std::min(tall_threads / ceil_div(n_, patch_side),
                                              tuning_.tall_block_bytes / (k_ * vector_bytes))));
        if (m_ * size_ < team * vector_bytes) return std::nullopt;
        return GemmSchedule{.kernel = GemmKernel::tall, .team = team};
    }

    [[nodiscard]] double rate(bool warpgroups) const {
        if (warpgroups) return tuning_.warpgroup_f16_rate * 2 / size_;
        if (size_ <= 2) return tuning_.f16_rate * 2 / size_;
        const double real = is_double_precision(call_.a.type) ? tuning_.f64_rate : tuning_.f32_rate;
        return is_complex(call_.a.type) ? real / 4 : real;
    }

    /// For a pass of its own over this much memory, which reads and writes it.
    [[nodiscard]] double pass_cycles(double bytes) const {
        return tuning_.launch_latency + 2 * bytes / (tuning_.memory_rate * processors_);
    }

    /// The cycles of the processor that gets most of the tiles.
    [[nodiscard]] double tile_cycles(TileShape shape, bool warpgroups, int64_t tiles,
                                     int64_t terms) const {
        const auto count = static_cast<double>(ceil_div(tiles, processors_));
        const double bytes = static_cast<double>(terms) * size_;
        const double panels = std::ceil(bytes / 128);
        const double arithmetic = panels * 128 / size_ * shape.rows * shape.cols / rate(warpgroups);
        const double loads = bytes * (shape.rows + shape.cols) / tuning_.cache_rate;
        const double busy = std::max(arithmetic, loads);
        // A lone block has nothing to do while it waits, unless it has more than one buffer.
        const double waits = shape.resident > 1 ? panels * tuning_.panel_latency : 0;
        const double stores =
            shape.rows * shape.cols * type_info(call_.d.type).size / tuning_.cache_rate;
        const double rounds = std::ceil(count / shape.resident);
        return std::max(count * (busy + stores),
                        rounds * (busy + stores + waits + tuning_.tile_latency));
    }

    void consider(GemmKernel kernel, Estimate& best) const {
        const TileShape shape = tile_shape(kernel, size_, is_complex(call_.a.type));
        const bool warpgroups = kernel >= GemmKernel::short_warpgroups;
        if (shape.threads == 0) return;
        GemmSchedule schedule{.kernel = kernel, .buffers = tuning_.buffers};
        const int64_t down = ceil_div(m_, shape.rows), across = ceil_div(n_, shape.cols);
        schedule.band_tiles =
            static_cast<int>(ceil_div(down, ceil_div(down * shape.rows, tuning_.band_rows)));
        double repacked_bytes = 0;
        if (warpgroups) {
            // The copy engine counts in 32 bits, and a tile may reach a little past the end.
            if (!means_.warpgroups || std::max({m_, n_, k_, members_}) > 1 << 30) return;
            schedule.repacks_a = !has_slabs(call_.a);
            schedule.repacks_b = !has_slabs(b_);
            const auto rounds = [&](int64_t columns) {
                return ceil_div(members_ * down * columns, processors_);
            };
            schedule.cluster =
                across % 2 == 0 || (across > 16 && rounds(across + 1) == rounds(across)) ? 2 : 1;
            if (schedule.repacks_a)
                repacked_bytes += static_cast<double>(stored_bytes(repacked(call_.a)));
            if (schedule.repacks_b)
                repacked_bytes += static_cast<double>(stored_bytes(repacked(b_)));
            const double room = operand_bytes(call_.a) + operand_bytes(b_) + operand_bytes(call_.d);
            if (repacked_bytes > (means_.scratch ? room : 0)) return;
        }
        const double repacking = repacked_bytes > 0 ? pass_cycles(repacked_bytes) : 0;
        int64_t tiles = members_ * down * round_up(across, schedule.cluster);
        if (tiles > 1 << 30) return;
        if (has_any(call_.d, triangle_flags))
            tiles = tiles / 2 + members_ * std::min(down, across) / 2 + 1;

        const auto split_bytes = static_cast<double>(stored_bytes(partial_sums(call_.d, 1)));
        const int64_t places = int64_t{processors_} * shape.resident,
                      most = most_splits(repacked_bytes);
        // Unsplit, and then as many splits as fill the processors, or all their places a few times.
        for (const int64_t blocks : {tiles, int64_t{processors_}, places, 2 * places, 3 * places}) {
            const int64_t splits = std::clamp<int64_t>(blocks / tiles, 1, most);
            schedule.split_terms = splits > 1 ? round_up(ceil_div(k_, splits), split_granule) : k_;
            schedule.splits = ceil_div(k_, schedule.split_terms);
            const double joining =
                schedule.splits > 1
                    ? pass_cycles(split_bytes * static_cast<double>(schedule.splits))
                    : 0;
            const double cycles =
                repacking + joining +
                tile_cycles(shape, warpgroups, tiles * schedule.splits, schedule.split_terms);
            if (cycles < best.cycles) best = {schedule, cycles};
        }
    }

    const GemmTuning& tuning_;
    int processors_;
    const GemmCall& call_;
    GemmMeans means_;
    waveblas_matrix b_;  ///< As rows by terms.
    int64_t m_, n_, k_, members_;
    int size_;
};

}  // namespace

GemmSchedule schedule_gemm(const Device& device, const GemmCall& call, GemmMeans means) {
    return Scheduler(device, call, means).choose();
}

waveblas_matrix repacked(const waveblas_matrix& a) {
    const int64_t ld = round_up(a.cols, vector_bytes / type_info(a.type).size);
    return waveblas_batched(
        waveblas_row_major(static_cast<waveblas_type>(a.type), nullptr, a.rows, a.cols, ld),
        waveblas_strided(is_shared(a) ? 1 : a.batch.count, a.rows * ld));
}

waveblas_matrix partial_sums(const waveblas_matrix& d, int64_t splits) {
    waveblas_matrix sums =
        waveblas_col_major(type_info(d.type).compute, nullptr, d.rows, d.cols, d.rows);
    sums.flags = d.flags;
    return waveblas_batched(sums, waveblas_strided(d.batch.count * splits, d.rows * d.cols));
}

}  // namespace waveblas
