// The numbers behind the size of spmv's partitions.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

struct SpmvTuning {
    /// Wavefronts that run at once on one processor.
    int resident_waves = 24;
    /// Most times that a launch fills the device with wavefronts.
    int rounds = 4;
    /// Entries from which a partition's set-up hardly counts.
    int ample_partition = 4096;
    /// Entries from which a partition starts at a cache line, at the cost of one more step.
    int aligned_partition = 256;
    /// Fewest entries in a partition.
    int least_partition = 192;
    /// Most entries in a partition of a CSC or COO matrix.
    int scattered_partition = 512;
    /// Most entries of a row that is never split.
    int whole_line = 512;
};

/// Not measured on other chips. CDNA's are scaled to its wavefront, 64 KiB of LDS and 16 KiB of L1.
constexpr Tuned<SpmvTuning> spmv_tuning{.cdna = {.resident_waves = 12,
                                                 .ample_partition = 8192,
                                                 .aligned_partition = 512,
                                                 .least_partition = 384,
                                                 .scattered_partition = 1024,
                                                 .whole_line = 1024}};

}  // namespace waveblas
