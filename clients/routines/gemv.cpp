// y = alpha * op(A) * x + beta * y, where A is stored m x n

#include "harness/flags/blas_names.hpp"
#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/long_sum.hpp"

namespace waveblas::clients::signature::gemv {
namespace {

void read_flags(FlagReader& flags) {
    Parameters& p = flags.parameters;
    p.output_type = flags.problem.c_type().value_or(p.type);
    if (p.output_type != p.type) flags.expect_type("--c_type", p.output_type, compute_type(p.type));
    flags.expect_type("--compute_type", flags.problem.compute_type(), compute_type(p.type));
    flags.columns = {{"y_type", flag_name(*p.output_type)}};
}

void draw_flags(RandomCommand& command) {
    command.set("--c_type", command.type_or_wider(command.type));
}

Mismatch reference(const Case& call, Snapshot& result) {
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const auto beta = scalar_of<Wide>(call, "beta");
        const Input<Wide> a(call, "a");
        const DecodedInput<Wide> x(call, "x");
        const Input<Wide> y(call, "y");
        const Tolerance tolerance(result.format(), sum_roundings(a.longest_row()) + 2);
        return find_among_sums(result, a.longest_row(), [&](Position at) {
            const Span cols = a.nonzero_cols(at.row);
            const Sum<Wide> sum = fold(cols.size(), [&](std::int64_t term) {
                const std::int64_t col = cols.begin + term;
                return product(a({at.row, col, at.member}), x({col, 0, at.member}));
            });
            const Sum<Wide> old = product(beta, y(at));
            return tolerance.check(result, at, alpha * sum.value + old.value,
                                   magnitude(alpha) * sum.scale() + old.magnitudes);
        });
    });
}

double flops(const Case& call) {
    const auto rows = static_cast<double>(std::max<std::int64_t>(op_rows(call.parameters()), 1));
    const double length = static_cast<double>(call.dense("a").layout().nonzeros()) / rows;
    return flops_per_element(call, 2 * length + 2, 8 * length + 6);
}

template <Order order>
Parameters two_long_rows(std::int64_t scale) {
    return {.m = 2, .n = 20'000 * scale, .beta = device_scalar, .a = {.order = order}};
}

Parameters symmetric(std::int64_t scale) {
    return {.m = 130 + 50 * scale,
            .n = 130 + 50 * scale,
            .symmetry = Symmetry::symmetric,
            .beta = device_scalar};
}

void imply_band(Problem& p) {
    p.storage = Storage::banded;
}

Functions blas_names() {
    using enum Storage;
    Functions packed_forms = batch_forms("spmv", imply_mirrored<packed, Symmetry::symmetric>);
    packed_forms.front().name = dense_spmv;
    return batch_forms("gbmv", imply_band) +
           batch_forms("symv", imply_mirrored<full, Symmetry::symmetric>) +
           batch_forms("sbmv", imply_mirrored<banded, Symmetry::symmetric>) + packed_forms +
           batch_forms("hemv", imply_mirrored<full, Symmetry::hermitian>) +
           batch_forms("hbmv", imply_mirrored<banded, Symmetry::hermitian>) +
           batch_forms("hpmv", imply_mirrored<packed, Symmetry::hermitian>);
}

const Registration registration({
    .name = "gemv",
    .functions = batch_forms("gemv") + blas_names(),
    .operands = {scalar("alpha"),
                 input("a", op_rows, op_cols).times("alpha") | with_op | with_triangle |
                     with_symmetry | with_unit_diagonal | any_storage,
                 input("x", op_cols).times("alpha") | with_op, scalar("beta", 0),
                 output("y", op_rows).times("beta")},
    .call = native<waveblas_gemv>,
    .reference = reference,
    .flops = flops,
    .weight = 5,
    .smoke_cases = {{"gemv", two_long_rows<Order::col_major>},
                    {"gemv_row_major", two_long_rows<Order::row_major>},
                    {"gemv_symmetric", symmetric}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::gemv
