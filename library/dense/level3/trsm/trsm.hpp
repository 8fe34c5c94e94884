#pragma once

#include "dense/level3/gemm/gemm.hpp"

namespace waveblas {

/// `d = inverse(a) * (alpha * b)`, checked and not empty. Alpha is no known zero, and `beta` and
/// `c` are ignored. If `d` is one column, it may have any row stride, and `a` any storage.
using TrsmCall = GemmCall;

DispatchTable<TrsmCall> trsm_table();

}  // namespace waveblas
