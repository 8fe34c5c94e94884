#pragma once

#include "core/dispatch.hpp"
#include "core/reduction.hpp"

namespace waveblas {

/// `result = sum of x[i] * y[i]`, checked.
using DotCall = ReductionCall;

DispatchTable<DotCall> dot_table();

}  // namespace waveblas
