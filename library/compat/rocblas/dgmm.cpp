#include <functional>

#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"
#include "rocblas/structure.hpp"

namespace waveblas::compat::rocblas {

rocblas_status adapters::dgmm(const Call& call, rocblas_side side, int64_t m, int64_t n, Matrix A,
                              Vector x, Matrix C, Batch batch) {
    const bool left = side == rocblas_side_left;
    if (!is_valid(side)) return rocblas_status_invalid_value;
    if (any_negative(m, n, batch.count) || C.ld < m || A.ld < m) return rocblas_status_invalid_size;
    if (m == 0 || n == 0 || batch.count == 0) return rocblas_status_success;
    if (any_null(A.data, x.data, C.data)) return rocblas_status_invalid_pointer;

    // A * diag(x) is the transpose of diag(x) * A^T.
    const rocblas_operation operation = left ? rocblas_operation_none : rocblas_operation_transpose;
    const waveblas_matrix a = A.view(left ? m : n, left ? n : m, batch, operation);
    const waveblas_matrix c = C.view(a.rows, a.cols, batch, operation);
    const waveblas_vector diagonal = x.view(a.rows, batch);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(c, std::bind_front(waveblas_dgmm, handle), diagonal, a, c);
    };
    return call.run({&a, &diagonal}, routine, {&c});
}

}  // namespace waveblas::compat::rocblas
