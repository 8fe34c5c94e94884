// geam with a transposed input, in tiles whose elements move one by one. That needs no special case
// for edges or alignment, and a thread spreads its set-up over many elements.
#pragma once

#include "dense/level3/geam/geam_tiles.hpp"

namespace waveblas {

/// Measured on an H100 and an H200; AMD chips use the same.
template <class T>
struct ElementTile {
    static constexpr int rows = 64;
    static constexpr int cols = 256 / sizeof(T);
    static constexpr int lanes = 32;  ///< Threads along a line,
    static constexpr int lines = 8;   ///< and across the lines.
    static constexpr int threads = lanes * lines;
    static constexpr int max_halo = sector_bytes / sizeof(T);
    static constexpr int pitch = cols + 1;
    static constexpr int staged_elements = (rows + lines) * pitch;
};

/// A thread's elements of a tile: `Across` of them in each of `Down` lines.
template <class Tile, int Down, int Across>
struct TileElements {
    static constexpr int count = Down * Across;

    /// The thread's first line and position count from the matrix's edge, and may lie outside it.
    int line, lines;
    int position, length;

    /// Calls `body(i, element)` for those that lie inside.
    template <class T, class Body>
    __device__ void for_each(T* corner, int64_t line_stride, Body body) const {
        T* address = corner + (line * line_stride + position);
#pragma unroll
        for (int down = 0; down < Down; ++down, address += Tile::lines * line_stride) {
            address = platform::opaque_pointer(address);
#pragma unroll
            for (int across = 0; across < Across; ++across) {
                if (is_within(line + down * Tile::lines, lines) &&
                    is_within(position + across * Tile::lanes, length))
                    body(down * Across + across, address[across * Tile::lanes]);
            }
        }
    }

    template <class T>
    __device__ Pack<T, count> load(const T* corner, int64_t line_stride) const {
        Pack<T, count> pack{};
        for_each(corner, line_stride, [&](int i, const T& element) { pack.set(i, element); });
        return pack;
    }

private:
    __device__ static bool is_within(unsigned index, unsigned extent) { return index < extent; }
};

/// `c = alpha * a + beta * b`, where the first `Transposed` inputs are row-major. Two such are
/// added before they are staged. Tiles slide as in geam_tile_kernel.
template <class T, int Transposed, class Form, class Tile = ElementTile<T>>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Tile::threads,
                                  4) void geam_element_kernel(GeamOperands<T, Form> operands,
                                                              TileGrid<Form> grid) {
    constexpr int row_parts = ceil_div(Tile::cols, Tile::lanes),
                  col_parts = Tile::rows / Tile::lanes;
    using InRows = TileElements<Tile, Tile::rows / Tile::lines + 1, row_parts>;
    using InCols = TileElements<Tile, Tile::cols / Tile::lines, col_parts>;
    await_previous_kernel();
    if (block_index() >= grid.tiles) return;
    const TilePlace place = grid.template place<Tile>(operands.rows, operands.cols);
    const Combination<T> combine(operands);
    const int line = threadIdx.x / Tile::lanes, lane = threadIdx.x % Tile::lanes;
    const int rows = place.rows - place.first_row;
    const auto corner = [&](const auto& view) {
        return view.at(place.member, place.row + place.first_row, place.col);
    };

    // A thread's columns are a whole number of sectors apart, so they all slide alike.
    static_assert(Tile::lines >= Tile::max_halo);
    T* const out = corner(operands.c);
    const int slide =
        elements_past_boundary(out + int64_t{line} * operands.c.col_stride, sector_bytes);
    const int staged_row = place.halo > 0 ? place.halo - slide + lane : lane;
    const InCols mine{line, place.cols, staged_row - place.first_row, rows};
    const auto load_cols = [&](const auto& view, bool is_read) {
        return is_read ? mine.load(corner(view), view.col_stride) : Pack<T, InCols::count>{};
    };

    const auto load_rows = [&](const auto& view, bool is_read) {
        const InRows across{line - place.first_row, rows, lane, place.cols};
        return is_read ? across.load(corner(view), view.row_stride) : Pack<T, InRows::count>{};
    };
    auto loaded = load_rows(operands.a.view, combine.reads_a());
    if (Transposed == 2) loaded = combine(loaded, load_rows(operands.b.view, combine.reads_b()));
    const auto b = load_cols(operands.b.view, Transposed == 1 && combine.reads_b());

    const auto staged = [](int row, int col) -> T& {
        return shared_memory<T>()[row * Tile::pitch + col];
    };
#pragma unroll
    for (int i = 0; i < InRows::count; ++i)
        staged(line + i / row_parts * Tile::lines, lane + i % row_parts * Tile::lanes) = loaded[i];
    __syncthreads();
    auto results = make_pack<InCols::count>([&](int i) {
        return staged(staged_row + i % col_parts * Tile::lanes, line + i / col_parts * Tile::lines);
    });
    if (Transposed == 1) results = combine(results, b);
    mine.for_each(out, operands.c.col_stride, [&](int i, T& element) { element = results[i]; });
}

}  // namespace waveblas
