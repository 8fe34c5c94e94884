#pragma once

#include "api/dispatch.hpp"
#include "api/reduction.hpp"

namespace waveblas {

/// `result = sum of |real| + |imag|`, checked.
using AsumCall = ReductionCall;

DispatchTable<AsumCall> asum_table();

}  // namespace waveblas
