// y = x

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"

namespace waveblas::clients::signature::copy {
namespace {

/// -r is the type of y.
void read_flags(FlagReader& flags) {
    Parameters& p = flags.parameters;
    p.output_type = p.type;
    p.type = flags.problem.x_type().value_or(p.type);
    if (p.type != p.output_type) flags.columns = {{"y_type", flag_name(*p.output_type)}};
}

void draw_flags(RandomCommand& command) {
    const Format y = format_of(command.type);
    if (y.is_integer() || !command.one_in(2)) return;
    command.set("--x_type",
                y.is_complex()
                    ? command.any_of({WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64})
                    : command.any_of({WAVEBLAS_F16, WAVEBLAS_BF16, WAVEBLAS_F32, WAVEBLAS_F64}));
}

Mismatch reference(const Case& call, Snapshot& result) {
    const DenseOperand& x = call.dense("x");
    const Format &from = x.format(), &to = result.format();
    return result.find_different([&](Position at) {
        return from.type == to.type ? x.initial(at) : to.encode(from.decode(x.initial(at)));
    });
}

const Registration registration({
    .name = "copy",
    .functions = batch_forms("copy"),
    .operands = {input("x", n), output("y", n)},
    .call = native<waveblas_copy>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64},
    .smoke_cases = {{"copy", long_vector}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::copy
