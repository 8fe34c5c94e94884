#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// `a = alpha * x * transpose(y) + a`, checked and not empty.
struct GerCall {
    Scalar alpha;
    waveblas_vector x;
    waveblas_vector y;
    waveblas_matrix a;
};

DispatchTable<GerCall> ger_table();

}  // namespace waveblas
