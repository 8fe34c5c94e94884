// The reference and the cost of any product of a sparse matrix and a dense operand.
#pragma once

#include "harness/case.hpp"

namespace waveblas::clients {

/// For a routine whose operands are alpha, the two factors, beta and the output. An i32 output must
/// be exact, modulo 2^32.
Mismatch sparse_product_reference(const Case& call, Snapshot& result);
double sparse_product_flops(const Case& call);

}  // namespace waveblas::clients
