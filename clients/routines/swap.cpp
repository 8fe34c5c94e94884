// x, y = y, x

#include "harness/case.hpp"

namespace waveblas::clients::signature::swap {
namespace {

Mismatch reference(const Case& call, Snapshot& result) {
    const DenseOperand& x = call.dense("x");
    Mismatch found = result.find_different([&](Position at) { return x.initial(at); });
    if (found || result.takes_expectations()) return found;
    return find_different("in x", x, [&](Position at) { return call.output().initial(at); });
}

const Registration registration({
    .name = "swap",
    .functions = batch_forms("swap"),
    .operands = {update("x", n), update("y", n)},
    .call = native<waveblas_swap>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64},
    .smoke_cases = {{"swap", long_vector}},
});

}  // namespace
}  // namespace waveblas::clients::signature::swap
