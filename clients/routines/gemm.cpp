// D = alpha * op(A) * op(B) + beta * op(C); gemm2 also adds the mirror image of the product

#include "harness/flags/blas_names.hpp"
#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/dense_product.hpp"
#include "harness/references/inputs.hpp"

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

void make_beta_real_if_hermitian(Parameters& p) {
    if (p.symmetry == Symmetry::hermitian && !p.mirrored_factor && format_of(p.type).is_complex())
        p.beta.type = real_type(p.type);
}

void read_flags(FlagReader& flags) {
    read_types(flags);
    flags.read_separate_d();
    make_beta_real_if_hermitian(flags.parameters);
}

void draw_flags(RandomCommand& command) {
    if (command.type != WAVEBLAS_I8) command.set("--c_type", command.type_or_wider(command.type));
    if (command.one_in(command.type == WAVEBLAS_F32 ? 3 : 20)) command.set("--math_mode", 1);
    command.draw_separate_d();
    make_beta_real_if_hermitian(command.drawn);
}

template <int products>
double flops(const Case& call) {
    const auto terms =
        static_cast<double>(products * std::max<std::int64_t>(call.parameters().k, 1));
    return flops_per_element(call, 2 * terms, 8 * terms);
}

/// BLAS calls the symmetric factor A, on either side.
template <Symmetry symmetry>
void imply_mirrored_factor(Problem& p) {
    if (p.triangle() == Triangle::whole) p.triangle = Triangle::upper;
    p.symmetry = symmetry;
    p.side = p.side().value_or(Side::left);
    p.swaps_factors = p.side() == Side::right;
    p.k = p.swaps_factors ? p.n() : p.m();
    p.op_a = Op::none;
    p.op_b = Op::none;
}

/// B is stored as A is, and with `has_twins` it is A.
template <Symmetry symmetry, bool has_twins = false>
void imply_rank_k(Problem& p) {
    imply_triangle(p, Storage::full, symmetry);
    p.side = std::nullopt;
    p.has_twins = has_twins;
    const Op turn = symmetry == Symmetry::hermitian ? Op::conjugate_transpose : Op::transpose;
    p.op_b = transposes(p.op_a()) ? Op::none : turn;
    if (symmetry != Symmetry::hermitian) return;
    p.beta.imag = 0;
    if (has_twins) p.alpha.imag = 0;
}

void imply_gemmt(Problem& p) {
    imply_triangle(p, Storage::full);
    p.side = std::nullopt;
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

Parameters symmetric_factor(std::int64_t scale) {
    return {.m = 30 + 10 * scale,
            .n = 9,
            .k = 30 + 10 * scale,
            .alpha = device_scalar,
            .mirrored_factor = Side::left};
}

Parameters hermitian_update(std::int64_t scale) {
    return {.type = WAVEBLAS_C32,
            .m = 9,
            .n = 9,
            .k = 3000 * scale,
            .symmetry = Symmetry::hermitian,
            .alpha = device_scalar};
}

std::vector<Operand> operands(bool adds_mirror_image) {
    const Operand a = input("a", m, k).times("alpha") | with_op;
    const Operand b = input("b", k, n).times("alpha").twin_of("a") | with_op;
    const Operand d = output("d", m, n) | either_order | with_triangle | with_symmetry;
    return {scalar("alpha"),
            adds_mirror_image ? a : a | with_symmetry,
            adds_mirror_image ? b : b | with_symmetry,
            scalar("beta", 0),
            input("c", m, n).times("beta") | with_op | addend,
            adds_mirror_image ? d | needs_symmetry : d};
}

const Registration products({
    .name = "gemm",
    .functions = batch_and_ex_forms("gemm") + batch_forms("gemmt", imply_gemmt) +
                 batch_forms("symm", imply_mirrored_factor<Symmetry::symmetric>) +
                 batch_forms("hemm", imply_mirrored_factor<Symmetry::hermitian>) +
                 batch_forms("syrk", imply_rank_k<Symmetry::symmetric, true>) +
                 batch_forms("herk", imply_rank_k<Symmetry::hermitian, true>) +
                 batch_forms("syrkx", imply_rank_k<Symmetry::symmetric>) +
                 batch_forms("herkx", imply_rank_k<Symmetry::hermitian>),
    .operands = operands(false),
    .call = native<waveblas_gemm>,
    .reference = [](const Case& call, Snapshot& d) { return dense_product_reference(call, d); },
    .flops = flops<1>,
    .integer_types = {WAVEBLAS_I8},
    .weight = 7,
    .smoke_cases = {{"gemm", split_sums}, {"gemm_symmetric", symmetric_factor}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
    .complete = make_beta_real_if_hermitian,
});

const Registration rank_2k({
    .name = "gemm2",
    .functions = batch_forms("gemm2") + batch_forms("syr2k", imply_rank_k<Symmetry::symmetric>) +
                 batch_forms("her2k", imply_rank_k<Symmetry::hermitian>),
    .operands = operands(true),
    .call = native<waveblas_gemm2>,
    .reference =
        [](const Case& call, Snapshot& d) {
            return dense_product_reference(call, d, plain_products, /*adds_mirror_image=*/true);
        },
    .flops = flops<2>,
    .takes_halves = false,
    .smoke_cases = {{"gemm2", hermitian_update}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
    .complete = make_beta_real_if_hermitian,
});

}  // namespace
}  // namespace waveblas::clients::signature::gemm
