#include "sparse/vectors/scatter/scatter.hpp"

using namespace waveblas;

waveblas_status waveblas_scatter(waveblas_handle handle, waveblas_sparse_vector x,
                                 waveblas_vector y) {
    return run_routine(handle, "scatter", [&](Handle& context) {
        const ScatterCall call{x, y};
        call.check_views();
        const auto launch = scatter_table().find({x.type, x.indexing.index_type});
        const bool has_work = call.check_entries(context);
        call.check_y_apart();

        if (context.log) context.log->record(call.describe(context, "sctr"));
        if (has_work) launch(context, call);
    });
}
