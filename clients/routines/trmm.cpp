// C = alpha * op(A) * op(B), or with inverse(op(A)), or with that on the right, where A is
// triangular

#include <stdexcept>

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/triangular.hpp"

namespace waveblas::clients::signature::trmm {
namespace {

void read_flags(FlagReader& flags) {
    const Problem& problem = flags.problem;
    Parameters& p = flags.parameters;
    if (problem.function.is_ex) p.type = problem.compute_type().value_or(p.type);
    p.side = problem.side().value_or(Side::left);
    flags.columns = {{"side", name_of(side_names, p.side)}};
    // A log of rocBLAS shows a separate C only by its layout.
    if (problem.out_of_place() ||
        (problem.ldc.peek() != 0 && problem.ldc.peek() != problem.ldb.peek()))
        return;
    if (transposes(p.op_b.value_or(Op::none)))
        throw std::invalid_argument("B can be transposed only with --outofplace");
    p.in_place = InPlace::b;
}

void draw_flags(RandomCommand& command) {
    command.drawn.side = command.any_of({Side::left, Side::right});
    command.set("--side", name_of(side_names, command.drawn.side));
    if (command.one_in(2)) {
        command.arguments.emplace_back("--outofplace");
    } else {
        command.drawn.in_place = InPlace::b;
    }
}

double flops(const Case& call) {
    const Parameters& p = call.parameters();
    return triangular_flops(call, p.side == Side::left ? p.n : p.m);
}

template <int cols>
Parameters in_place(std::int64_t scale) {
    return {.m = 40 + 30 * scale, .n = cols, .alpha = device_scalar, .in_place = InPlace::b};
}

template <WithTriangle action>
Routine on_matrix(const char* name, const Functions& functions, decltype(Routine::call) call,
                  const std::vector<SmokeCase>& smoke_cases) {
    const Operand a = input("a", side, side).times("alpha") | with_op | with_triangle |
                      needs_triangle | with_unit_diagonal;
    return {
        .name = name,
        .functions = functions,
        .operands = {scalar("alpha"), action == WithTriangle::solve ? a | solved_with : a,
                     input("b", m, n).times("alpha") | with_op | replaces_b,
                     output("c", m, n) | replaces_b},
        .call = call,
        .reference = [](const Case& subject,
                        Snapshot& c) { return triangular_reference(subject, c, action, "b"); },
        .flops = flops,
        .takes_halves = false,
        .weight = 3,
        .smoke_cases = smoke_cases,
        .read_flags = read_flags,
        .draw_flags = draw_flags,
        .prepare = transpose_if_right,
    };
}

const Registration products(on_matrix<WithTriangle::multiply>("trmm", batch_forms("trmm"),
                                                              native<waveblas_trmm>,
                                                              {{"trmm", in_place<9>}}));
const Registration solves(
    on_matrix<WithTriangle::solve>("trsm", batch_and_ex_forms("trsm"), native<waveblas_trsm>,
                                   {{"trsm", in_place<9>}, {"trsm_few_sides", in_place<2>}}));

}  // namespace
}  // namespace waveblas::clients::signature::trmm
