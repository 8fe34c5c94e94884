// The numbers behind the choice of a kernel for gemv on a structured matrix.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// None has been measured.
struct GemvTuning {
    /// Most rows and columns for which a thread reads its row straight from memory.
    int small_side = 32;
    /// Most shared memory for a block of the kernel for narrow bands.
    int band_shared_bytes = 40 << 10;
    /// Tiles narrow until there are this many for each processor, at the cost of more partial sums.
    int tiles_per_processor = 64;
    int widest_tile_log2 = 7;
    int narrowest_tile_log2 = 4;
};

constexpr Tuned<GemvTuning> gemv_tuning{};

}  // namespace waveblas
