// iamax and iamin: the first position of the largest or smallest |real| + |imaginary|

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/long_sum.hpp"

namespace waveblas::clients::signature::iamax {
namespace {

/// The first element with the largest key.
struct Leader {
    double key = -HUGE_VAL;
    std::int64_t position = -1;

    void operator+=(const Leader& later) {
        if (later.key > key) *this = later;
    }
};

template <int sign>
Mismatch reference(const Case& call, Snapshot& result) {
    const Parameters& p = call.parameters();
    const Input<Value> x(call, "x");
    return find_among_sums(result, p.n, [&](Position at) {
        const Leader leader = fold(p.n, [&](std::int64_t i) {
            const double key = magnitude(x({i, 0, at.row}));
            // As in BLAS, the parts are added in their own precision, which decides what is a tie.
            return Leader{sign * (p.type == WAVEBLAS_C32 ? static_cast<float>(key) : key), i};
        });
        const auto position = static_cast<double>(leader.position + p.first_position);
        return Tolerance::exact(result.format()).check(result, at, position, 0);
    });
}

void draw_flags(RandomCommand& command) {
    command.set("--c_type", command.any_of({WAVEBLAS_I32, WAVEBLAS_I64}));
    command.set("--first_position", command.between(0, 1));
}

template <auto function, int sign>
Routine search(const char* name) {
    return {
        .name = name,
        .functions = batch_forms(name),
        .operands = {input("x", n) | ignores_conjugation,
                     integer("base",
                             [](const Parameters& p) -> std::int64_t { return p.first_position; }),
                     result("result", [](waveblas_type) { return WAVEBLAS_I64; })},
        .call = native<function>,
        .reference = reference<sign>,
        .smoke_cases = {{name, long_vector}},
        .read_flags =
            [](FlagReader& flags) {
                flags.parameters.first_position = flags.problem.first_position();
            },
        .draw_flags = draw_flags,
    };
}

const Registration iamax(search<waveblas_iamax, 1>("iamax"));
const Registration iamin(search<waveblas_iamin, -1>("iamin"));

}  // namespace
}  // namespace waveblas::clients::signature::iamax
