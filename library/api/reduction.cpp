#include "api/reduction.hpp"

#include "api/checks.hpp"

namespace waveblas {

TypeTuple ReductionCall::check_views() const {
    check_view("x", x, dense_input);
    check_input("y", y, x.size, x.type, batch());
    check_result("result", result, batch().count);
    return {x.type, result.type};
}

bool ReductionCall::check_pointers(const Context& context) const {
    if (batch().count == 0) return false;
    if (x.size > 0) {
        check_data("x", x);
        check_data("y", y);
    }
    check_pointer("result", "data", result.data, alignment_of(result.type));
    if (result.kind == WAVEBLAS_RESULT_HOST) context.require_waiting();
    return true;
}

bool ReductionCall::overwrites_input() const {
    if (result.kind != WAVEBLAS_RESULT_DEVICE) return false;
    const waveblas_matrix results = as_column(result.data, result.type, batch().count);
    return overlaps(as_column(x), results) || overlaps(as_column(y), results);
}

CallDescription ReductionCall::describe(const Context& context, const char* routine) const {
    return CallDescription(context, join(routine, batch_suffix(batch())))
        .type("r", x.type)
        .type("c_type", result.type)
        .shape("n", x.size)
        .vector("x", unconjugated(x), batch())
        .batch_count(batch())
        .result(result);
}

waveblas_status run_reduction(waveblas_handle handle, const char* routine,
                              DispatchTable<ReductionCall> table, const ReductionCall& call) {
    return run_routine(handle, routine, [&](Handle& context) {
        const auto launch = table.find(call.check_views());
        const bool has_work = call.check_pointers(context);
        if (context.log) context.log->record(call.describe(context, routine));
        if (has_work) call.run(context, [&](const ReductionCall& own) { launch(context, own); });
    });
}

}  // namespace waveblas
