// The numbers behind scatter's choice of kernel.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H200.
struct ScatterTuning {
    /// Most bytes of `y` per entry at which the entries still count as dense.
    int dense_bytes = 4;
    /// Random entries are binned if `y` is larger than this share of the cache,
    int binned_cache_percent = 90;
    /// and has at most this many bytes for each.
    int binned_bytes = 32;
    /// A region of `y` is at most this part of the cache, rounded up to a power of two.
    int regions_in_cache = 32;
};

/// Not measured on other chips.
constexpr Tuned<ScatterTuning> scatter_tuning{};

}  // namespace waveblas
