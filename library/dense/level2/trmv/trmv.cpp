#include "dense/level2/trmv/trmv.hpp"

#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level1/copy/copy.hpp"
#include "dense/level2/gemv/gemv.hpp"

using namespace waveblas;

void waveblas::admit_triangle_and_vector(Handle& context, const char* routine,
                                         const waveblas_matrix& a, const waveblas_vector& x) {
    check_view("x", x, dense_output);
    check_triangle("a", a, x.size, x.type, x.batch, /*any_storage=*/true);
    check_structured_type("a", a);
    if (!is_empty(x)) {
        check_data("a", a);
        check_data("x", x);
        check_apart("a", a, "x", as_column(x));
    }
    if (!context.log) return;
    context.log->record(CallDescription(context, join(routine, batch_suffix(x.batch)))
                            .type("r", x.type)
                            .operation("transposeA", !is_col_major(a), is_conjugated(a))
                            .structure(a)
                            .shape("n", x.size)
                            .matrix("a", a, x.batch)
                            .vector("x", x, x.batch)
                            .batch_count(x.batch));
}

waveblas_status waveblas_trmv(waveblas_handle handle, waveblas_matrix a, waveblas_vector x) {
    return run_routine(handle, "trmv", [&](Handle& context) {
        admit_triangle_and_vector(context, "trmv", a, x);
        if (is_empty(x)) return;
        Scratch scratch(context);
        gemv_table().find({x.type, x.type})(
            context, {Scalar{.real = 1}, a, copy_to_scratch(context, scratch, x), {}, x});
    });
}
