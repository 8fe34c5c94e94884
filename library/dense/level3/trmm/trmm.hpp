#pragma once

#include "api/handle.hpp"
#include "dense/level3/gemm/gemm.hpp"

namespace waveblas {

/// A product as gemm's, but `a` is triangular, symmetric or Hermitian, `d` has any layout and no
/// structure, and alpha is no known zero. If `a` is triangular, `b` may be `d`.
using TrmmCall = GemmCall;

DispatchTable<TrmmCall> trmm_table();

/// The front of trmm and of trsm. Their launchers get `c` as `d`, and a beta of zero.
void run_with_triangle(Handle& context, const char* routine, DispatchTable<GemmCall> table,
                       waveblas_scalar alpha, const waveblas_matrix& a, const waveblas_matrix& b,
                       const waveblas_matrix& c);

}  // namespace waveblas
