#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// `d = alpha * a * b + beta * c`, checked, with `d` column-major and not empty. `d` may be a
/// triangle. Without a product to form, `alpha` is a known zero.
struct GemmCall {
    Scalar alpha;
    waveblas_matrix a;
    waveblas_matrix b;
    Scalar beta;
    waveblas_matrix c;
    waveblas_matrix d;
};

DispatchTable<GemmCall> gemm_table();

/// For factors of type `T`. A GPU loads a file's kernels together, so each type has a file.
template <class T>
void launch_gemm(Context& context, const GemmCall& call);

}  // namespace waveblas
