// y = alpha * op(A) * x + beta * y, where A is sparse and stored m x n

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/sparse_product.hpp"

namespace waveblas::clients::signature::spmv {
namespace {

/// -r is the type of y.
void read_flags(FlagReader& flags) {
    Parameters& p = flags.parameters;
    p.output_type = p.type;
    p.type = flags.problem.x_type().value_or(p.type == WAVEBLAS_I32 ? WAVEBLAS_I8 : p.type);
    p.sparse_type = flags.problem.a_type().value_or(p.type);
    flags.columns = {{"a_type", flag_name(*p.sparse_type)}, {"x_type", flag_name(p.type)}};
}

void draw_flags(RandomCommand& command) {
    if (is_padded(command.function.format)) return;
    waveblas_type x = command.type == WAVEBLAS_I32 ? WAVEBLAS_I8 : command.type;
    if (x == WAVEBLAS_F32) x = command.any_of({x, x, WAVEBLAS_I8, WAVEBLAS_F16, WAVEBLAS_BF16});
    waveblas_type a = x;
    if (x == WAVEBLAS_F64 || x == WAVEBLAS_C32) a = command.any_of({x, WAVEBLAS_F32});
    if (x == WAVEBLAS_C64) a = command.any_of({x, WAVEBLAS_F64, WAVEBLAS_C32});
    command.set("--a_type", a);
    command.set("--x_type", x);
}

template <waveblas_format format, bool planned = false, waveblas_type type = WAVEBLAS_F64>
Parameters skewed(std::int64_t scale) {
    return {.type = type,
            .matrix = share(power_law_matrix(100 * scale, 3000, 5000 * scale)),
            .alpha = device_scalar,
            .beta = device_scalar,
            .sparse = {.format = format},
            .planned = planned};
}

const Registration registration({
    .name = "spmv",
    .functions = Functions{{"spmv"}} + format_forms("mv", all_formats),
    .operands = {scalar("alpha"),
                 sparse(input("a", op_rows, op_cols)).times("alpha") | with_op | with_symmetry |
                     with_plan,
                 input("x", op_cols).times("alpha") | with_op, scalar("beta", 0),
                 output("y", op_rows).times("beta")},
    .call = native<waveblas_spmv>,
    .reference = sparse_product_reference,
    .flops = sparse_product_flops,
    .integer_types = {WAVEBLAS_I32},
    .weight = 9,
    .smoke_cases = {{"spmv", skewed<WAVEBLAS_CSR>},
                    {"spmv_planned", skewed<WAVEBLAS_CSR, true>},
                    {"spmv_csc_f16", skewed<WAVEBLAS_CSC, false, WAVEBLAS_F16>},
                    {"spmv_coo", skewed<WAVEBLAS_COO>}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
    .leading_columns = {"M", "N", "nnz"},
});

}  // namespace
}  // namespace waveblas::clients::signature::spmv
