#pragma once

#include "api/dispatch.hpp"
#include "api/reduction.hpp"

namespace waveblas {

/// `result = sum of x[i] * y[i]`, checked.
using DotCall = ReductionCall;

DispatchTable<DotCall> dot_table();

}  // namespace waveblas
