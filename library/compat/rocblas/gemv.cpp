#include <algorithm>

#include "rocblas-routines.hpp"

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
    if (y.data == nullptr) return call.null_operand_status();
    const bool lacks_input = any_null(A.data, x.data);
    if (lacks_input && !zero_alpha) {
        if (const auto status = call.null_operand_status()) return status;
    }

    batch = batch.writing(y.stride);
    const bool plain = transA == rocblas_operation_none;
    const waveblas_matrix a = A.view(plain ? m : n, plain ? n : m, batch, transA);
    const waveblas_vector input = x.view(a.cols, batch);
    const waveblas_vector output = y.view(a.rows, batch);
    const auto routine = [&](waveblas_handle handle) {
        if (!zero_alpha && !lacks_input) {
            return waveblas_gemv(handle, call.scalar(alpha), a, input, call.scalar(beta), output);
        }
        // Inputs that are not read may have any junk for strides, so the native call gets none.
        const waveblas_type type = *native_type(A.type);
        return waveblas_gemv(
            handle, waveblas_real(0), waveblas_col_major(type, nullptr, a.rows, a.cols, a.rows),
            waveblas_dense_vector(type, nullptr, a.cols, 1), call.scalar(beta), output);
    };
    return call.run({&a, &input, &output}, routine, {&output});
}

}  // namespace waveblas::compat::rocblas
