// geam with a transposed input, on matrices that fill square tiles. Elements move in packs, which
// suits the narrow ones and the complex ones.
#pragma once

#include "dense/level3/geam/geam_operands.hpp"
#include "device/divider.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

/// Measured on an H100; AMD chips use the same, unmeasured.
template <class T, bool StagesB>
struct GeamTile {
    static constexpr int threads = 256;
    /// Columns of at least 256 bytes, if shared memory holds them.
    static constexpr int rows = sizeof(T) == 2 && !StagesB ? 128 : sizeof(T) <= 8 ? 64 : 32;
    static constexpr int cols = sizeof(T) == 2 ? 128 : sizeof(T) == 4 ? 64 : 32;

    static constexpr int resident_blocks = rows * cols * sizeof(T) > 16384 ? 3 : 4;

    static constexpr int max_halo = sector_bytes / sizeof(T);
    /// Lanes read down a column a pack apart. Rows of an odd number of words spread those over some
    /// of the banks, and a skew of two words after every 32 rows over the rest.
    static constexpr int pitch = cols + (sizeof(T) == 2 ? 2 : 1);
    static constexpr int skew = sizeof(T) == 2 ? 4 : 0;
    static constexpr int row_start(int row) { return row * pitch + (row >> 5) * skew; }
    static constexpr int staged_elements = row_start(max_halo + rows);
};

/// The part of one batch member that a block owns. Its row 0 is the top of its halo.
struct TilePlace {
    int64_t member;
    int64_t row;
    int64_t col;
    int halo;
    int first_row;  ///< Rows `[first_row, rows)` and columns `[0, cols)` lie inside the matrix.
    int rows;
    int cols;
};

template <class Form = GeneralForm>
struct TileGrid {
    using Int = typename Form::Int;

    template <class T, class Tile>
    static TileGrid covering(const waveblas_matrix& c) {
        // Short columns share their sectors with their neighbours, which the same block writes.
        const bool slides = !has_aligned_lines<T>(c, sector_bytes) && c.rows > 2 * Tile::rows;
        const int halo = slides ? Tile::max_halo : 0;
        const int64_t down = ceil_div(c.rows + halo, Tile::rows);
        const int64_t across = ceil_div(c.cols, Tile::cols);
        // Tiles that share sectors or pages should run soon after each other.
        const bool goes_across = c.rows > 4 * c.cols;
        return {typename Form::Extent(goes_across ? across : down),
                typename Form::MemberExtent(goes_across ? down : across),
                static_cast<Int>(down * across * c.batch.count), halo, goes_across};
    }

    typename Form::Extent near_tiles;
    typename Form::MemberExtent far_tiles;
    Int tiles;
    int halo;  ///< Rows above a tile that its columns may start in; 0 if none is misaligned.
    bool goes_across;  ///< Whether neighbouring blocks have neighbouring columns, and not rows.

    /// The block's, in matrices of this shape.
    template <class Tile>
    [[nodiscard]] __device__ TilePlace place(Int rows, Int cols) const {
        const auto [line_of_tiles, near] = near_tiles.divide(static_cast<Int>(block_index()));
        const auto [member, far] = far_tiles.divide(line_of_tiles);
        const Int row = (goes_across ? far : near) * Tile::rows - halo;
        const Int col = (goes_across ? near : far) * Tile::cols;
        return {.member = member,
                .row = row,
                .col = col,
                .halo = halo,
                .first_row = row < 0 ? halo : 0,
                .rows = at_most(halo + Tile::rows, rows - row),
                .cols = at_most(Tile::cols, cols - col)};
    }
};

/// Copies a tile of a row-major input to shared memory, a pack of one row at a time.
template <class Tile, bool OnEdge, class T>
__device__ void stage_tile(const DenseView<T>& input, const TilePlace& place, T* staged) {
    constexpr int packs_per_row = Tile::cols / pack_width<T>;
    constexpr int rows_per_pass = Tile::threads / packs_per_row;
    constexpr int passes = ceil_div(Tile::max_halo + Tile::rows, rows_per_pass);
    const int col = threadIdx.x % packs_per_row * pack_width<T>;
    const int first_row = threadIdx.x / packs_per_row;
    const T* const origin = input.at(place.member, place.row + first_row, place.col);
    const auto is_inside = [&](int pass) {
        const int row = first_row + pass * rows_per_pass;
        if (OnEdge) return row >= place.first_row && row < place.rows;
        return pass < Tile::rows / rows_per_pass || row < place.rows;
    };

    Pack<T> packs[passes] = {};
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
        if (!is_inside(pass)) continue;
        const T* const line = origin + pass * rows_per_pass * input.row_stride;
        packs[pass] = OnEdge ? load_clipped(line, col, place.cols) : load_pack(line + col);
    }
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
        if (!is_inside(pass)) continue;
        store_words(staged + Tile::row_start(first_row + pass * rows_per_pass) + col, packs[pass]);
    }
}

