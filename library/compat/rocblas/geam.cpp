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

    batch = batch.writing(C.stride);
    // An input that is C is walked as C, whatever its own stride says.
    const waveblas_matrix c = C.view(m, n, batch);
    const waveblas_matrix a = A.data == C.data ? c : A.view(m, n, batch, transA);
    const waveblas_matrix b = B.data == C.data ? c : B.view(m, n, batch, transB);
    // One that is not read may have any junk for strides, which the native checks would refuse.
    const auto if_read = [&](const waveblas_matrix& input, Scalar scalar) {
        if (input.data != nullptr && !call.known_to_be(scalar, 0)) return input;
        waveblas_matrix absent = c;
        absent.data = nullptr;
        return absent;
    };
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_geam(handle, call.scalar(alpha), if_read(a, alpha), call.scalar(beta),
                             if_read(b, beta), c);
    };
    return call.run({&a, &b}, routine, {&c});
}

}  // namespace waveblas::compat::rocblas
