#include "dense/level3/dgmm/dgmm.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const DgmmCall& call) {
    const auto& [x, a, c] = call;
    const bool left = is_col_major(c);
    auto description = CallDescription(context, join("dgmm", batch_suffix(c.batch)))
                           .type("r", c.type)
                           .shape("side", left ? "L" : "R")
                           .operation("transposeA", is_col_major(a) != left, is_conjugated(a))
                           .shape("m", left ? c.rows : c.cols)
                           .shape("n", left ? c.cols : c.rows)
                           .matrix("a", a, c.batch)
                           .vector("x", x, c.batch)
                           .matrix("c", c, c.batch)
                           .batch_count(c.batch);
    if (is_output(a, c) && is_col_major(a) == left &&
        leading_dimension(a) == leading_dimension(c)) {
        description.shape("in_place", "A");
    }
    return description;
}

}  // namespace

waveblas_status waveblas_dgmm(waveblas_handle handle, waveblas_vector x, waveblas_matrix a,
                              waveblas_matrix c) {
    return run_routine(handle, "dgmm", [&](Handle& context) {
        check_view("c", c, dense_output);
        check_input("x", x, c.rows, c.type, c.batch);
        check_input("a", a, c);
        const auto launch = dgmm_table().find({c.type});
        if (!is_empty(c)) {
            check_data("x", x);
            check_data("a", a);
            check_data("c", c);
            check_apart("x", as_column(x), "c", c);
            check_apart_or_same("a", a, "c", c);
        }

        const DgmmCall call{x, a, c};
        if (context.log) context.log->record(describe(context, call));
        if (!is_empty(c)) launch(context, call);
    });
}
