// y = alpha * op(A) * x + beta * y, where A is stored m x n

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/long_sum.hpp"

namespace waveblas::clients::signature::gemv {
namespace {

void read_flags(FlagReader& flags) {
    Parameters& p = flags.parameters;
    p.output_type = flags.problem.c_type().value_or(p.type);
    if (p.output_type != p.type) flags.expect_type("--c_type", p.output_type, compute_type(p.type));
    flags.expect_type("--compute_type", flags.problem.compute_type(), compute_type(p.type));
    flags.columns = {{"y_type", flag_name(*p.output_type)}};
}

void draw_flags(RandomCommand& command) {
    command.set("--c_type", command.type_or_wider(command.type));
}

Mismatch reference(const Case& call, Snapshot& result) {
    const std::int64_t length = call.reads("a") ? op_cols(call.parameters()) : 0;
    const Tolerance tolerance(result.format(), sum_roundings(length) + 2);
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const auto beta = scalar_of<Wide>(call, "beta");
        const Input<Wide> a(call, "a");
        const DecodedInput<Wide> x(call, "x");
        const Input<Wide> y(call, "y");
        return find_among_sums(result, length, [&](Position at) {
            const Sum<Wide> sum = fold(length, [&](std::int64_t col) {
                return product(a({at.row, col, at.member}), x({col, 0, at.member}));
            });
            const Sum<Wide> old = product(beta, y(at));
            return tolerance.check(result, at, alpha * sum.value + old.value,
                                   magnitude(alpha) * sum.scale() + old.magnitudes);
        });
    });
}

double flops(const Case& call) {
    const auto length = static_cast<double>(op_cols(call.parameters()));
    return flops_per_element(call, 2 * length + 2, 8 * length + 6);
}

template <Order order>
Parameters two_long_rows(std::int64_t scale) {
    return {.m = 2, .n = 20'000 * scale, .beta = device_scalar, .a = {.order = order}};
}

const Registration registration({
    .name = "gemv",
    .functions = batch_forms("gemv"),
    .operands = {scalar("alpha"), input("a", op_rows, op_cols).times("alpha") | with_op,
                 input("x", op_cols).times("alpha") | with_op, scalar("beta", 0),
                 output("y", op_rows).times("beta")},
    .call = native<waveblas_gemv>,
    .reference = reference,
    .flops = flops,
    .weight = 4,
    .smoke_cases = {{"gemv", two_long_rows<Order::col_major>},
                    {"gemv_row_major", two_long_rows<Order::row_major>}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::gemv
