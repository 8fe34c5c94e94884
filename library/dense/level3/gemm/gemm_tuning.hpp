// The numbers behind gemm's schedule, which estimates the clock cycles of each way to tile a call.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// The blocks that the single-stage kernel may have, from the largest down.
struct StageBlockSize {
    int shared_bytes, threads;
};
constexpr StageBlockSize stage_blocks[] = {{112 << 10, 256}, {74 << 10, 256}, {55 << 10, 256},
                                           {36 << 10, 128},  {27 << 10, 128}, {17 << 10, 256},
                                           {12 << 10, 64},   {9 << 10, 128}};

struct StageTuning {
    /// The most that the least of a product's three sizes may be, by the size of an element.
    [[nodiscard]] constexpr int thin_side(int size) const {
        return size == 2 ? narrow_side : wide_side;
    }

    int narrow_side = 160;
    int wide_side = 72;
    int unsplit_terms = 128;  ///< Sums of no more are never split.
    /// Least results of a member with 16-bit factors for which this beats the small kernel.
    int small_results = 64;

    // Cycles of a processor.
    double wave_set_up = 64;
    double square_set_up = 6;
    double step = 3.5;
    double gather = 1.4;  ///< More for a step, for each misaligned factor.
    double f32_step = 2.6;
    double f64_step = 3.4;
    double results = 5;   ///< Of a narrow square.
    double byte = 0.014;  ///< That is copied.
    double ends = 1.6;    ///< Of a stretch.

    /// How much longer a lone wavefront takes than a busy processor; and the share of that for
    /// copies.
    double stall = 36;
    double copy_stall = 0.68;
    double latency = 200;
    double join_latency = 7500;
    double exposed = 0.3;  ///< The share of the memory's time that shows on top of all that.
};

/// The rates of arithmetic are peaks. The rest are fitted to calls on an H100: see docs/gemm.md.
struct GemmTuning {
    // Multiply-adds of a processor in a cycle. Those of i8 are twice f16's, and of TF32 half.
    double f64_rate = 128;
    double f32_rate = 128;
    double f16_rate = 1024;
    double warpgroup_f16_rate = 2048;

    // Bytes that a processor moves in a cycle.
    double memory_rate = 16;
    double cache_rate = 32;
    double warpgroup_cache_rate = 49;
    double warpgroup_store_rate = 94;
    /// Of results, for a lone block. Blocks hide each other's stores, by the square of their
    /// number.
    double store_rate = 4.5;

    /// The share of the shorter of two overlapping jobs that still shows.
    double exposed = 0.19;
    /// How much longer results take to store if there is an addend, or they are misaligned,
    double addend = 4.1;
    double misaligned_results = 2.4;
    /// and longer again if those have 16 bits.
    double narrow_results = 3.5;
    /// The share of their time that warpgroups take on a repacked factor.
    double repacked_share = 0.7;
    /// Threads that a block needs to keep a processor busy alone.
    double busy_threads = 140;

    // Cycles.
    double memory_latency = 840;
    double tile_latency =
        3600;  ///< From a block's start to its first load, and after its last sum.
    double tile_cycles_per_thread = 9.3;
    double least_panel_cycles = 150;
    /// For each misaligned row of a panel: if it moves by words, and if by narrower elements.
    double misaligned_row_cycles = 3.7;
    double narrow_row_cycles = 16;
    /// For each element of a row, if those move one by one.
    double element_cycles = 0.027;
    double warpgroup_latency = 360;    ///< Of a launch.
    double misaligned_latency = 6000;  ///< Of a launch on such 16-bit factors.
    double repack_latency = 4400;
    double join_latency = 3600;

    /// Pairs of panels in shared memory; and if that has room to spare.
    int buffers = 3;
    int most_buffers = 4;
    int shared_bytes = 227 << 10;  ///< Of a processor.
    /// Whether the kernels use mma.sync, for which there are tiny and crowded tiles too.
    bool has_mma = true;
    /// Whether a kernel may start before the last has ended; and the least cycles for which an even
    /// spread of its blocks is worth more than that.
    bool starts_early = true;
    double least_spread_cycles = 8000;
    /// Rows of the output whose tiles are computed together.
    int band_rows = 2048;
    /// Fewest such bands if `a` is a triangle, so that tiles start in the order of their lengths.
    int stepped_bands = 32;
    /// Rounds of blocks in which those even out; and the most results of a tile that is too small
    /// to have a processor to itself.
    double stepped_rounds = 2.25;
    int lone_tile_results = 32 * 32;

    /// Most terms of a direct product. Then its cycles: of a processor for a wavefront's set-up and
    /// for each of its terms, and of the wait for a few terms.
    int direct_terms = 80;
    double direct_set_up = 65;
    double direct_term = 26;
    double direct_latency = 1200;

    /// Least terms for each thread of an inner product.
    int inner_terms = 16;
    /// Most terms, and most columns, of a tall product.
    int tall_side = 16;
    /// Bytes of a tall matrix that a block takes at most.
    int tall_block_bytes = 16 << 10;
    /// Most terms for which the two products of a symmetric rank-2k update share a launch.
    int joined_terms = 1024;

    StageTuning stage{};
};

/// Not measured on other chips. Their rates are the makers' peaks for an RTX 4090, an MI300X and an
/// RX 7900, and their shared memory is the least of the family's. AMD's misaligned rows pass
/// through registers.
constexpr Tuned<GemmTuning> gemm_tuning{.other_nvidia = {.f64_rate = 2,
                                                         .f16_rate = 256,
                                                         .buffers = 2,
                                                         .most_buffers = 2,
                                                         .shared_bytes = 64 << 10,
                                                         .starts_early = false,
                                                         .stage = {.wide_side = 0}},
                                        .cdna = {.misaligned_row_cycles = 6,
                                                 .buffers = 1,
                                                 .most_buffers = 1,
                                                 .shared_bytes = 64 << 10,
                                                 .has_mma = false,
                                                 .starts_early = false,
                                                 .stage = {.narrow_side = 0, .wide_side = 0}},
                                        .rdna = {.f64_rate = 2,
                                                 .f16_rate = 256,
                                                 .misaligned_row_cycles = 6,
                                                 .buffers = 1,
                                                 .most_buffers = 1,
                                                 .shared_bytes = 64 << 10,
                                                 .has_mma = false,
                                                 .starts_early = false,
                                                 .stage = {.narrow_side = 0, .wide_side = 0}}};

}  // namespace waveblas
