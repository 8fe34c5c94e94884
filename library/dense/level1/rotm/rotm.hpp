#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// The elements of a modified Givens rotation, in BLAS's order.
enum RotmElement : uint8_t { rotm_flag, rotm_h11, rotm_h21, rotm_h12, rotm_h22, rotm_elements };

/// `x, y = h11 * x + h12 * y, h21 * x + h22 * y`, checked and not empty.
struct RotmCall {
    bool h_is_on_host;
    waveblas_vector h;
    waveblas_vector x;
    waveblas_vector y;
};

DispatchTable<RotmCall> rotm_table();

}  // namespace waveblas
