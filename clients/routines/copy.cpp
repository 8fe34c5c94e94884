// y = x

#include "harness/case.hpp"

namespace waveblas::clients::signature::copy {
namespace {

Mismatch reference(const Case& call, Snapshot& result) {
    const DenseOperand& x = call.dense("x");
    return result.find_different([&](Position at) { return x.initial(at); });
}

const Registration registration({
    .name = "copy",
    .functions = batch_forms("copy"),
    .operands = {input("x", n), output("y", n)},
    .call = native<waveblas_copy>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64},
    .smoke_cases = {{"copy", long_vector}},
});

}  // namespace
}  // namespace waveblas::clients::signature::copy
