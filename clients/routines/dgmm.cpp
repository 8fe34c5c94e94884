// C = diag(x) * op(A), or op(A) * diag(x)

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::dgmm {
namespace {

void read_flags(FlagReader& flags) {
    flags.parameters.side = flags.problem.side().value_or(Side::left);
    flags.columns = {{"side", name_of(side_names, flags.parameters.side)}};
}

void draw_flags(RandomCommand& command) {
    command.drawn.side = command.any_of({Side::left, Side::right});
    command.set("--side", name_of(side_names, command.drawn.side));
}

Mismatch reference(const Case& call, Snapshot& result) {
    const bool is_left = call.parameters().side == Side::left;
    return with_wide_type(result, [&]<class Wide>() {
        const DecodedInput<Wide> x(call, "x");
        const Input<Wide> a(call, "a");
        return compare_each(result, 1, [&](Position at) {
            return product(x({is_left ? at.row : at.col, 0, at.member}), a(at));
        });
    });
}

const Registration registration({
    .name = "dgmm",
    .functions = batch_forms("dgmm"),
    .operands = {input("x", side) | with_op, input("a", m, n) | with_op | may_be_output,
                 output("c", m, n)},
    .call = native<waveblas_dgmm>,
    .reference = reference,
    .flops = [](const Case& call) { return flops_per_element(call, 1, 6); },
    .smoke_cases = {{"dgmm",
                     [](std::int64_t scale) { return Parameters{.m = 70, .n = 9 * scale}; }}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
    .prepare = transpose_if_right,
    .leading_columns = {"side", "transA", "M", "N", "lda"},
});

}  // namespace
}  // namespace waveblas::clients::signature::dgmm
