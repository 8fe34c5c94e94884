// C = alpha * op(A) * op(B) + beta * C, at the entries of the sparse C

#include "harness/references/inputs.hpp"
#include "harness/references/reports.hpp"
#include "harness/references/sparse_rows.hpp"

namespace waveblas::clients::signature::sddmm {
namespace {

Mismatch reference(const Case& call, Snapshot& values) {
    if (Mismatch found = compare_skipped_values(call, values)) return found;
    return with_wide_type(values, [&]<class Wide>() {
        const std::int64_t terms = call.parameters().k;
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const auto beta = scalar_of<Wide>(call, "beta");
        const DecodedInput<Wide> a(call, "a");
        const DecodedInput<Wide> b(call, "b", then_transposed(call.op("b")));
        const SparseRows c(call.sparse_input().view());
        const Tolerance tolerance(values.format(), terms + 2);
        return c.find_in_rows([&](std::int64_t row) -> Mismatch {
            for (const StoredEntry& entry : c.row(row)) {
                Sum<Wide> sum = product(beta, call.reads("c") ? c.value<Wide>(entry) : Wide{});
                for (std::int64_t i = 0; i < terms; ++i)
                    sum += product(alpha, a({row, i}), b({entry.col, i}));
                if (Mismatch found =
                        tolerance.check(values, {entry.place}, sum.value, sum.magnitudes))
                    return found;
            }
            return std::nullopt;
        });
    });
}

double flops(const Case& call) {
    const Parameters& p = call.parameters();
    return static_cast<double>(p.entries) *
           static_cast<double>(2 * p.k + (call.reads("c") ? 2 : 0));
}

Parameters skewed(std::int64_t scale) {
    return {.matrix = share(power_law_matrix(20 * scale, 100, 300 * scale)),
            .k = 9,
            .alpha = device_scalar,
            .beta = device_scalar};
}

const Registration registration({
    .name = "sddmm",
    .functions = forms_ending_in_formats("sddmm_"),
    .operands = {scalar("alpha"), input("a", m, k).times("alpha") | with_op,
                 input("b", k, n).times("alpha") | with_op, scalar("beta", 0),
                 sparse(update("c", m, n)).times("beta") | keeps_pattern},
    .call = native<waveblas_sddmm>,
    .reference = reference,
    .flops = flops,
    .takes_halves = false,
    .weight = 2,
    .smoke_cases = {{"sddmm", skewed}},
});

}  // namespace
}  // namespace waveblas::clients::signature::sddmm
