#include "sparse/vectors/sparse_dot/sparse_dot.hpp"

using namespace waveblas;

waveblas_status waveblas_sparse_dot(waveblas_handle handle, waveblas_sparse_vector x,
                                    waveblas_vector y, waveblas_result result) {
    return run_routine(handle, "sparse_dot", [&](Handle& context) {
        const SparseDotCall call{{x, y}, result};
        call.check_views({.conjugate = true}, {.conjugate = true, .repeats = true});
        check_result("result", result, 1);
        const auto launch = sparse_dot_table().find({x.type, result.type, x.indexing.index_type});
        check_pointer("result", "data", result.data, alignment_of(result.type));
        if (result.kind == WAVEBLAS_RESULT_HOST) context.require_waiting();
        call.check_entries(context);

        if (context.log) {
            const bool conjugates = is_complex(x.type) && is_conjugated(x);
            context.log->record(call.describe(context, conjugates ? "dotci" : "doti")
                                    .type("c_type", result.type)
                                    .result(result));
        }
        launch(context, call);
    });
}
