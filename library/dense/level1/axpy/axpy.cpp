#include "dense/level1/axpy/axpy.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level1/copy/copy.hpp"
#include "dense/null_operands/null_operands.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const AxpyCall& call) {
    const auto& [alpha, x, y] = call;
    return CallDescription(context, join("axpy", batch_suffix(y.batch)))
        .type("r", y.type)
        .shape("n", y.size)
        .scalar("alpha", alpha)
        .vector("x", x, y.batch)
        .vector("y", y, y.batch)
        .batch_count(y.batch);
}

}  // namespace

waveblas_status waveblas_axpy(waveblas_handle handle, waveblas_scalar alpha, waveblas_vector x,
                              waveblas_vector y) {
    return run_routine(handle, "axpy", [&](Handle& context) {
        check_view("y", y, dense_output);
        check_input("x", x, y.size, y.type, y.batch);
        const auto launch = axpy_table().find({y.type});
        AxpyCall call{read_scalar("alpha", alpha, y.type), x, y};
        NullOperands nulls(context);
        if (!is_empty(y)) {
            nulls.allow("x", x.data, call.alpha);
            nulls.allow("y", y.data, call.alpha);
        }
        const bool has_work = !is_empty(y) && !call.alpha.known_to_be(0);
        if (has_work) {
            check_data("x", x);
            check_data("y", y);
        }

        if (context.log) context.log->record(describe(context, call));
        nulls.guard("y", as_column(y), [&] {
            if (!has_work) return;
            Scratch scratch(context);
            read_first(context, scratch, call.alpha, as_column(y));
            call.x = read_first(context, scratch, x, y);
            launch(context, call);
        });
    });
}
