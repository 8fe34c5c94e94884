#include "sparse/vectors/scatter/scatter.hpp"

#include "api/overlap.hpp"

using namespace waveblas;

waveblas_status waveblas_scatter(waveblas_handle handle, waveblas_sparse_vector x,
                                 waveblas_vector y) {
    return run_routine(handle, "scatter", [&](Handle& context) {
        ScatterCall call{x, y};
        call.check_views();
        const auto launch = scatter_table().find({x.type, x.indexing.index_type});
        const bool has_work = call.check_entries(context);
        call.check_indices_apart(IndexedPair::Output::y);

        if (context.log) context.log->record(call.describe(context, "sctr"));
        if (!has_work) return;
        Scratch scratch(context);
        if (call.values_overlap_y()) {
            char* const copy = scratch.take<char>(call.value_bytes());
            copy_on_device(context, copy, x.values, call.value_bytes());
            call.x.values = copy;
        }
        launch(context, call);
    });
}
