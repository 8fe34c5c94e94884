// nrm2, the root of the sum of |x[i]|^2, and asum, the sum of |real(x[i])| + |imag(x[i])|

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/long_sum.hpp"

namespace waveblas::clients::signature::norms {
namespace {

template <bool is_euclidean, class Real>
Mismatch compare(const Case& call, Snapshot& result) {
    const std::int64_t length = call.parameters().n;
    const Input<std::complex<Real>> x(call, "x");
    // nrm2 also squares, and takes a root.
    const std::int64_t terms = length * call.dense("x").format().parts;
    const Tolerance tolerance(result.format(), sum_roundings(terms) + (is_euclidean ? 2 : 0));
    return find_among_sums(result, length, [&](Position at) {
        const Real sum = fold(length, [&](std::int64_t i) {
            const std::complex<Real> z = x({i, 0, at.row});
            if (is_euclidean) return z.real() * z.real() + z.imag() * z.imag();
            return std::abs(z.real()) + std::abs(z.imag());
        });
        const Real norm = is_euclidean ? std::sqrt(sum) : sum;
        return tolerance.check(result, at, norm, static_cast<double>(norm));
    });
}

template <bool is_euclidean>
Mismatch reference(const Case& call, Snapshot& result) {
    if (result.format().type == WAVEBLAS_F64)
        return compare<is_euclidean, long double>(call, result);
    return compare<is_euclidean, double>(call, result);
}

template <bool is_euclidean>
double flops(const Case& call) {
    return static_cast<double>(call.parameters().n) *
           flops_per_element(call, 2, is_euclidean ? 8 : 4);
}

void draw_flags(RandomCommand& command) {
    command.set("--c_type", command.type_or_wider(real_type(command.type)));
}

template <auto function, bool is_euclidean>
Routine norm(const char* name, const Functions& functions) {
    return {
        .name = name,
        .functions = functions,
        .operands = {input("x", n) | ignores_conjugation, result("result", real_type)},
        .call = native<function>,
        .reference = reference<is_euclidean>,
        .flops = flops<is_euclidean>,
        .smoke_cases = {{name, long_vector}},
        .read_flags =
            [](FlagReader& flags) { flags.read_sum_types(real_type(flags.parameters.type)); },
        .draw_flags = draw_flags,
    };
}

const Registration nrm2(norm<waveblas_nrm2, true>("nrm2", batch_and_ex_forms("nrm2")));
const Registration asum(norm<waveblas_asum, false>("asum", batch_forms("asum")));

}  // namespace
}  // namespace waveblas::clients::signature::norms