template <bool StagesB, bool OnEdge, class T>
__device__ void combine_tile(const GeamOperands<T>& operands, const TilePlace& place) {
    using Tile = GeamTile<T, StagesB>;
    constexpr int packs_per_col = Tile::rows / pack_width<T>;
    constexpr int cols_per_pass = Tile::threads / packs_per_col;
    constexpr int passes = Tile::cols / cols_per_pass;
    const GeamInput<T>& b = operands.b;
    const Combination<T> combine(operands);
    T* const staged_a = shared_memory<T>();
    T* const staged_b = staged_a + Tile::staged_elements;
    if (combine.reads_a()) stage_tile<Tile, OnEdge>(operands.a.view, place, staged_a);
    if (combine.reads_b() && StagesB) stage_tile<Tile, OnEdge>(b.view, place, staged_b);

    // Columns are addressed from their first row inside the matrix. A thread's columns are a whole
    // number of sectors apart, so they all slide alike.
    static_assert(cols_per_pass * sizeof(T) % sector_bytes == 0);
    const int64_t top = place.row + place.first_row;
    const int length = place.rows - place.first_row;
    const int first_col = threadIdx.x / packs_per_col;
    T* const out = operands.c.at(place.member, top, place.col + first_col);
    const int slide = place.halo > 0 ? elements_past_boundary(out, sector_bytes) : 0;
    const int staged_row = place.halo - slide + threadIdx.x % packs_per_col * pack_width<T>;
    const int row = staged_row - place.first_row;
    const auto is_inside = [&](int pass) {
        return !OnEdge || first_col + pass * cols_per_pass < place.cols;
    };

    Pack<T> b_packs[passes] = {};
    if (combine.reads_b() && !StagesB) {
        const T* const origin = b.view.at(place.member, top, place.col + first_col);
#pragma unroll
        for (int pass = 0; pass < passes; ++pass) {
            if (!is_inside(pass)) continue;
            const T* const line = origin + pass * cols_per_pass * b.view.col_stride;
            b_packs[pass] = OnEdge ? load_clipped(line, row, length) : load_pack(line + row);
        }
    }
    __syncthreads();

#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
        if (!is_inside(pass)) continue;
        const auto unstage = [&](const T* staged) {
            const T* const column = staged + first_col + pass * cols_per_pass;
            return make_pack<pack_width<T>>(
                [&](int i) { return column[Tile::row_start(staged_row + i)]; });
        };
        if (StagesB) b_packs[pass] = unstage(staged_b);
        const Pack<T> result = combine(unstage(staged_a), b_packs[pass]);
        T* const line = out + pass * cols_per_pass * operands.c.col_stride;
        OnEdge ? store_clipped(line, row, length, result) : store_pack(line + row, result);
    }
}

/// `c = alpha * a + beta * b`, with `a` row-major and `b` row-major if `StagesB`.
///
/// A block owns a tile, and a thread a pack in each of several columns. When the columns of `c`
/// are misaligned, each column of the tile slides up to the sector boundary above it, so that no
/// two blocks write to one sector; the block stages a few more rows to allow for that.
template <class T, bool StagesB, class Tile = GeamTile<T, StagesB>>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Tile::threads, Tile::resident_blocks) void geam_tile_kernel(
    GeamOperands<T> operands, TileGrid<> grid) {
    await_previous_kernel();
    if (block_index() >= grid.tiles) return;
    const TilePlace place = grid.place<Tile>(operands.rows, operands.cols);
    if (place.row < 0 || place.rows < grid.halo + Tile::rows || place.cols < Tile::cols) {
        combine_tile<StagesB, true>(operands, place);
    } else {
        combine_tile<StagesB, false>(operands, place);
    }
}

}  // namespace waveblas
