// y[indices[e]] += alpha * values[e], for sparse_axpby after y = beta * y

#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::sparse_axpy {
namespace {

Value beta_of(const Case& call) {
    return call.arguments().has("beta") ? call.scalar("beta").value() : 1;
}

Mismatch reference(const Case& call, Snapshot& result) {
    const SparseIndices::Chains chains = call.indices().entries_by_position();
    const Format& format = result.format();
    const Tolerance lone(format, 2);
    const bool reads_x = call.reads("x");
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const auto beta = to<Wide>(beta_of(call));
        const Input<Wide> x(call, "x");
        const Input<Wide> y(call, "y");
        return result.find([&](Position at, Element element) -> Mismatch {
            Sum<Wide> sum;
            std::int64_t terms = 0;
            for (auto entry = chains.first[at.row]; reads_x && entry != SparseIndices::no_entry;
                 entry = chains.next[entry], ++terms) {
                sum += product(x({entry}));
            }
            if (terms == 0 && beta == Wide{1} && !result.takes_expectations()) {
                if (element == call.output().initial(at)) return std::nullopt;
                return result.complaint(at, "its first bits");
            }
            const Wide old = beta * y(at);
            // The size of a complex product is less than that of its terms, by a factor of up to 2.
            const double scale = magnitude(alpha) * sum.magnitudes + format.parts * magnitude(old);
            return (terms <= 1 ? lone : Tolerance(format, terms + 1))
                .check(result, at, alpha * sum.value + old, scale);
        });
    });
}

double flops(const Case& call) {
    const Parameters& p = call.parameters();
    return static_cast<double>(2 * p.entries + (beta_of(call) != 1.0 ? p.m : 0));
}

/// A beta of 1 leaves the rest of y alone.
double axpby_bytes(const Case& call, double bytes) {
    if (beta_of(call) != 1.0) return bytes;
    return call.reads("x") ? call.indices().bytes() + 3 * call.dense("x").bytes() : 0;
}

const Operand sparse_x = sparse(input("x", m)).times("alpha") | with_op;

const Registration plain({
    .name = "sparse_axpy",
    .family = "axpyi",
    .functions = {{"axpyi"}},
    .operands = {scalar("alpha"), sparse_x, update("y", m).at_indices(2).unless_zero("alpha")},
    .call = native<waveblas_sparse_axpy>,
    .reference = reference,
    .flops = flops,
    .smoke_cases = {{"axpyi", shuffled_entries<500>}},
});

// With a beta of -1, repeating the call neither shrinks nor grows the rest of y.
const Registration scaling({
    .name = "sparse_axpby",
    .family = "axpby",
    .functions = {{"axpby"}},
    .operands = {scalar("alpha"), sparse_x, scalar("beta", -1), output("y", m).times("beta")},
    .call = native<waveblas_sparse_axpby>,
    .reference = reference,
    .flops = flops,
    .smoke_cases = {{"sparse_axpby", shuffled_entries<500>}},
    .floor_bytes = axpby_bytes,
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_axpy
