#pragma once

#include "api/dispatch.hpp"
#include "api/reduction.hpp"

namespace waveblas {

/// `result = root of the sum of |x[i]|^2`, checked.
using Nrm2Call = ReductionCall;

DispatchTable<Nrm2Call> nrm2_table();

}  // namespace waveblas
