#include "sparse/convert/count_nonzeros/count_nonzeros.hpp"

#include "api/overlap.hpp"
#include "sparse/primitives/conversion.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const CountNonzerosCall& call) {
    const auto& [a, counts, total] = call;
    CallDescription description(context, "nnz");
    description.type("r", a.type)
        .type("c_type", total.type)
        .shape("m", a.rows)
        .shape("n", a.cols)
        .address("a", a.data)
        .shape("order", is_col_major(a) ? 1 : 0)
        .shape("denseld", leading_dimension(a))
        .result(total);
    if (counts.data == nullptr) return description.shape("counts", "absent");
    if (counts.type == WAVEBLAS_I64) description.shape("indextype", "d");
    return description.address("counts", counts.data);
}

}  // namespace

void waveblas::check_counts(const waveblas_vector& counts, const waveblas_matrix& a) {
    if (counts.data == nullptr) return check_view("counts", counts);
    check_integers("counts", counts, a.cols);
    check_extent("counts", "elements", counts.size, a.rows);
}

waveblas_status waveblas_count_nonzeros(waveblas_handle handle, waveblas_matrix a,
                                        waveblas_vector counts, waveblas_result total) {
    return run_routine(handle, "count_nonzeros", [&](Handle& context) {
        check_view("a", a);
        check_counts(counts, a);
        check_result("total", total, 1);
        const auto launch = count_nonzeros_table().find({a.type, total.type});
        if (!is_empty(a)) check_data("a", a);
        check_pointer("total", "data", total.data, alignment_of(total.type));
        check_apart("a", a, "counts", as_column(counts));
        if (total.kind == WAVEBLAS_RESULT_HOST) {
            context.require_waiting();
        } else {
            check_apart("total", as_column(total.data, total.type, 1), "counts", as_column(counts));
        }

        const CountNonzerosCall call{a, counts, total};
        if (context.log) context.log->record(describe(context, call));
        launch(context, call);
    });
}
