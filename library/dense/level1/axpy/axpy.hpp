#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// `y = alpha * x + y`, checked and not empty.
struct AxpyCall {
    Scalar alpha;
    waveblas_vector x;
    waveblas_vector y;
};

DispatchTable<AxpyCall> axpy_table();

}  // namespace waveblas
