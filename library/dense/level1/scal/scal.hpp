#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// `x = alpha * x`, checked and not empty.
struct ScalCall {
    Scalar alpha;
    waveblas_vector x;
};

DispatchTable<ScalCall> scal_table();

}  // namespace waveblas
