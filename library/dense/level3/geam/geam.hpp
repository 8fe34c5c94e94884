#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// `c = alpha * a + beta * b`, checked and not empty, with `c` column-major.
struct GeamCall {
    Scalar alpha;
    waveblas_matrix a;
    Scalar beta;
    waveblas_matrix b;
    waveblas_matrix c;
};

DispatchTable<GeamCall> geam_table();

/// `c = alpha * a`, for other routines.
void scaled_copy(Context& context, const Scalar& alpha, const waveblas_matrix& a,
                 const waveblas_matrix& c);

}  // namespace waveblas
