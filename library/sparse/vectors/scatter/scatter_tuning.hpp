// The numbers behind scatter's choice of kernel.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

struct ScatterTuning {
    /// Most bytes of `y` per entry at which the entries still count as dense.
    int dense_bytes = 4;
};

/// Not measured on other chips.
constexpr Tuned<ScatterTuning> scatter_tuning{};

}  // namespace waveblas
