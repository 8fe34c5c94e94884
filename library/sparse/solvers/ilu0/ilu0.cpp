#include "sparse/solvers/ilu0/ilu0.hpp"

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const char* suffix, const Ilu0Call& call) {
    CallDescription description(context, join(format_name(call.a), suffix));
    description.type("r", call.a.type)
        .shape("m", call.a.rows)
        .shape("sizennz", call.a.entries)
        .address("a", call.a.values);
    return call.report.describe(describe_storage(description, call.a));
}

/// The values that the plan reaches, which in a slice are not the first.
waveblas_matrix planned_values(const Ilu0Call& call) {
    return as_column(advanced(call.a.values, call.a.type, call.plan.first_value), call.a.type,
                     call.plan.entries);
}

waveblas_status factor(waveblas_handle handle, const char* routine, Factorisation kind,
                       const waveblas_sparse_matrix& a, const waveblas_scalar& threshold,
                       const waveblas_scalar& boost, const waveblas_result& pivots) {
    return run_routine(handle, routine, [&](Handle& context) {
        check_square_operand(context, a, {}, /*with_values=*/true);
        const auto launch = ilu0_table().find({a.type});
        Ilu0Call call{kind,
                      required_plan<FactorPlan>(context, a),
                      a,
                      {"pivots", pivots, Report::integers, 2},
                      read_threshold("threshold", threshold, a.type),
                      read_scalar("boost", boost, a.type)};
        call.report.check(context, /*required=*/true);
        SparseArrays("a", a).check_apart_from_each_other();
        call.report.check_apart("a", planned_values(call));

        if (context.log) {
            context.log->record(describe(context, routine, call)
                                    .scalar("threshold", call.threshold)
                                    .scalar("boost", call.boost));
        }
        Scratch scratch(context);
        read_first(context, scratch, call.threshold, planned_values(call));
        read_first(context, scratch, call.boost, planned_values(call));
        launch(context, call);
    });
}

}  // namespace

waveblas_status waveblas_create_factor_plan(waveblas_handle handle, waveblas_sparse_matrix a,
                                            waveblas_plan* plan) {
    return create_plan(handle, "create_factor_plan", a, {}, plan, analyse_factors);
}

waveblas_status waveblas_ilu0(waveblas_handle handle, waveblas_sparse_matrix a,
                              waveblas_scalar threshold, waveblas_scalar boost,
                              waveblas_result pivots) {
    return factor(handle, "ilu0", Factorisation::lu, a, threshold, boost, pivots);
}

waveblas_status waveblas_ic0(waveblas_handle handle, waveblas_sparse_matrix a,
                             waveblas_scalar threshold, waveblas_scalar boost,
                             waveblas_result pivots) {
    return factor(handle, "ic0", Factorisation::cholesky, a, threshold, boost, pivots);
}

waveblas_status waveblas_ilu0_sweep(waveblas_handle handle, waveblas_sparse_matrix a,
                                    waveblas_vector y, waveblas_result norms) {
    return run_routine(handle, "ilu0_sweep", [&](Handle& context) {
        check_square_operand(context, a, {}, /*with_values=*/true);
        check_view("y", y);
        check_same_type("y", y.type, a.type);
        check_extent("y", "elements", y.size, a.entries * values_per_entry(a));
        if (y.increment != 1)
            fail(WAVEBLAS_INVALID_SIZE, "y.increment is ", y.increment, ", expected 1");
        const auto launch = ilu0_table().find({a.type});
        const Ilu0Call call{.kind = Factorisation::lu_sweep,
                            .plan = required_plan<FactorPlan>(context, a),
                            .a = a,
                            .report = {"norms", norms, Report::reals, 2},
                            .iterate = y.data};
        call.report.check(context);
        if (!is_empty(y)) {
            check_data("y", y);
            check_entries_apart(context, "a", a, "y", as_column(y));
            call.report.check_apart("y", as_column(y));
        }

        if (context.log)
            context.log->record(describe(context, "ilu0_sweep", call).address("y", y.data));
        launch(context, call);
    });
}
