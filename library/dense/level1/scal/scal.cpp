#include "dense/level1/scal/scal.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const ScalCall& call) {
    const auto& [alpha, x] = call;
    return CallDescription(context, join("scal", batch_suffix(x.batch), "_ex"))
        .type("a_type", alpha.type)
        .type("b_type", x.type)
        .type("compute_type", type_info(x.type).compute)
        .shape("n", x.size)
        .scalar("alpha", alpha)
        .vector("x", x, x.batch)
        .batch_count(x.batch);
}

}  // namespace

waveblas_status waveblas_scal(waveblas_handle handle, waveblas_scalar alpha, waveblas_vector x) {
    return run_routine(handle, "scal", [&](Handle& context) {
        check_view("x", x, dense_output);
        const auto launch = scal_table().find({scalar_type("alpha", alpha, x.type), x.type});
        ScalCall call{read_scalar("alpha", alpha, x.type), x};
        const bool empty = is_empty(x);
        if (!empty) check_data("x", x);

        if (context.log) context.log->record(describe(context, call));
        if (empty || call.alpha.known_to_be(1)) return;
        Scratch scratch(context);
        read_first(context, scratch, call.alpha, as_column(x));
        launch(context, call);
    });
}
