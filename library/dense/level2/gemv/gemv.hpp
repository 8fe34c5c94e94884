#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// `y = alpha * a * x + beta * y`, checked, with `y` not empty.
struct GemvCall {
    Scalar alpha;
    waveblas_matrix a;
    waveblas_vector x;
    Scalar beta;
    waveblas_vector y;
};

DispatchTable<GemvCall> gemv_table();

/// For an `a` with a structure, and a product to form.
template <class T>
void launch_structured_gemv(Context& context, const GemvCall& call);

}  // namespace waveblas
