// The numbers behind gemm's schedule, which estimates the clock cycles of each way to tile a call.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

struct GemmTuning {
    // Multiply-adds of a processor in a cycle, in the largest tiles.
    double f64_rate = 120;
    double f32_rate = 120;
    double f16_rate = 900;
    double warpgroup_f16_rate = 1750;

    /// Bytes that a processor moves in a cycle: from the cache to its panels, and to or from
    /// memory.
    double cache_rate = 40;
    double memory_rate = 15;

    /// Cycles until a panel arrives, for a block to start and end, and for one more launch.
    double panel_latency = 500;
    double tile_latency = 2500;
    double launch_latency = 4000;

    /// Pairs of panels in the shared memory of a block with a large tile.
    int buffers = 3;
    /// Rows of the output whose tiles are computed together.
    int band_rows = 2048;

    /// Least terms for each thread of an inner product.
    int inner_terms = 16;
    /// Most terms, and most columns, of a tall product.
    int tall_side = 16;
    /// Bytes of a tall matrix that a block takes at most.
    int tall_block_bytes = 16 << 10;
};

/// Not measured on other chips. Their rates are the makers' peaks for an RTX 4090, an MI300X and an
/// RX 7900, less a quarter.
constexpr Tuned<GemmTuning> gemm_tuning{
    .other_nvidia = {.f64_rate = 2, .f32_rate = 96, .f16_rate = 192, .buffers = 2},
    .cdna = {.f64_rate = 96, .f32_rate = 96, .f16_rate = 768, .buffers = 1},
    .rdna = {.f64_rate = 2, .f32_rate = 96, .f16_rate = 192, .buffers = 1}};

}  // namespace waveblas
