#include "dense/level3/trtri/trtri.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const TrtriCall& call) {
    const waveblas_matrix c = as_stored(call.c);
    const waveblas_matrix a = is_col_major(call.c) ? call.a : waveblas_transposed(call.a);
    auto description = CallDescription(context, join("trtri", batch_suffix(c.batch)))
                           .type("r", c.type)
                           .operation("transposeA", !is_col_major(a), is_conjugated(a))
                           .structure(a)
                           .shape("n", c.rows)
                           .matrix("a", a, c.batch)
                           .matrix("c", c, c.batch)
                           .batch_count(c.batch);
    if (is_output(a, c) && a.col_stride == c.col_stride) description.shape("in_place", "A");
    return description;
}

}  // namespace

waveblas_status waveblas_trtri(waveblas_handle handle, waveblas_matrix a, waveblas_matrix c) {
    return run_routine(handle, "trtri", [&](Handle& context) {
        check_view("c", c, {.batch = true, .triangular = true, .unit_diagonal = true});
        check_extent("c", "columns", c.cols, c.rows);
        check_triangle("a", a, c.rows, c.type, c.batch);
        if (has_any(c, ~a.flags)) fail(WAVEBLAS_INVALID_VALUE, "c has a structure that a lacks");
        c.flags |= a.flags & triangle_flags;
        const auto launch = trtri_table().find({c.type});
        if (!is_empty(c)) {
            check_data("a", a);
            check_data("c", c);
            check_apart_or_same("a", a, "c", c);
        }

        const TrtriCall call{a, c};
        if (context.log) context.log->record(describe(context, call));
        if (!is_empty(c)) launch(context, call);
    });
}
