// The numbers behind the choice of a kernel for gemv.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 or an H200, and on no other chip.
struct GemvTuning {
    /// Fewest elements for each processor at which a thread may take two rows, or fewest short
    /// rows.
    int paired_elements = 1 << 15;
    int paired_rows = 1 << 9;
    /// Most bytes in a contiguous row that counts as short for that, and in a contiguous column;
    int short_row_bytes = 1024;
    int short_column_bytes = 512;
    /// and in a row across such columns. Two of those take one round of loads.
    int thin_row_bytes = 32;

    // For a structured matrix.
    /// Most rows and columns for which a thread reads its row straight from memory.
    int small_side = 32;
    /// Most shared memory for a block of the kernel for narrow bands.
    int band_shared_bytes = 40 << 10;
    /// Up to this much, it takes more rows, if that leaves this many blocks for each processor.
    int band_bytes = 26 << 10;
    int band_blocks = 16;
    /// Tiles narrow until there are this many for each processor, at the cost of more partial sums.
    int tiles_per_processor = 256;
    int widest_tile_log2 = 7;
    int narrowest_tile_log2 = 3;
};

constexpr Tuned<GemvTuning> gemv_tuning{};

}  // namespace waveblas
