#include "sparse/vectors/gather/gather.hpp"

#include "api/overlap.hpp"

using namespace waveblas;

namespace {

waveblas_status run_gather(waveblas_handle handle, const GatherCall& call) {
    return run_routine(handle, call.zeroes ? "gather_zero" : "gather", [&](Handle& context) {
        call.check_views({}, {.repeats = !call.zeroes});
        const auto launch = gather_table().find({call.x.type, call.x.indexing.index_type});
        const bool has_work = call.check_entries(context);
        call.check_indices_apart(IndexedPair::Output::values);
        if (call.zeroes) call.check_y_apart();

        if (context.log) {
            context.log->record(call.describe(context, call.zeroes ? "gthrz" : "gthr"));
        }
        if (!has_work) return;
        if (call.zeroes || !call.values_overlap_y()) return launch(context, call);
        Scratch scratch(context);
        GatherCall staged = call;
        staged.x.values = scratch.take<char>(call.value_bytes());
        launch(context, staged);
        copy_on_device(context, const_cast<void*>(call.x.values), staged.x.values,
                       call.value_bytes());
    });
}

}  // namespace

waveblas_status waveblas_gather(waveblas_handle handle, waveblas_vector y,
                                waveblas_sparse_vector x) {
    return run_gather(handle, {{x, y}, false});
}

waveblas_status waveblas_gather_zero(waveblas_handle handle, waveblas_vector y,
                                     waveblas_sparse_vector x) {
    return run_gather(handle, {{x, y}, true});
}
