// C = alpha * op(A) * op(B) + beta * C, where A is sparse

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/sparse_product.hpp"

namespace waveblas::clients::signature::spmm {
namespace {

/// -r is the type of C.
void read_flags(FlagReader& flags) {
    Parameters& p = flags.parameters;
    p.output_type = p.type;
    p.sparse_type = p.type =
        flags.problem.a_type().value_or(p.type == WAVEBLAS_I32 ? WAVEBLAS_I8 : p.type);
    flags.columns = {{"a_type", flag_name(p.type)}};
}

void draw_flags(RandomCommand& command) {
    if (is_padded(command.function.format)) return;
    waveblas_type a = command.type == WAVEBLAS_I32 ? WAVEBLAS_I8 : command.type;
    if (a == WAVEBLAS_F32) a = command.any_of({a, a, a, WAVEBLAS_I8, WAVEBLAS_F16, WAVEBLAS_BF16});
    command.set("--a_type", a);
}

constexpr MatrixStorage adjacent{.batch = {WAVEBLAS_BATCH_STRIDED}};

template <waveblas_format format, int width>
Parameters skewed(std::int64_t scale) {
    return {.type = WAVEBLAS_F64,
            .matrix = share(power_law_matrix(30 * scale, 1000, 1500 * scale)),
            .n = width,
            .alpha = device_scalar,
            .beta = device_scalar,
            .sparse = {.format = format, .batch = SparseBatching{}},
            .b = adjacent,
            .c = adjacent,
            .batch_count = 2};
}

/// Only the first member is aligned, so the second takes another kernel and more scratch memory.
Parameters unlike_members(std::int64_t scale) {
    return {.matrix = share(power_law_matrix(300 * scale, 6000, 20'000 * scale)),
            .n = 4,
            .beta = device_scalar,
            .b = {.order = Order::row_major, .batch = {WAVEBLAS_BATCH_STRIDED, 6000 * 4 + 1}},
            .c = adjacent,
            .batch_count = 2};
}

const Registration registration({
    .name = "spmm",
    .functions = Functions{{"spmm"}} + format_forms("mm", all_formats) +
                 format_forms("mm_strided_batched", unpadded, WAVEBLAS_BATCH_STRIDED),
    .operands = {scalar("alpha"), sparse(input("a", m, k)).times("alpha") | with_op | with_symmetry,
                 input("b", k, n).times("alpha").order_as("orderB") | with_op, scalar("beta", 0),
                 output("c", m, n).times("beta").order_as("orderC")},
    .call = native<waveblas_spmm>,
    .reference = sparse_product_reference,
    .flops = sparse_product_flops,
    .integer_types = {WAVEBLAS_I32},
    .weight = 6,
    .smoke_cases = {{"spmm_thin", skewed<WAVEBLAS_CSR, 2>},
                    {"spmm_coo", skewed<WAVEBLAS_COO, 12>},
                    {"spmm_regrouped", skewed<WAVEBLAS_CSC, 33>},
                    {"spmm_column", skewed<WAVEBLAS_CSR, 1>},
                    {"spmm_of_unlike_members", unlike_members}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::spmm
