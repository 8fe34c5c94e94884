#include <functional>

#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"

namespace waveblas::compat::rocblas {

rocblas_status adapters::geam(const Call& call, rocblas_operation transA, rocblas_operation transB,
                              int64_t m, int64_t n, Scalar alpha, Matrix A, Scalar beta, Matrix B,
                              Matrix C, Batch batch) {
    const auto fits = [&](const Matrix& input, rocblas_operation operation) {
        const bool plain = operation == rocblas_operation_none;
        return input.ld >= (plain ? m : n) && (input.data != C.data || (plain && input.ld == C.ld));
    };
    if (!is_valid(transA) || !is_valid(transB)) return rocblas_status_invalid_value;
    if (any_negative(m, n, batch.count) || C.ld < m || !fits(A, transA) || !fits(B, transB)) {
        return rocblas_status_invalid_size;
    }
    if (m == 0 || n == 0 || batch.count == 0) return rocblas_status_success;
    if (any_null(C.data, alpha.data, beta.data)) return rocblas_status_invalid_pointer;

    const waveblas_matrix c = C.view(m, n, batch);
    const waveblas_matrix a = A.view(m, n, batch, transA);
    const waveblas_matrix b = B.view(m, n, batch, transB);
    // An input that is not read may have junk for strides, which the native checks would refuse.
    const auto if_read = [&](const waveblas_matrix& input, Scalar scalar) {
        if (input.data != nullptr && !call.known_to_be(scalar, 0)) return input;
        waveblas_matrix absent = c;
        absent.data = nullptr;
        return absent;
    };
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(c, std::bind_front(waveblas_geam, handle), call.scalar(alpha),
                                 if_read(a, alpha), call.scalar(beta), if_read(b, beta), c);
    };
    return call.run({&a, &b}, routine, {&c});
}

}  // namespace waveblas::compat::rocblas
