#pragma once

#include <vector>

#include "dense/level3/gemm/gemm.hpp"

namespace waveblas {

/// Calls that together do the work of `call`; nearly always just that one. But a batch is cut so
/// that its tiles can be counted in 32 bits, and a thin product whose short lines only the kernel
/// for small products reads well becomes a batch of those, and a rest.
std::vector<GemmCall> parts_of(const Device& device, const GemmCall& call);

/// Returns false, with nothing launched, unless the output is one row or column that gemv can give.
bool multiply_by_gemv(Context& context, const GemmCall& given);

}  // namespace waveblas
