// The numbers behind scatter's choice of kernel.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 and an H200.
struct ScatterTuning {
    /// Most bytes of `y` per entry at which the entries still count as dense.
    int dense_bytes = 4;
    /// Most at which enough of them share a sector for binning or fetching `y` to pay.
    int shared_sector_bytes = 24;
    /// Random entries are binned if `y` is larger than this share of the cache: if they are dense,
    /// and if not.
    int dense_cache_percent = 70;
    int spread_cache_percent = 115;
    /// The sectors of a `y` with gaps are fetched if it is larger than this share.
    int fetched_cache_percent = 20;
    /// A thread owns one entry, or two, up to this many for each processor, which evens out their
    /// work.
    int single_entries = 1 << 11;
    int paired_entries = 1 << 16;
    /// Entries that may lie far apart want few stores in flight, and consecutive ones many. Unused
    /// shared memory, the *ballast*, leaves a processor five blocks of pairs, which suits both.
    int ballast_bytes = 44 << 10;
    /// A region of `y` is at most this part of the cache, rounded up to a power of two.
    int regions_in_cache = 32;
};

/// Not measured on other chips, which have less shared memory.
constexpr Tuned<ScatterTuning> scatter_tuning{.other_nvidia = {.ballast_bytes = 0},
                                              .cdna = {.ballast_bytes = 0},
                                              .rdna = {.ballast_bytes = 0}};

}  // namespace waveblas
