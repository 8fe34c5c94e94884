#include "sparse/products/spmv/spmv.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "sparse/primitives/conversion.hpp"
#include "sparse/products/spmv/plan.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const SpmvCall& call, const waveblas_vector& x,
                         const waveblas_vector& y) {
    const waveblas_sparse_matrix& a = call.a;
    CallDescription description(context, join(format_name(a), "mv"));
    description.type("r", y.type)
        .type("a_type", a.type)
        .type("x_type", x.type)
        .operation("transposeA", false, is_conjugated(a))
        .shape("m", a.rows)
        .shape("n", a.cols)
        .shape("sizennz", a.entries)
        .shape("kind", symmetry_name(a))
        .shape("plan", a.plan != nullptr ? 1 : 0)
        .scalar("alpha", call.alpha)
        .address("a", a.values)
        .vector("x", x, y.batch)
        .scalar("beta", call.beta)
        .vector("y", y, y.batch);
    return describe_storage(description, a);
}

}  // namespace

waveblas_status waveblas_spmv(waveblas_handle handle, waveblas_scalar alpha,
                              waveblas_sparse_matrix a, waveblas_vector x, waveblas_scalar beta,
                              waveblas_vector y) {
    return run_routine(handle, "spmv", [&](Handle& context) {
        check_view("a", a, {.conjugate = true, .mirrored = true, .blocks = true, .slots = true});
        check_view("x", x, {.conjugate = true, .repeats = true});
        check_view("y", y);
        check_extent("x", "elements", x.size, a.cols);
        check_extent("y", "elements", y.size, a.rows);
        check_index_types("a", a);
        check_plan(context, "a", a);
        const auto launch = spmv_table().find({a.type, x.type, y.type});
        SpmvCall call{read_scalar("alpha", alpha, y.type), a, as_column(x),
                      read_scalar("beta", beta, y.type), as_column(y)};
        check_data(context, call, {"a", "x", "y"});

        if (context.log) context.log->record(describe(context, call, x, y));
        if (!call.has_work()) return;
        Scratch scratch(context);
        call.read_scalars_first(context, scratch);
        launch(context, call);
    });
}
