// gemv on large structured matrices, which reads each stored element once. A wavefront sums the
// rows and the columns of one tile, and a second kernel joins those partial sums in a fixed order.
#pragma once

#include "dense/level2/gemv/gemv_structured.hpp"
#include "device/teams.hpp"

namespace waveblas {

constexpr int gemv_tile_rows_log2 = 7;
constexpr int gemv_tile_rows = 1 << gemv_tile_rows_log2;
constexpr int gemv_tile_threads = 128;

/// Partial sums, as a matrix for each member: a row for each element of `y`, and a column for each
/// tile that its terms cross.
template <class T>
struct GemvPartialSums {
    T* data;
    int64_t rows;
    int64_t cols;

    [[nodiscard]] __device__ T& at(int64_t member, int64_t row, int64_t col) const {
        return platform::in_device_memory(data)[(member * cols + col) * rows + row];
    }
};

template <class T>
struct GemvTiles {
    StructuredProduct<T> product;
    int cols_log2;         ///< Of a tile.
    Divider tiles_across;  ///< The most that hold stored elements, in one row of tiles.
    Divider tiles_down;
    GemvPartialSums<T> across, down;

    /// The columns in which the row of tiles at `top` has stored elements.
    [[nodiscard]] __device__ IndexRange reach(int64_t top) const {
        return {product.stored.stored_cols(top).begin,
                product.stored.stored_cols(at_most(product.stored.rows(), top + gemv_tile_rows) - 1)
                    .end};
    }

    // The reduction that joins them.

    using Sum = T;
    static constexpr int in_flight = 4;

    [[nodiscard]] __device__ T sum(int64_t output, int64_t first, int step) const {
        T total{};
        if (!product.has_product()) return total;
        const auto [member, i] = product.outputs_per_member.divide(output);
        const auto tiles_in = [](IndexRange range, int side_log2) {
            return range.size() == 0
                       ? 0
                       : ((range.end - 1) >> side_log2) - (range.begin >> side_log2) + 1;
        };
        const int64_t terms_across =
            i < across.rows ? tiles_in(reach(i & -gemv_tile_rows), cols_log2) : 0;
        const int64_t terms =
            terms_across +
            (i < down.rows ? tiles_in(product.stored.stored_rows(i), gemv_tile_rows_log2) : 0);
#pragma unroll 1
        for (; first < terms; first += in_flight * step) {
            T partial[in_flight];
#pragma unroll
            for (int j = 0; j < in_flight; ++j) {
                const int64_t term = at_most(terms - 1, first + j * step);
                partial[j] = term < terms_across ? across.at(member, i, term)
                                                 : down.at(member, i, term - terms_across);
            }
#pragma unroll
            for (int j = 0; j < in_flight; ++j) {
                if (first + j * step < terms) total = total + partial[j];
            }
        }
        return total;
    }

    __device__ void finish(int64_t output, T sum) const {
        const auto [member, i] = product.outputs_per_member.divide(output);
        product.finish_with(member, i, sum);
    }
};

/// A lane owns a few rows of a tile, and keeps their sums as it crosses the columns.
template <class T, int Lanes>
class GemvTileWalk {
public:
    /// Columns whose loads are issued together.
    static constexpr int step = sizeof(T) <= 8 ? 4 : 2;
    static constexpr int inner_step = 32 / sizeof(T);

    __device__ GemvTileWalk(const GemvTiles<T>& tiles, int64_t member, int64_t top)
        : tiles_(tiles),
          member_(member),
          top_(top),
          a_(tiles.product.a.at(member, 0, 0)),
          x_(tiles.product.x.at(member, 0, 0)) {
#pragma unroll
        for (int r = 0; r < own_rows; ++r) {
            if (top + row(r) < tiles.product.stored.rows() && tiles.product.goes_down)
                factors_[r] = tiles.product.factor(x_, top + row(r));
        }
    }

    /// Up to `step` columns.
    __device__ void add(IndexRange cols) {
        const StructuredProduct<T>& product = tiles_.product;
        T elements[step][own_rows], factors[step];
        Rows rows[step];
#pragma unroll
        for (int c = 0; c < step; ++c) {
            const int64_t col = at_most(cols.end - 1, cols.begin + c);
            rows[c] = c < cols.size() ? stored_rows(col) : Rows{};
            const int64_t offset = product.stored.offset_of(top_, col);
            factors[c] = product.goes_across ? product.factor(x_, col) : T{};
#pragma unroll
            for (int r = 0; r < own_rows; ++r)
                elements[c][r] = rows[c].has(row(r)) ? a_[offset + row(r)] : T{};
            rows[c].begin = platform::opaque_integer(rows[c].begin);
        }
#pragma unroll
        for (int c = 0; c < step; ++c) {
            if (rows[c].count > 0) add_column(cols.begin + c, rows[c], elements[c], factors[c]);
        }
    }

    /// Whether the tile's part of these columns is all stored, and off the diagonal.
    [[nodiscard]] __device__ bool is_inner(IndexRange cols) const {
        return tiles_.product.stored.stores_all({top_, top_ + gemv_tile_rows}, cols) &&
               (cols.end <= top_ || cols.begin >= top_ + gemv_tile_rows);
    }

