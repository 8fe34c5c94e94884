// The sum of x[i] * y[i]

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/long_sum.hpp"

namespace waveblas::clients::signature::dot {
namespace {

void read_flags(FlagReader& flags) {
    flags.expect_type("--b_type", flags.problem.b_type(), flags.parameters.type);
    flags.read_sum_types(flags.parameters.type);
}

void draw_flags(RandomCommand& command) {
    const waveblas_type type = command.type;
    command.set("--c_type", type == WAVEBLAS_F32 ? command.any_of({type, WAVEBLAS_F64})
                                                 : command.type_or_wider(type));
}

Mismatch reference(const Case& call, Snapshot& result) {
    const std::int64_t length = call.parameters().n;
    const Tolerance tolerance(result.format(), sum_roundings(length));
    return with_wide_type(result, [&]<class Wide>() {
        const Input<Wide> x(call, "x");
        const Input<Wide> y(call, "y");
        return find_among_sums(result, length, [&](Position at) {
            const Sum<Wide> sum = fold(length, [&](std::int64_t i) {
                return product(x({i, 0, at.row}), y({i, 0, at.row}));
            });
            return tolerance.check(result, at, sum.value, sum.scale());
        });
    });
}

double flops(const Case& call) {
    const int complex = conjugates(call.op("x")) ? 9 : 8;
    return static_cast<double>(call.parameters().n) * flops_per_element(call, 2, complex);
}

const Registration registration({
    .name = "dot",
    .functions = batch_and_ex_forms("dot") + batch_and_ex_forms("dotc"),
    .operands = {input("x", n).conjugated_in("dotc"), input("y", n) | with_op,
                 result("result", [](waveblas_type type) { return type; })},
    .call = native<waveblas_dot>,
    .reference = reference,
    .flops = flops,
    .smoke_cases = {{"dot", long_vector}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::dot
