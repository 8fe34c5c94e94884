// D = alpha * op(A) * op(B) + beta * op(C)

#include <stdexcept>

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/dense_product.hpp"

namespace waveblas::clients::signature::gemm {
namespace {

waveblas_type sum_type(waveblas_type factors) {
    return factors == WAVEBLAS_I8 ? WAVEBLAS_I32 : compute_type(factors);
}

void read_types(FlagReader& flags) {
    const Problem& problem = flags.problem;
    const waveblas_type type = flags.parameters.type;
    const waveblas_type plain = type == WAVEBLAS_I8 ? WAVEBLAS_I32 : type;
    const waveblas_type output = problem.c_type().value_or(problem.d_type().value_or(plain));
    flags.expect_type("--b_type", problem.b_type(), type);
    if (output != plain) flags.expect_type("--c_type", output, sum_type(type));
    flags.expect_type("--d_type", problem.d_type(), output);
    // Sums of halves are made in f32, even where a log of rocBLAS says f16.
    if (problem.compute_type() != output)
        flags.expect_type("--compute_type", problem.compute_type(), sum_type(type));
    if (problem.compute_type() == WAVEBLAS_F16)
        flags.parameters.alpha.type = flags.parameters.beta.type = WAVEBLAS_F16;
    flags.parameters.output_type = output;
    flags.parameters.math_mode = problem.math_mode();
    flags.columns = {{"c_type", flag_name(output)},
                     {"math_mode", name_of(math_mode_names, problem.math_mode())}};
}

/// A log of rocBLAS shows a separate D only by its layout.
bool has_separate_d(const Problem& p) {
    const bool has_own_layout = (p.ldd.peek() != 0 && p.ldd.peek() != p.ldc.peek()) ||
                                (p.stride_d.peek() && p.stride_d.peek() != p.stride_c.peek());
    return p.out_of_place() || (p.function.is_ex && has_own_layout);
}

void read_flags(FlagReader& flags) {
    read_types(flags);
    if (has_separate_d(flags.problem)) return;
    if (transposes(flags.parameters.op_c))
        throw std::invalid_argument("C can be transposed only with --outofplace");
    flags.parameters.in_place = InPlace::c;
}

void draw_flags(RandomCommand& command) {
    if (command.type != WAVEBLAS_I8) command.set("--c_type", command.type_or_wider(command.type));
    if (command.one_in(command.type == WAVEBLAS_F32 ? 3 : 20)) command.set("--math_mode", 1);
    if (command.one_in(2)) {
        command.arguments.emplace_back("--outofplace");
    } else {
        command.drawn.in_place = InPlace::c;
    }
}

double written_elements(const Case& call) {
    return static_cast<double>(
        count_elements(call.parameters().triangle, call.output().layout().shape()));
}

double flops(const Case& call) {
    const Parameters& p = call.parameters();
    const std::int64_t per_element =
        std::max<std::int64_t>(p.k, 1) * format_of(p.type).product_flops();
    return written_elements(call) * static_cast<double>(per_element);
}

/// The other triangle does not move.
double floor_bytes(const Case& call, double bytes) {
    const DenseOperand& d = call.output();
    const double unwritten = static_cast<double>(d.layout().elements()) - written_elements(call);
    return bytes - (call.reads("c") ? 2 : 1) * unwritten * static_cast<double>(d.format().bytes());
}

Parameters split_sums(std::int64_t scale) {
    return {.m = 3,
            .n = 2 * scale,
            .k = 20'000,
            .op_a = Op::transpose,
            .alpha = device_scalar,
            .beta = device_scalar,
            .in_place = InPlace::c};
}

const Registration registration({
    .name = "gemm",
    .functions = batch_and_ex_forms("gemm"),
    .operands = {scalar("alpha"), input("a", m, k).times("alpha") | with_op,
                 input("b", k, n).times("alpha") | with_op, scalar("beta", 0),
                 input("c", m, n).times("beta") | with_op | addend,
                 output("d", m, n) | either_order | with_triangle},
    .call = native<waveblas_gemm>,
    .reference = [](const Case& call, Snapshot& d) { return dense_product_reference(call, d); },
    .flops = flops,
    .integer_types = {WAVEBLAS_I8},
    .weight = 6,
    .smoke_cases = {{"gemm", split_sums}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
    .floor_bytes = floor_bytes,
});

}  // namespace
}  // namespace waveblas::clients::signature::gemm
