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

/// A strided batch of up to this many, in f32, reads an `a` that they share only once.
constexpr int most_sharing_members = 4;

/// For an `a` with a structure, and a product to form.
template <class T>
void launch_structured_gemv(Context& context, const GemvCall& call);

}  // namespace waveblas
