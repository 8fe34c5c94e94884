#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// `x, y = c * x + s * y, c * y - conj(s) * x`, checked and not empty.
struct RotCall {
    Scalar c;
    Scalar s;
    waveblas_vector x;
    waveblas_vector y;
};

DispatchTable<RotCall> rot_table();

}  // namespace waveblas
