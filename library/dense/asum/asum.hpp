#pragma once

#include "core/dispatch.hpp"
#include "core/reduction.hpp"

namespace waveblas {

/// `result = sum of |real| + |imag|`, checked.
using AsumCall = ReductionCall;

DispatchTable<AsumCall> asum_table();

}  // namespace waveblas
