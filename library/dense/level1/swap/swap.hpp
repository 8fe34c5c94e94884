#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `x, y = y, x`, checked and not empty.
struct SwapCall {
    waveblas_vector x;
    waveblas_vector y;
};

DispatchTable<SwapCall> swap_table();

/// The checks of two vectors whose elements are updated in pairs.
void check_pair_views(const waveblas_vector& x, const waveblas_vector& y);
void check_pair_data(const waveblas_vector& x, const waveblas_vector& y);

}  // namespace waveblas
