// geam with a transposed input, on matrices that fill square tiles.
#pragma once

#include "dense/geam/geam_operands.hpp"
#include "device/divider.hpp"
#include "device/launch.hpp"

namespace waveblas {

/// Measured on an H100; AMD chips use the same, unmeasured.
template <class T>
struct GeamTile {
    static constexpr int threads = 256;
    static constexpr int rows = sizeof(T) == 2 ? 128 : sizeof(T) == 4 ? 64 : 32;
    static constexpr int cols = sizeof(T) <= 8 ? 64 : 32;

    /// A store that covers part of a sector costs the memory system a read of the rest.
    static constexpr int sector_bytes = 32;
    static constexpr int max_halo = sector_bytes / sizeof(T);
    /// An odd number of words, so that walking down a column meets every bank.
    static constexpr int pitch = cols + (sizeof(T) == 2 ? 2 : 1);
    static constexpr int staged_elements = (max_halo + rows) * pitch;
};

struct TileGrid {
    Divider row_tiles;
    Divider col_tiles;
    int64_t tiles;
    int halo;  ///< Rows above a tile that its columns may start in; 0 if none is misaligned.
};

/// The part of one batch member that a block owns. Its row 0 is the top of its halo.
struct TilePlace {
    int64_t member;
    int64_t row;
    int64_t col;
    int first_row;  ///< Rows `[first_row, rows)` and columns `[0, cols)` lie inside the matrix.
    int rows;
    int cols;
};

/// Copies a tile of a row-major input to shared memory, a pack of one row at a time.
template <class T>
__device__ void stage_tile(const DenseView<T>& input, const TilePlace& place, T* staged) {
    using Tile = GeamTile<T>;
    constexpr int packs_per_row = Tile::cols / pack_width<T>;
    constexpr int rows_per_pass = Tile::threads / packs_per_row;
    constexpr int passes = ceil_div(Tile::max_halo + Tile::rows, rows_per_pass);
    const int col = thread_index() % packs_per_row * pack_width<T>;
    const int first_row = thread_index() / packs_per_row;
    const T* origin = input.at(place.member, place.row + first_row, place.col);

    Pack<T> packs[passes] = {};
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
        const int row = first_row + pass * rows_per_pass;
        if (row < place.first_row || row >= place.rows) continue;
        packs[pass] =
            load_clipped(origin + pass * rows_per_pass * input.row_stride, col, place.cols);
    }
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
        const int row = first_row + pass * rows_per_pass;
        if (row < place.first_row || row >= place.rows) continue;
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i)
            staged[row * Tile::pitch + col + i] = packs[pass][i];
    }
}

/// `c = alpha * a + beta * b`, with `a` row-major and `b` either way.
///
/// A block owns a tile, and a thread a pack in each of several columns. When the columns of `c`
/// are misaligned, each column of the tile slides up to the sector boundary above it, so that no
/// two blocks write to one sector; the block stages a few more rows to allow for that.
template <class T>
__global__ __launch_bounds__(GeamTile<T>::threads) void geam_tile_kernel(GeamOperands<T> operands,
                                                                         TileGrid grid) {
    using Tile = GeamTile<T>;
    constexpr int packs_per_col = Tile::rows / pack_width<T>;
    constexpr int cols_per_pass = Tile::threads / packs_per_col;
    constexpr int passes = Tile::cols / cols_per_pass;
    const auto& [a, b, c, rows, cols] = operands;
    const Combination<T> combine(operands);
    T* const staged_a = shared_memory<T>();
    T* const staged_b = staged_a + Tile::staged_elements;

    if (block_index() >= grid.tiles) return;
    const auto [column_of_tiles, tile_row] = grid.row_tiles.divide(block_index());
    const auto [member, tile_col] = grid.col_tiles.divide(column_of_tiles);
    TilePlace place{member, tile_row * Tile::rows - grid.halo, tile_col * Tile::cols, 0, 0, 0};
    place.first_row = tile_row == 0 ? grid.halo : 0;
    place.rows = at_most(grid.halo + Tile::rows, rows - place.row);
    place.cols = at_most(Tile::cols, cols - place.col);

    if (combine.reads_a()) stage_tile(a.view, place, staged_a);
    if (combine.reads_b() && b.crossed) stage_tile(b.view, place, staged_b);

    // Columns are addressed from their first row inside the matrix.
    const int64_t top = place.row + place.first_row;
    const int length = place.rows - place.first_row;
    const int first_col = thread_index() / packs_per_col;
    T* const out = c.at(member, top, place.col + first_col);
    int pack_rows[passes];
    Pack<T> b_packs[passes] = {};
#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
        const int col = pass * cols_per_pass;
        const int slide = grid.halo > 0
                              ? elements_past_boundary(out + col * c.col_stride, Tile::sector_bytes)
                              : 0;
        pack_rows[pass] = grid.halo - slide + thread_index() % packs_per_col * pack_width<T>;
        if (combine.reads_b() && !b.crossed && first_col + col < place.cols) {
            b_packs[pass] = load_clipped(b.view.at(member, top, place.col + first_col + col),
                                         pack_rows[pass] - place.first_row, length);
        }
    }
    __syncthreads();

#pragma unroll
    for (int pass = 0; pass < passes; ++pass) {
        const int col = first_col + pass * cols_per_pass;
        if (col >= place.cols) break;
        Pack<T> a_pack;
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) {
            const int at = (pack_rows[pass] + i) * Tile::pitch + col;
            a_pack[i] = staged_a[at];
            if (b.crossed) b_packs[pass][i] = staged_b[at];
        }
        store_clipped(out + pass * cols_per_pass * c.col_stride, pack_rows[pass] - place.first_row,
                      length, combine(a_pack, b_packs[pass]));
    }
}

}  // namespace waveblas
