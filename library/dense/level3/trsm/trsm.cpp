#include "dense/level3/trsm/trsm.hpp"

#include "dense/level2/trmv/trmv.hpp"
#include "dense/level3/trmm/trmm.hpp"

using namespace waveblas;

waveblas_status waveblas_trsm(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_matrix b, waveblas_matrix c) {
    return run_routine(handle, "trsm", [&](Handle& context) {
        run_with_triangle(context, "trsm", trsm_table(), alpha, a, b, c);
    });
}

waveblas_status waveblas_trsv(waveblas_handle handle, waveblas_matrix a, waveblas_vector x) {
    return run_routine(handle, "trsv", [&](Handle& context) {
        admit_triangle_and_vector(context, "trsv", a, x);
        if (is_empty(x)) return;
        const waveblas_matrix column = as_column(x);
        trsm_table().find({x.type})(context, {Scalar{.real = 1}, a, column, {}, column, column});
    });
}
