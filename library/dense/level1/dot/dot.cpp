#include "dense/level1/dot/dot.hpp"

#include "api/views.hpp"

using namespace waveblas;

waveblas_status waveblas_dot(waveblas_handle handle, waveblas_vector x, waveblas_vector y,
                             waveblas_result result) {
    return run_routine(handle, "dot", [&](Handle& context) {
        const DotCall call{x, y, result};
        const auto launch = dot_table().find(call.check_views());
        const bool has_work = call.check_pointers(context);

        if (context.log) {
            const bool conjugates = is_complex(x.type) && is_conjugated(x);
            context.log->record(
                call.describe(context, conjugates ? "dotc" : "dot").vector("y", y, call.batch()));
        }
        if (has_work) call.run(context, [&](const DotCall& own) { launch(context, own); });
    });
}
