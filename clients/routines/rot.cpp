// x, y = h11 * x + h12 * y, h21 * x + h22 * y, where H is a rotation or a modified one

#include <array>

#include "harness/flags/flag_reader.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::rot {
namespace {

/// `rotation(member)` gives h11, h12, h21 and h22.
template <class Wide, class Rotation>
Mismatch compare_both(const Case& call, Snapshot& result, Rotation rotation) {
    const Input<Wide> x(call, "x"), y(call, "y");
    const auto compare = [&](Snapshot& output, std::size_t row) {
        return compare_each(output, 2, [&](Position at) {
            const std::array<Wide, 4> h = rotation(at.member);
            return product(h[2 * row], x(at)) + product(h[2 * row + 1], y(at));
        });
    };
    Mismatch found = compare(result, 1);
    if (found || result.takes_expectations()) return found;
    Snapshot first(call.dense("x"));
    found = first.changed_gap();
    if (!found) found = compare(first, 0);
    return found ? "in x: " + *found : found;
}

/// rocBLAS's flags name the types of x, c and s or, in rot_ex, of x, y and both scalars.
void read_types(FlagReader& flags) {
    const Problem& problem = flags.problem;
    Parameters& p = flags.parameters;
    const bool is_ex = problem.function.is_ex;
    flags.expect_type("--b_type", problem.b_type(), is_ex ? p.type : real_type(p.type));
    flags.expect_type("--compute_type", problem.compute_type(), compute_type(p.type));
    if (!problem.c_type()) return;
    p.beta.type = problem.c_type();
    p.alpha.type = real_type(*p.beta.type);
}

Mismatch plane_reference(const Case& call, Snapshot& result) {
    return with_wide_type(result, [&]<class Wide>() {
        const Wide c = scalar_of<Wide>(call, "alpha"), s = scalar_of<Wide>(call, "beta");
        const Wide opposite = -to<Wide>(call.scalar("beta").value(), Op::conjugate);
        return compare_both<Wide>(call, result,
                                  [&](std::int64_t) { return std::array{c, s, opposite, c}; });
    });
}

const Registration plane({
    .name = "rot",
    .functions = batch_and_ex_forms("rot"),
    .operands = {scalar("alpha", 0.6).called("c") | real,
                 scalar("beta", {0.64, 0.48}, 0.8).called("s"), update("x", n), update("y", n)},
    .call = native<waveblas_rot>,
    .reference = plane_reference,
    .flops =
        [](const Case& call) {
            return flops_per_element(call, 6, call.scalar("beta").is_complex() ? 20 : 12);
        },
    .smoke_cases = {{"rot", long_vector}},
    .read_flags = read_types,
});

/// Members take -1, 0, 1 and -2 in turn. The default seed starts with the first.
double flag_of(const Case& call, std::int64_t member) {
    const bool is_shared = call.dense("h").layout().member_stride() == 0;
    return std::array{-2, -1, 0, 1}[(call.parameters().seed + (is_shared ? 0 : member)) % 4];
}

/// What a flag implies must not be read.
void set_flags(Case& call) {
    const DenseOperand& h = call.dense("h");
    assign(h, [&](Position at) {
        const double flag = flag_of(call, at.member);
        if (at.row == 0) return h.format().encode(flag);
        const bool is_implied = flag == -2 || flag == (at.row == 1 || at.row == 4 ? 0 : 1);
        return is_implied ? h.initial_gap(at.row) : h.initial(at);
    });
}

Mismatch modified_reference(const Case& call, Snapshot& result) {
    using Wide = long double;
    const Input<Wide> stored(call, "h");
    return compare_both<Wide>(call, result, [&](std::int64_t member) -> std::array<Wide, 4> {
        const auto h = [&](std::int64_t i) { return stored({i, 0, member}); };
        switch (static_cast<int>(flag_of(call, member))) {
            case -1: return {h(1), h(3), h(2), h(4)};
            case 0: return {1, h(3), h(2), 1};
            case 1: return {h(1), 1, -1, h(4)};
            default: return {1, 0, 0, 1};
        }
    });
}

const Registration modified({
    .name = "rotm",
    .functions = batch_forms("rotm"),
    .operands = {device_memory(), numbers(input("h", fixed(5)), 'c'), update("x", n),
                 update("y", n)},
    .call = native<waveblas_rotm>,
    .reference = modified_reference,
    .flops = [](const Case& call) { return flops_per_element(call, 6, 0); },
    .only_types = {WAVEBLAS_F32, WAVEBLAS_F64},
    .smoke_cases = {{"rotm", long_vector}},
    .prepare = set_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::rot
