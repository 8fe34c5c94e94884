// The numbers behind the size of spmv's partitions.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 or an H200.
struct SpmvTuning {
    /// Wavefronts that run at once on one processor.
    int resident_waves = 24;
    /// Most times that a launch fills the device with wavefronts.
    int rounds = 4;
    /// Entries from which a partition's set-up hardly counts.
    int ample_partition = 4096;
    /// Entries from which a partition starts at a cache line, at the cost of one more step.
    int aligned_partition = 256;
    /// With more wavefronts for each processor, a block has half of a processor's threads.
    int small_block_waves = 20;
    bool has_large_blocks = true;
    /// Fewest entries in a partition.
    int least_partition = 192;
    /// Most entries in a partition of a CSC or COO matrix.
    int scattered_partition = 512;
    /// Most entries of a row that is never split.
    int whole_line = 512;
    /// A block owns each row, if those have at least this many entries on average,
    int long_row = 128;
    /// and there are at most this many for each processor; fewer if they are not very long.
    int long_rows = 64;
    /// Most steps that the largest such block may take for a mean row, and any for a full one.
    int mean_row_steps = 2;
    int full_row_steps = 16;
    /// Such blocks are made smaller, until a processor gets no more threads than this.
    int long_row_threads = 2048;
};

/// Not measured on other chips. CDNA's are scaled to its wavefront, 64 KiB of LDS and 16 KiB of L1.
constexpr Tuned<SpmvTuning> spmv_tuning{.other_nvidia = {.has_large_blocks = false},
                                        .cdna = {.resident_waves = 12,
                                                 .ample_partition = 8192,
                                                 .aligned_partition = 512,
                                                 .has_large_blocks = false,
                                                 .least_partition = 384,
                                                 .scattered_partition = 1024,
                                                 .whole_line = 1024},
                                        .rdna = {.has_large_blocks = false}};

}  // namespace waveblas
