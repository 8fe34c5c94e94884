// C = alpha * op(A) + beta * op(B)

#include "harness/flags/flag_reader.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::geam {
namespace {

Mismatch reference(const Case& call, Snapshot& result) {
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const auto beta = scalar_of<Wide>(call, "beta");
        const Input<Wide> a(call, "a");
        const Input<Wide> b(call, "b");
        return compare_each(result, /*roundings=*/2, [&](Position at) {
            return product(alpha, a(at)) + product(beta, b(at));
        });
    });
}

Parameters transpose_into_b(std::int64_t scale) {
    return {.m = 70,
            .n = 33 * scale,
            .op_a = Op::transpose,
            .beta = device_scalar,
            .in_place = InPlace::b};
}

// Timing repeats a call in place thousands of times. With the two scalars summing to -1, the data
// neither vanishes nor overflows.
const Registration registration({
    .name = "geam",
    .functions = batch_forms("geam"),
    .operands = {scalar("alpha", {-0.75, 0.5}),
                 input("a", m, n).times("alpha") | with_op | may_be_output,
                 scalar("beta", {-0.25, -0.5}),
                 input("b", m, n).times("beta") | with_op | may_be_output, output("c", m, n)},
    .call = native<waveblas_geam>,
    .reference = reference,
    .flops = [](const Case& call) { return flops_per_element(call, 3, 14); },
    .weight = 4,
    .smoke_cases = {{"geam", transpose_into_b}},
    // A plain transpose then takes no memory for B.
    .read_flags = [](FlagReader& flags) { flags.parameters.null_if_unread = true; },
});

}  // namespace
}  // namespace waveblas::clients::signature::geam
