// gemmi for a `c` whose column is one lane's work. Threads own entries instead: they
// leave a *round* of products in shared memory, and then each adds up those of one line.
#pragma once

#include "sparse/products/gemmi/gemmi_staged.hpp"

namespace waveblas {

template <class Operands>
class ThinBlock {
    using Sums = typename Operands::Sums;
    static constexpr int threads = gemmi_small_threads;
    static constexpr int per_thread = sizeof(Sums) == 4 ? 8 : sizeof(Sums) <= 16 ? 4 : 2;
    static constexpr int round_size = threads * per_thread;
    /// Long lines are added in two steps, so that no thread is left with a whole round. The first
    /// finds the total of each *run* of this many products.
    static constexpr int run_size = 32;

public:
    using Tile = GemmiTile<Operands, GroupLane<Operands>>;
    static constexpr GemmiFootprint footprint = Tile::footprint(per_thread * sizeof(Sums));
    static constexpr auto plan = plan_thin_gemmi;
    static constexpr int max_threads = threads;
    static constexpr int resident_blocks = sizeof(Sums) <= 8 ? 6 : 4;

    __device__ explicit ThinBlock(const Tile& tile)
        : tile_(tile),
          products_(reinterpret_cast<Sums*>(tile.staging)),
          run_totals_(tile.segments + tile.grid.tile_lines) {}

    __device__ static bool try_even_lines(const Tile& tile, const TilePlace& place) {
        return StagedTile(tile.operands, tile.grid, place).try_run();
    }

    __device__ void sum_segments() const {
        const int line = thread_index();
        const int length = tile_.split.length;
        const bool has_line = line < tile_.split.lines;
        const int start = has_line ? tile_.starts[line] : 0;
        const int stop = has_line ? at_most(length, tile_.starts[line + 1]) : 0;
        if (has_line) tile_.plans[line] = tile_.plan(line, INT32_MAX);

        Sums sums{};
        for (int first = 0; first < length; first += round_size) {
            if (first > 0) __syncthreads();
            multiply(tile_.split.origin + first, length - first);
            sums = add_up(sums, at_least(0, start - first), at_most(round_size, stop - first));
        }
        if (has_line) tile_.segments[line] = sums;
    }

private:
    /// Fills the buffer from the entry `origin` on, with zeros after `count` products.
    __device__ void multiply(int64_t origin, int count) const {
        const Operands& operands = tile_.operands;
        const IndexArray positions = operands.b.positions.from(origin + thread_index());
        const auto* const values =
            platform::in_device_memory(operands.b.values) + origin + thread_index();
        const auto is_inside = [&](int i) { return i * threads < count - thread_index(); };

        typename Operands::Column columns[per_thread] = {};
        typename Operands::Value factors[per_thread] = {};
        typename Operands::Rows loaded[per_thread] = {};
#pragma unroll
        for (int i = 0; i < per_thread; ++i) {
            if (!is_inside(i)) continue;
            columns[i] = positions.template stored<typename Operands::Column>(i * threads);
            factors[i] = values[i * threads];
        }
#pragma unroll
        for (int i = 0; i < per_thread; ++i) {
            if (is_inside(i))
                loaded[i] = operands.load(operands.a_rows(0), columns[i] - positions.base());
        }
#pragma unroll
        for (int i = 0; i < per_thread; ++i) {
            product(i * threads + thread_index()) = Operands::accumulate(
                {}, loaded[i], conjugate_if(operands.conjugate_values, widen(factors[i])));
        }
    }

    /// Each run is shuffled in its own way, so that lines of no one length all meet in a bank.
    [[nodiscard]] __device__ Sums& product(unsigned entry) const {
        return products_[entry ^ (entry / run_size * 13 % run_size)];
    }

    [[nodiscard]] __device__ Sums add_products(Sums sums, int begin, int end) const {
#pragma unroll 4
        for (int entry = begin; entry < end; ++entry) sums = sums + product(entry);
        return sums;
    }

    /// Adds the products `[begin, end)`, once they have all been written.
    [[nodiscard]] __device__ Sums add_up(Sums sums, int begin, int end) const {
        const bool is_long = end - begin > 2 * run_size;
        if (__syncthreads_or(is_long ? 1 : 0) != 0) {
            if (const int mine = thread_index(); mine < round_size / run_size) {
                run_totals_[mine] = add_products({}, mine * run_size, (mine + 1) * run_size);
            }
            __syncthreads();
            if (is_long) {
                sums = add_products(sums, begin, round_up(begin, run_size));
#pragma unroll 4
                for (int i = ceil_div(begin, run_size); i < end / run_size; ++i)
                    sums = sums + run_totals_[i];
                begin = end / run_size * run_size;
            }
        }
        return add_products(sums, begin, end);
    }

    const Tile& tile_;
    Sums* products_;
    Sums* run_totals_;  ///< In the slots that no line needs.
};

}  // namespace waveblas
