#include <algorithm>
#include <utility>

#include "dense/geam/geam_strips.hpp"
#include "dense/geam/geam_tiles.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

/// `c = alpha * a + beta * b`, straight from memory. A thread owns one slot.
template <class T>
__global__ __launch_bounds__(elementwise_threads) void geam_stream_kernel(GeamOperands<T> operands,
                                                                          Sweep<T> sweep) {
    if (!sweep.has_slot()) return;
    const Combination<T> combine(operands);
    const Slot<T> slot = sweep.slot(operands.c);
    const Pack<T> a = combine.reads_a() ? slot.load(operands.a.view) : Pack<T>{};
    const Pack<T> b = combine.reads_b() ? slot.load(operands.b.view) : Pack<T>{};
    slot.store(combine(a, b));
}

template <class T>
void launch_stream(const Context& context, GeamCall call) {
    // A hidden input's layout must not stop the others from being merged into one vector.
    if (call.alpha.known_to_be(0)) call.a = call.c;
    if (call.beta.known_to_be(0)) call.b = call.c;
    lengthen_columns({&call.c, &call.a, &call.b});
    const Sweep<T> sweep(call.c);
    launch(context, geam_stream_kernel<T>, sweep.grid(), GeamOperands<T>(call), sweep);
}

template <class T>
size_t staging_bytes(const GeamOperands<T>& operands, int staged_elements) {
    return (operands.b.crossed ? 2 : 1) * sizeof(T) * staged_elements;
}

template <class T>
void launch_tiles(const Context& context, const GeamCall& call) {
    using Tile = GeamTile<T>;
    const waveblas_matrix& c = call.c;
    const uintptr_t start =
        c.batch.kind == WAVEBLAS_BATCH_POINTERS ? 0 : reinterpret_cast<uintptr_t>(c.data);
    const uintptr_t steps = (c.col_stride | c.batch.stride | c.batch.offset) * sizeof(T);
    // Short columns share their sectors with their neighbours, which the same block writes.
    const bool slides = (start | steps) % Tile::sector_bytes != 0 && c.rows > 2 * Tile::rows;
    const int halo = slides ? Tile::max_halo : 0;

    const int64_t row_tiles = ceil_div(c.rows + halo, Tile::rows);
    const int64_t col_tiles = ceil_div(c.cols, Tile::cols);
    const TileGrid grid{Divider(row_tiles), Divider(col_tiles),
                        row_tiles * col_tiles * c.batch.count, halo};
    const GeamOperands<T> operands(call);
    launch(context, geam_tile_kernel<T>,
           {grid.tiles, Tile::threads, staging_bytes(operands, Tile::staged_elements)}, operands,
           grid);
}

template <class T>
void launch_strips(const Context& context, const GeamCall& call) {
    using Strip = GeamStrip<T>;
    constexpr int64_t widest = Strip::capacity / 16;
    const waveblas_matrix& c = call.c;
    const bool tall = c.rows > c.cols;
    const auto [thin_side, long_side] = std::minmax(c.rows, c.cols);
    const auto width = static_cast<int>(ceil_div(thin_side, ceil_div(thin_side, widest)));
    const int length = at_most(Strip::capacity / width / 16 * 16, long_side);
    const int pitch = width | 1;  // Odd, so that walking along the strip meets every bank.

    const int rows = tall ? length : width;
    const int cols = tall ? width : length;
    const int64_t row_strips = ceil_div(c.rows, rows);
    const int64_t col_strips = ceil_div(c.cols, cols);
    const StripGrid grid{.rows = TileDivider(rows),
                         .cols = TileDivider(cols),
                         .row_pitch = tall ? pitch : 1,
                         .col_pitch = tall ? 1 : pitch,
                         .staged_elements = length * pitch,
                         .row_strips = Divider(row_strips),
                         .col_strips = Divider(col_strips),
                         .strips = row_strips * col_strips * c.batch.count};
    const GeamOperands<T> operands(call);
    launch(context, geam_strip_kernel<T>,
           {grid.strips, Strip::threads, staging_bytes(operands, grid.staged_elements)}, operands,
           grid);
}

template <class T>
bool fills_tiles(const waveblas_matrix& c) {
    const auto filled = [](int64_t extent, int tile) {
        return static_cast<double>(extent) / static_cast<double>(round_up(extent, tile));
    };
    return filled(c.rows, GeamTile<T>::rows) * filled(c.cols, GeamTile<T>::cols) >= 0.6;
}

template <class T>
void launch_geam(Context& context, const GeamCall& given) {
    // The staging kernels expect a crossed input to come first.
    GeamCall call = given;
    if (!is_crossed(call.alpha, call.a) && is_crossed(call.beta, call.b)) {
        std::swap(call.alpha, call.beta);
        std::swap(call.a, call.b);
    }
    // A matrix this small is read whole by neighbouring threads, so the cache does the transposing.
    constexpr int64_t cached_elements = 256;
    const waveblas_matrix& c = call.c;
    if (!is_crossed(call.alpha, call.a) || c.rows == 1 || c.cols == 1 ||
        c.rows * c.cols <= cached_elements) {
        launch_stream<T>(context, call);
    } else if (fills_tiles<T>(c)) {
        launch_tiles<T>(context, call);
    } else {
        launch_strips<T>(context, call);
    }
}

}  // namespace

#include "generated/geam_table.inc"

}  // namespace waveblas
