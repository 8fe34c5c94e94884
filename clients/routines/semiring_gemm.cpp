// D = min(beta * C, the least of alpha * a + alpha * b), or with the parts of min and + exchanged

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::semiring_gemm {
namespace {

void read_flags(FlagReader& flags) {
    const Problem& problem = flags.problem;
    Parameters& p = flags.parameters;
    const std::string& name = problem.function.name;
    p.semiring = problem.function.is_ex || name.starts_with("min_plus_capped")
                     ? WAVEBLAS_MIN_PLUS_CAPPED
                     : WAVEBLAS_MIN_PLUS;
    if (problem.function.is_ex ? problem.plus_min() : name.starts_with("plus_min"))
        p.semiring = WAVEBLAS_PLUS_MIN;
    flags.expect_type("--b_type", problem.b_type(), p.type);
    flags.expect_type("--c_type", problem.c_type(), p.type);
    flags.expect_type("--d_type", problem.d_type(), p.type);
    flags.expect_type("--compute_type", problem.compute_type(), p.type);
    if (problem.function.is_ex) p.alpha.type = p.beta.type = p.type;
    flags.read_separate_d();
}

void draw_flags(RandomCommand& command) {
    if (command.function.is_ex) command.set("--geam_ex_op", command.between(0, 1));
    command.draw_separate_d();
}

Mismatch reference(const Case& call, Snapshot& result) {
    using Wide = long double;
    const Parameters& p = call.parameters();
    const auto alpha = scalar_of<Wide>(call, "alpha"), beta = scalar_of<Wide>(call, "beta");
    const DecodedInput<Wide> a(call, "a"), b(call, "b", then_transposed(call.op("b")));
    const Input<Wide> c(call, "c");
    const bool is_min_plus = p.semiring != WAVEBLAS_PLUS_MIN;
    return compare_each(result, is_min_plus ? 2 : p.k + 1, [&](Position at) {
        Sum<Wide> total = product(beta, c(at));
        if (p.semiring == WAVEBLAS_MIN_PLUS && call.scalar("beta").is_zero())
            total.value = std::numeric_limits<Wide>::infinity();
        for (std::int64_t term = 0; term < p.k; ++term) {
            const Sum<Wide> first = product(alpha, a({at.row, term, at.member}));
            const Sum<Wide> second = product(alpha, b({at.col, term, at.member}));
            if (is_min_plus) {
                total = {std::min(total.value, first.value + second.value),
                         std::max(total.magnitudes, first.magnitudes + second.magnitudes)};
            } else {
                total += product(std::min(first.value, second.value));
            }
        }
        return total;
    });
}

const Registration registration({
    .name = "semiring_gemm",
    .functions = batch_forms("min_plus") + batch_forms("plus_min") +
                 batch_forms("min_plus_capped") + Functions{{.name = "geam_ex", .is_ex = true}},
    .operands = {integer("semiring",
                         [](const Parameters& p) -> std::int64_t { return p.semiring; }),
                 scalar("alpha"), input("a", m, k).times("alpha") | with_op,
                 input("b", k, n).times("alpha") | with_op, scalar("beta", 0),
                 input("c", m, n).times("beta") | with_op | addend,
                 output("d", m, n) | either_order},
    .call = native<waveblas_semiring_gemm>,
    .reference = reference,
    .flops = [](const Case& call) { return flops_per_element(call, 2.0 * call.parameters().k, 0); },
    .only_types = {WAVEBLAS_F16, WAVEBLAS_F32, WAVEBLAS_F64},
    .smoke_cases = {{"semiring_gemm",
                     [](std::int64_t scale) {
                         return Parameters{
                             .m = 70, .n = 9 * scale, .k = 20, .alpha = device_scalar};
                     }}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::semiring_gemm
