#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `x, y = y, x`, checked and not empty.
struct SwapCall {
    waveblas_vector x;
    waveblas_vector y;
};

DispatchTable<SwapCall> swap_table();

}  // namespace waveblas
