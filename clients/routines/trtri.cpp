// C = inverse(op(A)), where A is triangular

#include "harness/references/triangular.hpp"

namespace waveblas::clients::signature::trtri {
namespace {

/// rocblas-bench counts twice the usual for complex data.
double flops(const Case& call) {
    const auto order = static_cast<double>(call.parameters().n);
    return order * order * order / 3 * static_cast<double>(call.output().layout().shape().members) *
           (call.output().format().is_complex() ? 8 : 1);
}

const Registration registration({
    .name = "trtri",
    .functions = batch_forms("trtri"),
    .operands = {input("a", n, n) | with_op | with_triangle | needs_triangle | with_unit_diagonal |
                     solved_with | may_be_output,
                 output("c", n, n) | triangle_of_a | solved_with},
    .call = native<waveblas_trtri>,
    .reference = [](const Case& call,
                    Snapshot& c) { return triangular_reference(call, c, WithTriangle::solve, {}); },
    .flops = flops,
    .takes_halves = false,
    .smoke_cases = {{"trtri", [](std::int64_t scale) { return Parameters{.n = 20 + 20 * scale}; }}},
});

}  // namespace
}  // namespace waveblas::clients::signature::trtri
