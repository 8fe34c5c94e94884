#include "dense/level3/semiring_gemm/semiring_gemm.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

waveblas_status waveblas_semiring_gemm(waveblas_handle handle, int32_t semiring,
                                       waveblas_scalar alpha, waveblas_matrix a, waveblas_matrix b,
                                       waveblas_scalar beta, waveblas_matrix c, waveblas_matrix d) {
    return run_routine(handle, "semiring_gemm", [&](Handle& context) {
        if (semiring < WAVEBLAS_MIN_PLUS || semiring > WAVEBLAS_MIN_PLUS_CAPPED)
            fail(WAVEBLAS_INVALID_VALUE, "semiring has the unknown value ", semiring);
        check_view("d", d, dense_output);
        check_view("a", a, dense_input);
        check_view("b", b, dense_input);
        check_view("c", c, dense_input);
        check_same_type("a", a.type, d.type);
        check_agreement({{}, a, b, {}, c, d});
        const auto launch = semiring_gemm_table().find({d.type});
        GemmCall call{read_scalar("alpha", alpha, d.type), a, b,
                      read_scalar("beta", beta, d.type),   c, d};
        NullOperands nulls(context);
        if (!is_empty(d)) {
            allow_null_operands(nulls, call);
            check_product_data(call);
        }

        call = with_col_major_output(call);
        if (context.log) {
            constexpr const char* names[] = {"min_plus", "plus_min", "min_plus_capped"};
            context.log->record(
                describe_product(context, names[semiring - WAVEBLAS_MIN_PLUS], call));
        }
        if (is_empty(d)) return;
        nulls.guard("d", call.d, [&] {
            Scratch scratch(context);
            read_first(context, scratch, call.alpha, d);
            read_first(context, scratch, call.beta, d);
            launch(context, {static_cast<waveblas_semiring>(semiring), call});
        });
    });
}
