// C = alpha * op(A) * op(B) + beta * C, where B is sparse

#include "harness/references/sparse_product.hpp"

namespace waveblas::clients::signature::gemmi {
namespace {

template <waveblas_format format, Order order = Order::col_major, int rows = 40>
Parameters skewed(std::int64_t scale) {
    return {.type = WAVEBLAS_F64,
            .matrix = share(power_law_matrix(100 * scale, 6000, 12'000 * scale)),
            .m = rows,
            .alpha = device_scalar,
            .beta = device_scalar,
            .sparse = {.format = format},
            .a = {.order = order},
            .c = {.order = order}};
}

// The default is the orientation of rocSPARSE: A times the transpose of a CSR matrix.
const Registration registration({
    .name = "gemmi",
    .functions = {{"gemmi"}},
    .operands = {scalar("alpha"), input("a", m, k).times("alpha") | with_op,
                 sparse(input("b", k, n)).times("alpha").by_default(Op::transpose) | with_op |
                     any_format,
                 scalar("beta", 0), output("c", m, n).times("beta") | either_order},
    .call = native<waveblas_gemmi>,
    .reference = sparse_product_reference,
    .flops = sparse_product_flops,
    .weight = 6,
    .smoke_cases = {{"gemmi", skewed<WAVEBLAS_CSR>},
                    {"gemmi_regrouped", skewed<WAVEBLAS_CSC>},
                    {"gemmi_atomic", skewed<WAVEBLAS_CSC, Order::col_major, 3>},
                    {"gemmi_thin", skewed<WAVEBLAS_CSR, Order::col_major, 1>},
                    {"gemmi_row_major", skewed<WAVEBLAS_CSR, Order::row_major>}},
});

}  // namespace
}  // namespace waveblas::clients::signature::gemmi