    /// The same as add(), in a fraction of the instructions, for `inner_step` such columns.
    __device__ void add_inner(int64_t left) {
        const StructuredProduct<T>& product = tiles_.product;
        const int lane = lane_index<Lanes>();
        T elements[inner_step][own_rows];
        const T* column = a_ + product.stored.offset_of(top_ + lane, left);
#pragma unroll
        for (int c = 0; c < inner_step; ++c) {
#pragma unroll
            for (int r = 0; r < own_rows; ++r) elements[c][r] = column[r * Lanes];
            column += product.stored.step_after(left + c);
        }
        if (product.goes_across) {
            const T mine = product.factor(x_, left + lane % inner_step);
#pragma unroll
            for (int c = 0; c < inner_step; ++c) {
                const T factor = wave_shuffle(mine, c);
#pragma unroll
                for (int r = 0; r < own_rows; ++r)
                    sums_[r] = multiply_add(elements[c][r], factor, sums_[r]);
            }
        }
        if (!product.goes_down) return;
        T sums[inner_step] = {};
#pragma unroll
        for (int c = 0; c < inner_step; ++c) {
#pragma unroll
            for (int r = 0; r < own_rows; ++r)
                sums[c] = multiply_add(product.down(elements[c][r]), factors_[r], sums[c]);
        }
        const T sum = team_sums<Lanes>(sums);
        if (lane < inner_step) store_column_sum(left + lane, sum);
    }

    __device__ void store_row_sums(int64_t slot) const {
#pragma unroll
        for (int r = 0; r < own_rows; ++r) {
            if (top_ + row(r) < tiles_.across.rows)
                tiles_.across.at(member_, top_ + row(r), slot) = sums_[r];
        }
    }

private:
    static constexpr int own_rows = gemv_tile_rows / Lanes;

    /// Counted from the top of the tile.
    struct Rows {
        int begin = 0;
        int count = 0;

        [[nodiscard]] __device__ bool has(int row) const {
            return static_cast<unsigned>(row - begin) < static_cast<unsigned>(count);
        }
    };

    __device__ static int row(int r) { return r * Lanes + lane_index<Lanes>(); }

    [[nodiscard]] __device__ Rows stored_rows(int64_t col) const {
        const auto [begin, end] = tiles_.product.stored.stored_rows(col);
        const auto clipped = [&](int64_t row) {
            return at_most(gemv_tile_rows, at_least(0, row - top_));
        };
        return {clipped(begin), at_least(0, clipped(end) - clipped(begin))};
    }

    /// What is not stored is no term: as a zero, it would turn an infinity in `x` into NaN.
    __device__ void add_column(int64_t col, Rows rows, const T (&elements)[own_rows], T factor) {
        const StructuredProduct<T>& product = tiles_.product;
        const bool is_mirrored = product.goes_across && product.goes_down;
        const int diagonal = is_mirrored ? at_most(gemv_tile_rows, at_least(-1, col - top_)) : -1;
        T sum{};
#pragma unroll
        for (int r = 0; r < own_rows; ++r) {
            if (!rows.has(row(r))) continue;
            sums_[r] =
                multiply_add(product.across(elements[r], row(r) == diagonal), factor, sums_[r]);
            if (row(r) != diagonal) sum = multiply_add(product.down(elements[r]), factors_[r], sum);
        }
        if (!product.goes_down) return;
        sum = wave_sum<Lanes>(sum);
        if (lane_index<Lanes>() == 0) store_column_sum(col, sum);
    }

    __device__ void store_column_sum(int64_t col, T sum) const {
        const int64_t first = tiles_.product.stored.stored_rows(col).begin >> gemv_tile_rows_log2;
        tiles_.down.at(member_, col, (top_ >> gemv_tile_rows_log2) - first) = sum;
    }

    const GemvTiles<T>& tiles_;
    int64_t member_;
    int64_t top_;
    const T* a_;
    const T* x_;
    T factors_[own_rows] = {};  ///< The elements of `x` for the lane's rows.
    T sums_[own_rows] = {};
};

template <class T, int Lanes>
__global__ __launch_bounds__(gemv_tile_threads) void gemv_tiles_kernel(GemvTiles<T> argument) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const auto& tiles = platform::argument_at<0>(argument);
    const auto [row_of_tiles, slot] = tiles.tiles_across.divide(wave_index<Lanes>());
    const auto [member, tile_row] = tiles.tiles_down.divide(row_of_tiles);
    if (member >= tiles.product.members || !tiles.product.has_product()) return;
    const int64_t top = tile_row * gemv_tile_rows;
    const IndexRange reach = tiles.reach(top);
    const int64_t left = ((reach.begin >> tiles.cols_log2) + slot) << tiles.cols_log2;
    IndexRange cols{at_least(left, reach.begin), at_most(reach.end, left + (1 << tiles.cols_log2))};
    if (cols.size() == 0) return;

    GemvTileWalk<T, Lanes> walk(tiles, member, top);
#pragma unroll 1
    while (cols.begin < cols.end) {
        if (cols.size() >= walk.inner_step &&
            walk.is_inner({cols.begin, cols.begin + walk.inner_step})) {
            walk.add_inner(cols.begin);
            cols.begin += walk.inner_step;
        } else {
            walk.add(cols);
            cols.begin += walk.step;
        }
    }
    walk.store_row_sums(slot);
}

}  // namespace waveblas
