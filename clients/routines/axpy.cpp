// y = alpha * x + y

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::axpy {
namespace {

void read_flags(FlagReader& flags) {
    const Problem& given = flags.problem;
    Parameters& p = flags.parameters;
    if (given.function.is_ex) {
        p.type = given.b_type().value_or(given.precision().value_or(WAVEBLAS_F32));
        p.alpha.type = given.a_type().value_or(p.type);
    }
    if (p.alpha.type != p.type) flags.expect_type("--a_type", p.alpha.type, compute_type(p.type));
    flags.expect_type("--b_type", given.b_type(), p.type);
    flags.expect_type("--c_type", given.c_type(), p.type);
    if (given.compute_type() == p.type) return;
    flags.expect_type("--compute_type", given.compute_type(), compute_type(p.type));
}

void draw_flags(RandomCommand& command) {
    if (command.function.is_ex) command.set("--a_type", command.type_or_wider(command.type));
}

Mismatch reference(const Case& call, Snapshot& result) {
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const Input<Wide> x(call, "x");
        const Input<Wide> y(call, "y");
        return compare_each(result, 2,
                            [&](Position at) { return product(alpha, x(at)) + product(y(at)); });
    });
}

const Registration registration({
    .name = "axpy",
    .functions = batch_and_ex_forms("axpy"),
    .operands = {scalar("alpha"), input("x", n).times("alpha") | with_op,
                 update("y", n).unless_zero("alpha")},
    .call = native<waveblas_axpy>,
    .reference = reference,
    .flops = [](const Case& call) { return flops_per_element(call, 2, 8); },
    .smoke_cases = {{"axpy", long_vector}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::axpy
