#include "rocblas-routines.hpp"

namespace waveblas::compat::rocblas {

rocblas_status adapters::geam(const Call& call, rocblas_operation transA, rocblas_operation transB,
                              int64_t m, int64_t n, Scalar alpha, Matrix A, Scalar beta, Matrix B,
                              Matrix C, Batch batch) {
    const auto fits = [&](const Matrix& input, rocblas_operation operation) {
        const bool plain = operation == rocblas_operation_none;
        return input.ld >= (plain ? m : n) && (input.data != C.data || (plain && input.ld == C.ld));
    };
    const auto is_missing = [&](const Matrix& input, Scalar scalar) {
        return input.data == nullptr && call.handle.scalars_on_host() &&
               !call.known_to_be(scalar, 0);
    };
    if (!is_valid(transA) || !is_valid(transB)) return rocblas_status_invalid_value;
    if (any_negative(m, n, batch.count) || C.ld < m || !fits(A, transA) || !fits(B, transB)) {
        return rocblas_status_invalid_size;
    }
    if (m == 0 || n == 0 || batch.count == 0) return rocblas_status_success;
    if (any_null(C.data, alpha.data, beta.data) || is_missing(A, alpha) || is_missing(B, beta)) {
        return rocblas_status_invalid_pointer;
    }

    const waveblas_matrix c = C.view(m, n, batch);
    const auto input_view = [&](const Matrix& input, rocblas_operation operation) {
        if (input.data == C.data) return c;  // Whatever its own stride says.
        if (input.data != nullptr) return input.view(m, n, batch, operation);
        waveblas_matrix absent = c;  // Its own strides may be any junk.
        absent.data = nullptr;
        return absent;
    };
    const waveblas_matrix a = input_view(A, transA);
    const waveblas_matrix b = input_view(B, transB);
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_geam(handle, call.scalar(alpha), a, call.scalar(beta), b, c);
    };
    return call.run({&a, &b}, routine, {&c});
}

}  // namespace waveblas::compat::rocblas
