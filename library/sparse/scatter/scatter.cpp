#include "sparse/scatter/scatter.hpp"

#include "core/call_description.hpp"
#include "core/views.hpp"
#include "sparse/common/index_check.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const ScatterCall& call) {
    const auto& [x, y] = call;
    const auto index_type = static_cast<waveblas_type>(x.indexing.index_type);
    return CallDescription(context, "sctr")
        .type("r", x.type)
        .shape("m", x.size)
        .shape("sizennz", x.entries)
        .address("values", x.values)
        .address("indices", x.indices)
        .address("y", y.data)
        .shape("incy", y.increment)
        .indexing(waveblas_indices(index_type, index_type, x.indexing.base));
}

}  // namespace

waveblas_status waveblas_scatter(waveblas_handle handle, waveblas_sparse_vector x,
                                 waveblas_vector y) {
    return run_routine(handle, "scatter", [&](Context& context) {
        check_view("x", x);
        check_view("y", y);
        check_same_type("y", y.type, x.type);
        check_extent("y", "elements", y.size, x.size);
        const auto launch = scatter_table().find({x.type, x.indexing.index_type});
        if (x.entries > 0) {
            check_data("x", x);
            check_data("y", y);
            if (context.checks_indices()) check_indices(context, "x", x);
        }

        const ScatterCall call{x, y};
        if (context.log) context.log->record(describe(context, call));
        if (x.entries > 0) launch(context, call);
    });
}
