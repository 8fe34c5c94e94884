// The numbers behind the choice of a kernel for sorted rows.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H200, and on no other chip.
struct SpgemmTuning {
    /// A sum's teams widen until each processor has this many threads.
    int filling_threads = 1024;
    /// A team takes rows of up to this many times the mean length.
    int patience = 4;
    /// Most entries in a row of an addend: on average, and in any.
    int mean_addend_row = 1024;
    int longest_addend_row = 1 << 14;
    /// A thread merges the right rows of a product if each processor gets this many rows,
    int merged_rows = 512;
    /// and the right ones have at most this many entries: on average, and in any.
    int mean_right_row = 32;
    int longest_right_row = 128;
};

constexpr Tuned<SpgemmTuning> spgemm_tuning{};

}  // namespace waveblas
