// The numbers behind the grid of a triangular solve.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H200, and on no other chip.
struct SptrsmTuning {
    /// Wavefronts on a processor for each right side. They must reach a few levels ahead, to have
    /// loaded their entries by the time that those are wanted; any more only poll.
    int waves_per_column = 16;
    /// Most wavefronts on a processor.
    int most_waves = 32;
    /// Least mean unknowns in a level, for each processor, from which columns are interleaved.
    int interleaved_unknowns = 32;
    /// One block solves a system if its levels have at most this many tasks on average. The
    /// launch that it saves counts as a few levels.
    int block_tasks_per_level = 5;
    int launch_levels = 24;
    /// It has wavefronts for this many levels. More would only take turns from those at the front.
    int block_levels_ahead = 7;
};

constexpr Tuned<SptrsmTuning> sptrsm_tuning{.cdna = {.waves_per_column = 4, .most_waves = 16}};

}  // namespace waveblas
