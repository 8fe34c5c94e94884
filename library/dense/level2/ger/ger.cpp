#include "dense/level2/ger/ger.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const GerCall& call) {
    const auto& [alpha, x, y, a, adds_mirror_image] = call;
    const bool conjugates = is_complex(a.type) && is_conjugated(y);
    const char* const stem = adds_mirror_image ? "ger2" : conjugates ? "gerc" : "ger";
    auto description =
        CallDescription(context, join(stem, batch_suffix(a.batch))).type("r", a.type);
    if (!adds_mirror_image) description.shape("m", a.rows);
    return description.shape("n", a.cols)
        .scalar("alpha", alpha)
        .vector("x", x, a.batch)
        .vector("y", adds_mirror_image ? y : unconjugated(y), a.batch)
        .matrix("a", a, a.batch)
        .batch_count(a.batch)
        .structure(a);
}

waveblas_status run_ger(waveblas_handle handle, const char* routine, waveblas_scalar alpha,
                        waveblas_vector x, waveblas_vector y, waveblas_matrix a,
                        bool adds_mirror_image) {
    return run_routine(handle, routine, [&](Handle& context) {
        check_view("a", a, with_any_structure(dense_output));
        check_structured_type("a", a);
        if (adds_mirror_image && !is_mirrored(a))
            fail(WAVEBLAS_INVALID_VALUE, "a is marked neither symmetric nor Hermitian");
        check_input("x", x, a.rows, a.type, a.batch);
        check_input("y", y, a.cols, a.type, a.batch);
        const auto launch = ger_table().find({a.type});
        Scalar factor = read_scalar("alpha", alpha, a.type);
        NullOperands nulls(context);
        if (!is_empty(a)) {
            nulls.allow("x", x.data, factor);
            nulls.allow("y", y.data, factor);
            nulls.allow("a", a.data, factor);
        }
        const bool has_work = !is_empty(a) && !factor.known_to_be(0);
        if (has_work) {
            check_data("x", x);
            check_data("y", y);
            check_data("a", a);
            check_apart("x", as_column(x), "a", a);
            check_apart("y", as_column(y), "a", a);
        }

        GerCall call = with_col_major_a({factor, x, y, a, adds_mirror_image});
        if (context.log) context.log->record(describe(context, call));
        nulls.guard("a", a, [&] {
            if (!has_work) return;
            Scratch scratch(context);
            read_first(context, scratch, call.alpha, a);
            launch(context, call);
        });
    });
}

}  // namespace

waveblas_status waveblas_ger(waveblas_handle handle, waveblas_scalar alpha, waveblas_vector x,
                             waveblas_vector y, waveblas_matrix a) {
    return run_ger(handle, "ger", alpha, x, y, a, /*adds_mirror_image=*/false);
}

waveblas_status waveblas_ger2(waveblas_handle handle, waveblas_scalar alpha, waveblas_vector x,
                              waveblas_vector y, waveblas_matrix a) {
    return run_ger(handle, "ger2", alpha, x, y, a, /*adds_mirror_image=*/true);
}
