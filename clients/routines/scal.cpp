// x = alpha * x

#include <fmt/format.h>

#include "harness/errors.hpp"
#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::scal {
namespace {

/// rocblas_scal_ex has eleven tuples. The library has no execution type, since a half product
/// equals the float product rounded to half.
void check_types(waveblas_type alpha, waveblas_type x, waveblas_type product) {
    const bool alpha_fits = alpha == x || alpha == compute_type(x) || alpha == real_type(x);
    const bool all_half = alpha == WAVEBLAS_F16 && x == WAVEBLAS_F16 && product == WAVEBLAS_F16;
    if (all_half || (alpha_fits && product == compute_type(x))) return;
    throw Unsupported(fmt::format(
        "scal has no alpha {}, x {}, compute {}. It has all f16_r, f32_r, f64_r, f32_c or f64_c; "
        "f16_r or bf16_r computed in f32_r, with alpha in either type; and a real alpha on f32_c "
        "or f64_c",
        flag_name(alpha), flag_name(x), flag_name(product)));
}

void read_flags(FlagReader& flags) {
    const Problem& given = flags.problem;
    Parameters& p = flags.parameters;
    if (given.function.is_ex)
        p.type = given.b_type().value_or(given.precision().value_or(WAVEBLAS_F32));
    p.alpha.type = (given.function.is_ex ? given.a_type() : given.b_type()).value_or(p.type);
    check_types(*p.alpha.type, p.type, given.compute_type().value_or(compute_type(p.type)));
    flags.columns = {{"alpha_type", flag_name(*p.alpha.type)}};
}

void draw_flags(RandomCommand& command) {
    const waveblas_type x = command.type;
    command.drawn.alpha.type = command.any_of({x, compute_type(x), real_type(x)});
    command.set(command.function.is_ex ? "--a_type" : "--b_type", *command.drawn.alpha.type);
}

Mismatch reference(const Case& call, Snapshot& result) {
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const Input<Wide> x(call, "x");
        return compare_each(result, 1, [&](Position at) { return product(alpha, x(at)); });
    });
}

double flops(const Case& call) {
    return flops_per_element(call, 1, call.scalar("alpha").is_complex() ? 6 : 2);
}

// Timing repeats a call in place thousands of times. With a factor of modulus one, the data neither
// vanishes nor overflows.
const Registration registration({
    .name = "scal",
    .functions = batch_and_ex_forms("scal"),
    .operands = {scalar("alpha", {0.6, 0.8}, -1), update("x", n)},
    .call = native<waveblas_scal>,
    .reference = reference,
    .flops = flops,
    .smoke_cases = {{"scal", long_vector}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::scal
