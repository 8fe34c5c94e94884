// A = alpha * x * transpose(y) + A

#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::ger {
namespace {

Mismatch reference(const Case& call, Snapshot& result) {
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const DecodedInput<Wide> x(call, "x");
        const DecodedInput<Wide> y(call, "y");
        const Input<Wide> a(call, "a");
        return compare_each(result, 3, [&](Position at) {
            return product(alpha, x({at.row, 0, at.member}), y({at.col, 0, at.member})) +
                   product(a(at));
        });
    });
}

Parameters small(std::int64_t scale) {
    return {.m = 70, .n = 9 * scale, .alpha = device_scalar};
}

const Registration registration({
    .name = "ger",
    .functions = batch_forms("ger") + batch_forms("geru") + batch_forms("gerc"),
    .operands = {scalar("alpha"), input("x", m).times("alpha") | with_op,
                 input("y", n).times("alpha").conjugated_in("gerc"),
                 update("a", m, n).unless_zero("alpha")},
    .call = native<waveblas_ger>,
    .reference = reference,
    .flops = [](const Case& call) { return flops_per_element(call, 2, 8); },
    .smoke_cases = {{"ger", small}},
});

}  // namespace
}  // namespace waveblas::clients::signature::ger
