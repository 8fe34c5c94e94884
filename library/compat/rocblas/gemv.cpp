#include <algorithm>
#include <functional>

#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"

namespace waveblas::compat::rocblas {

rocblas_status adapters::gemv(const Call& call, rocblas_operation transA, int64_t m, int64_t n,
                              Scalar alpha, Matrix A, Vector x, Scalar beta, Vector y,
                              Batch batch) {
    if (!is_valid(transA)) return rocblas_status_invalid_value;
    if (any_negative(m, n, batch.count) || A.ld < std::max<int64_t>(m, 1) || x.increment == 0 ||
        y.increment == 0) {
        return rocblas_status_invalid_size;
    }
    if (m == 0 || n == 0 || batch.count == 0) return rocblas_status_success;
    if (any_null(alpha.data, beta.data)) return rocblas_status_invalid_pointer;
    const bool zero_alpha = call.known_to_be(alpha, 0);
    if (zero_alpha && call.known_to_be(beta, 1)) return rocblas_status_success;
    if (y.data == nullptr) {
        const bool changes_nothing =
            call.fetch(alpha) == Number{0} && call.fetch(beta) == Number{1};
        return changes_nothing ? rocblas_status_success : rocblas_status_invalid_pointer;
    }

    const bool plain = transA == rocblas_operation_none;
    const waveblas_matrix a = A.view(plain ? m : n, plain ? n : m, batch, transA);
    const waveblas_vector input = x.view(a.cols, batch);
    const waveblas_vector output = y.view(a.rows, batch);
    const auto routine = [&](waveblas_handle handle) {
        const auto multiply = [&](const waveblas_matrix& matrix, const waveblas_vector& from) {
            return in_turn_if_shared(output, std::bind_front(waveblas_gemv, handle),
                                     call.scalar(alpha), matrix, from, call.scalar(beta), output);
        };
        if (!zero_alpha && !any_null(A.data, x.data)) return multiply(a, input);
        // Inputs that are not read may have any junk for strides, so the native call gets none.
        const waveblas_type type = *native_type(A.type);
        return multiply(waveblas_col_major(type, nullptr, a.rows, a.cols, a.rows),
                        waveblas_dense_vector(type, nullptr, a.cols, 1));
    };
    return call.run({&a, &input, &output}, routine, {&output});
}

}  // namespace waveblas::compat::rocblas
