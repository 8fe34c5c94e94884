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

    /// What makes the sum comparable with other kernels': a launch's cycles, and factors by the
    /// size of an element.
    double launch_latency = 1800;
    double narrow_scale = 1.1;
    double wide_scale = 0.9;
};

/// The rates of arithmetic are peaks. The rest are fitted to calls on Hopper: see docs/gemm.md.
struct GemmTuning {
    // Multiply-adds of a processor in a cycle. Those of i8 are twice f16's, and of TF32 half.
    double f64_rate = 128;
    double f32_rate = 128;
    double f16_rate = 1024;
    double warpgroup_f16_rate = 2048;

    // Bytes that a processor moves in a cycle.
    double memory_rate = 16;
    double cache_rate = 35;
    double warpgroup_cache_rate = 49;
    double warpgroup_store_rate = 80;
    /// Of results, for a lone block. Blocks hide each other's stores, by the square of their
    /// number.
    double store_rate = 6.1;

    /// The share of the shorter of two overlapping jobs that still shows.
    double exposed = 0.14;
    /// How much longer results take to store if there is an addend, or they are misaligned,
    double addend = 4.1;
    double misaligned_results = 1.9;
    /// and longer again if those have 16 bits.
    double narrow_results = 3.5;
    /// Threads that a block needs to keep a processor busy alone.
    double busy_threads = 140;

    // Cycles.
    double memory_latency = 860;
    /// From a block's start to its first load, and after its last sum.
    double tile_latency = 4200;
    double tile_cycles_per_thread = 7;
    double least_panel_cycles = 120;
    /// For each line of a panel that runs across the terms.
    double across_line_cycles = 1.3;
    /// For each element of a panel, if those move one by one.
    double element_cycles = 0.023;
    /// For each misaligned row of a panel, if it moves by words or by narrower elements. A *stall*
    /// holds up only its own block.
    double word_row_cycles = 3.5;
    double narrow_row_cycles = 12;
    double word_row_stall = 6;
    double narrow_row_stall = 25;
    double word_stall = 290;    ///< For the whole panel.
    double ragged_stall = 380;  ///< The same, if aligned lines end within a pack.
    /// The share of those for a row that moves by 8 bytes, and for one beyond the factor.
    double double_word_share = 0.47;
    double empty_row_share = 0.52;
    /// Of a launch whose code is long: on misaligned 16-bit factors, and on f32, which is widened.
    double misaligned_latency = 2700;
    double f32_latency = 1700;

    double warpgroup_row_latency = 24;  ///< Of a launch, for each row of its tiles.
    double warpgroup_tile_latency = 2400;
    double word_line_cycles = 9.5;  ///< For a line of a slab that is copied by words.

    /// Of the launch that repacks both factors of 16 bits, and of one for each other factor.
    double realign_latency = 6700;
    double repack_latency = 4900;
    double join_latency = 4900;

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
    double direct_set_up = 60;
    double direct_term = 19;
    double direct_latency = 1100;
    /// Lines of the cache that serve a load of 4-byte elements together.
    double direct_word_lines = 2;
    /// How much longer its stores take, and memory, if they cover parts of sectors.
    double direct_cut_stores = 1.8;
    double direct_cut_memory = 1.2;

    /// Least terms for each thread of an inner product.
    int inner_terms = 16;
    /// Most terms, and most columns, of a tall product.
    int tall_side = 16;
    /// Bytes of a tall matrix that a block takes at most.
    int tall_block_bytes = 16 << 10;
    /// Most terms for which the two products of a symmetric rank-2k update share a launch.
    int joined_terms = 1024;
    /// Its factors are concatenated if the square has this many elements for each processor, and
    /// they have so many terms. Fewer are left to the direct kernel, which is slower along the
    /// terms.
    int concatenated_elements = 1 << 16;
    int least_concatenated_terms = 12;
    int least_concatenated_along_terms = 8;
    int most_concatenated_terms = 128;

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
                                        .cdna = {.word_row_cycles = 6,
                                                 .buffers = 1,
                                                 .most_buffers = 1,
                                                 .shared_bytes = 64 << 10,
                                                 .has_mma = false,
                                                 .starts_early = false,
                                                 .stage = {.narrow_side = 0, .wide_side = 0}},
                                        .rdna = {.f64_rate = 2,
                                                 .f16_rate = 256,
                                                 .word_row_cycles = 6,
                                                 .buffers = 1,
                                                 .most_buffers = 1,
                                                 .shared_bytes = 64 << 10,
                                                 .has_mma = false,
                                                 .starts_early = false,
                                                 .stage = {.narrow_side = 0, .wide_side = 0}}};

}  // namespace waveblas
