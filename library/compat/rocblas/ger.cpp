// Updates of rank 1 and 2.
#include <algorithm>
#include <functional>

#include "rocblas-level2.hpp"
#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"
#include "rocblas/structure.hpp"

namespace waveblas::compat::rocblas {
namespace {

/// What follows the checks of the sizes.
rocblas_status add_outer_product(const Call& call, decltype(&waveblas_ger) native, Scalar alpha,
                                 Vector x, Vector y, uint32_t y_flags, const waveblas_matrix& a,
                                 Batch batch) {
    if (a.rows == 0 || a.cols == 0 || batch.count == 0) return rocblas_status_success;
    if (alpha.data == nullptr) return rocblas_status_invalid_pointer;
    if (call.known_to_be(alpha, 0)) return rocblas_status_success;
    if (any_null(a.data, x.data, y.data)) {
        // During capture a device alpha has no value, and the native routine leaves it to each
        // replay.
        if (const auto value = call.fetch(alpha))
            return *value == Number{0} ? rocblas_status_success : rocblas_status_invalid_pointer;
    }
    if (a.flags != 0 && any_past_32_bits(a.rows)) return rocblas_status_invalid_size;

    const waveblas_vector column = x.view(a.rows, batch);
    const waveblas_vector row = y.view(a.cols, batch, y_flags);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(a, std::bind_front(native, handle), call.scalar(alpha), column,
                                 row, a);
    };
    return call.run({&a, &column, &row}, routine, {&a});
}

rocblas_status update(const Call& call, int64_t m, int64_t n, Scalar alpha, Vector x, Vector y,
                      uint32_t y_flags, Matrix A, Batch batch) {
    if (any_negative(m, n, batch.count) || A.ld < std::max<int64_t>(m, 1) || x.increment == 0 ||
        y.increment == 0) {
        return rocblas_status_invalid_size;
    }
    return add_outer_product(call, waveblas_ger, alpha, x, y, y_flags, A.view(m, n, batch), batch);
}

rocblas_status update(const Call& call, decltype(&waveblas_ger) native, uint32_t symmetry,
                      Scalar alpha, Vector x, Vector y, const Triangle& A, Batch batch) {
    if (const auto status = A.check(batch, x, y)) return status;
    const uint32_t y_flags = symmetry == WAVEBLAS_HERMITIAN ? WAVEBLAS_CONJUGATE : 0;
    return add_outer_product(call, native, alpha, x, y, y_flags, A.view(batch, symmetry), batch);
}

}  // namespace

rocblas_status adapters::ger(const Call& call, int64_t m, int64_t n, Scalar alpha, Vector x,
                             Vector y, Matrix A, Batch batch) {
    return update(call, m, n, alpha, x, y, 0, A, batch);
}

rocblas_status adapters::geru(const Call& call, int64_t m, int64_t n, Scalar alpha, Vector x,
                              Vector y, Matrix A, Batch batch) {
    return update(call, m, n, alpha, x, y, 0, A, batch);
}

rocblas_status adapters::gerc(const Call& call, int64_t m, int64_t n, Scalar alpha, Vector x,
                              Vector y, Matrix A, Batch batch) {
    return update(call, m, n, alpha, x, y, WAVEBLAS_CONJUGATE, A, batch);
}

rocblas_status adapters::syr(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha, Vector x,
                             Matrix A, Batch batch) {
    return update(call, waveblas_ger, WAVEBLAS_SYMMETRIC, alpha, x, x, {uplo, n, A}, batch);
}

rocblas_status adapters::spr(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha, Vector x,
                             Packed A, Batch batch) {
    return update(call, waveblas_ger, WAVEBLAS_SYMMETRIC, alpha, x, x, {uplo, n, A}, batch);
}

rocblas_status adapters::her(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha, Vector x,
                             Matrix A, Batch batch) {
    return update(call, waveblas_ger, WAVEBLAS_HERMITIAN, alpha, x, x, {uplo, n, A}, batch);
}

rocblas_status adapters::hpr(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha, Vector x,
                             Packed A, Batch batch) {
    return update(call, waveblas_ger, WAVEBLAS_HERMITIAN, alpha, x, x, {uplo, n, A}, batch);
}

rocblas_status adapters::syr2(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Vector x, Vector y, Matrix A, Batch batch) {
    return update(call, waveblas_ger2, WAVEBLAS_SYMMETRIC, alpha, x, y, {uplo, n, A}, batch);
}

rocblas_status adapters::spr2(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Vector x, Vector y, Packed A, Batch batch) {
    return update(call, waveblas_ger2, WAVEBLAS_SYMMETRIC, alpha, x, y, {uplo, n, A}, batch);
}

rocblas_status adapters::her2(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Vector x, Vector y, Matrix A, Batch batch) {
    return update(call, waveblas_ger2, WAVEBLAS_HERMITIAN, alpha, x, y, {uplo, n, A}, batch);
}

rocblas_status adapters::hpr2(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Vector x, Vector y, Packed A, Batch batch) {
    return update(call, waveblas_ger2, WAVEBLAS_HERMITIAN, alpha, x, y, {uplo, n, A}, batch);
}

}  // namespace waveblas::compat::rocblas
