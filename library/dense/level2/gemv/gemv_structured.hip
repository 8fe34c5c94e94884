#include "dense/level2/gemv/gemv_band.hpp"
#include "dense/level2/gemv/gemv_small.hpp"
#include "dense/level2/gemv/gemv_tiles.hpp"
#include "dense/level2/gemv/gemv_tuning.hpp"
#include "device/reduce.hpp"

namespace waveblas {
namespace {

template <class T>
void launch_gemv_tiles(Context& context, const StructuredProduct<T>& product) {
    const GemvTuning& tuning = gemv_tuning.on(context.device);
    const MatrixStructure& a = product.stored;
    const int64_t rows = a.used_rows(), cols = a.used_cols();
    const int64_t down = ceil_div(rows, gemv_tile_rows);
    // The most tiles that a run of elements can cross.
    const auto crossed = [](int64_t length, int64_t extent, int64_t side) {
        return at_most(ceil_div(extent, side), ceil_div(length - 1, side) + 1);
    };
    const auto across = [&](int cols_log2) {
        return crossed(gemv_tile_rows - 1 + a.diagonals(), cols, int64_t{1} << cols_log2);
    };
    int cols_log2 = tuning.widest_tile_log2;
    while (cols_log2 > tuning.narrowest_tile_log2 &&
           product.members * down * across(cols_log2) <
               tuning.tiles_per_processor * context.device.processors) {
        --cols_log2;
    }

    Scratch scratch(context);
    const auto take = [&](bool is_needed, int64_t sums, int64_t parts) -> GemvPartialSums<T> {
        if (!is_needed) return {};
        return {scratch.take<T>(product.members * sums * parts), sums, parts};
    };
    const GemvTiles<T> tiles{
        product,
        cols_log2,
        Divider(across(cols_log2)),
        Divider(down),
        take(product.goes_across, rows, across(cols_log2)),
        take(product.goes_down, cols, crossed(a.diagonals(), rows, gemv_tile_rows))};
    with_wavefront(context, [&]<int Lanes>() {
        const int64_t waves = product.members * down * across(cols_log2);
        launch(context, gemv_tiles_kernel<T, Lanes>,
               {ceil_div(waves, gemv_tile_threads / Lanes), gemv_tile_threads}, tiles);
    });
    const int64_t parts = std::max(tiles.across.cols, tiles.down.cols);
    launch_reduction(context, scratch, tiles,
                     {product.members * product.rows, parts, sizeof(T), 1, true});
}

/// For each block of the kernel for narrow bands, or 0 if the band is not one.
template <class T>
int band_rows(const Device& device, const StructuredProduct<T>& product) {
    const GemvTuning& tuning = gemv_tuning.on(device);
    const auto fits = [&](int rows, int bytes) {
        return band_elements(product.stored, rows) * sizeof(T) <= static_cast<size_t>(bytes);
    };
    if (product.stored.diagonals() >= band_threads || !fits(band_threads, tuning.band_shared_bytes))
        return 0;
    const int64_t share = product.members * product.rows / (tuning.band_blocks * device.processors);
    int rows = band_threads;
    while (rows < at_most(share, product.rows) && fits(rows + band_threads, tuning.band_bytes))
        rows += band_threads;
    return rows;
}

}  // namespace

template <class T>
void launch_structured_gemv(Context& context, const GemvCall& call) {
    const GemvTuning& tuning = gemv_tuning.on(context.device);
    const StructuredProduct<T> product(call);
    const MatrixStructure& a = product.stored;
    if (std::max(a.rows(), a.cols()) <= tuning.small_side || a.diagonals() <= 0) {
        launch(context, gemv_small_kernel<T>,
               {ceil_div(product.members * product.rows, small_gemv_threads), small_gemv_threads},
               product);
    } else if (const int rows = band_rows<T>(context.device, product); rows > 0) {
        const int64_t blocks = ceil_div(product.rows, rows);
        launch(context, gemv_band_kernel<T>,
               {product.members * blocks, band_threads, band_elements(a, rows) * sizeof(T)},
               {product, rows, Divider(blocks), TileDivider(static_cast<int>(a.diagonals()))});
    } else {
        launch_gemv_tiles(context, product);
    }
}

template void launch_structured_gemv<float>(Context&, const GemvCall&);
template void launch_structured_gemv<double>(Context&, const GemvCall&);
template void launch_structured_gemv<Complex<float>>(Context&, const GemvCall&);
template void launch_structured_gemv<Complex<double>>(Context&, const GemvCall&);

}  // namespace waveblas
