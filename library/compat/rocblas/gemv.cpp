// Products of a matrix and a vector that are added to another.
#include <algorithm>
#include <functional>

#include "rocblas-level2.hpp"
#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"
#include "rocblas/structure.hpp"

namespace waveblas::compat::rocblas {
namespace {

/// What follows the checks of the sizes.
rocblas_status add_product(const Call& call, Scalar alpha, const waveblas_matrix& a, Vector x,
                           Scalar beta, Vector y, Batch batch, bool is_too_large = false) {
    if (a.rows == 0 || a.cols == 0 || batch.count == 0) return rocblas_status_success;
    if (call.is_size_query()) return rocblas_status_size_unchanged;
    if (any_null(alpha.data, beta.data)) return rocblas_status_invalid_pointer;
    const bool zero_alpha = call.known_to_be(alpha, 0);
    if (zero_alpha && call.known_to_be(beta, 1)) return rocblas_status_success;
    if (y.data == nullptr) {
        const bool changes_nothing =
            call.fetch(alpha) == Number{0} && call.fetch(beta) == Number{1};
        return changes_nothing ? rocblas_status_success : rocblas_status_invalid_pointer;
    }
    if (is_too_large) return rocblas_status_invalid_size;

    const waveblas_vector input = x.view(a.cols, batch);
    const waveblas_vector output = y.view(a.rows, batch);
    const bool is_read = !zero_alpha && !any_null(a.data, x.data);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(
            output, std::bind_front(waveblas_gemv, handle), call.scalar(alpha), if_read(is_read, a),
            is_read ? input : waveblas_dense_vector(*native_type(x.type), nullptr, a.cols, 1),
            call.scalar(beta), output);
    };
    return call.run({&a, &input, &output}, routine, {&output});
}

rocblas_status mirrored_product(const Call& call, uint32_t symmetry, Scalar alpha,
                                const Triangle& A, Vector x, Scalar beta, Vector y, Batch batch) {
    if (const auto status = A.check(batch, x, y)) return status;
    return add_product(call, alpha, A.view(batch, symmetry), x, beta, y, batch, A.is_too_large());
}

}  // namespace

rocblas_status adapters::gemv(const Call& call, rocblas_operation transA, int64_t m, int64_t n,
                              Scalar alpha, Matrix A, Vector x, Scalar beta, Vector y,
                              Batch batch) {
    if (!is_valid(transA)) return rocblas_status_invalid_value;
    if (any_negative(m, n, batch.count) || A.ld < std::max<int64_t>(m, 1) || x.increment == 0 ||
        y.increment == 0) {
        return rocblas_status_invalid_size;
    }
    return add_product(call, alpha, applied(transA, A.view(m, n, batch)), x, beta, y, batch);
}

rocblas_status adapters::gbmv(const Call& call, rocblas_operation transA, int64_t m, int64_t n,
                              int64_t kl, int64_t ku, Scalar alpha, Matrix A, Vector x, Scalar beta,
                              Vector y, Batch batch) {
    if (!is_valid(transA)) return rocblas_status_invalid_value;
    if (any_negative(m, n, kl, ku, batch.count) || A.ld <= Wide{kl} + ku || x.increment == 0 ||
        y.increment == 0) {
        return rocblas_status_invalid_size;
    }
    return add_product(call, alpha, applied(transA, waveblas_banded(A.view(m, n, batch), kl, ku)),
                       x, beta, y, batch, any_past_32_bits(m, n, kl, ku));
}

rocblas_status adapters::symv(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Matrix A, Vector x, Scalar beta, Vector y, Batch batch) {
    return mirrored_product(call, WAVEBLAS_SYMMETRIC, alpha, {uplo, n, A}, x, beta, y, batch);
}

rocblas_status adapters::sbmv(const Call& call, rocblas_fill uplo, int64_t n, int64_t k,
                              Scalar alpha, Matrix A, Vector x, Scalar beta, Vector y,
                              Batch batch) {
    return mirrored_product(call, WAVEBLAS_SYMMETRIC, alpha, {uplo, n, k, A}, x, beta, y, batch);
}

rocblas_status adapters::spmv(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Packed A, Vector x, Scalar beta, Vector y, Batch batch) {
    return mirrored_product(call, WAVEBLAS_SYMMETRIC, alpha, {uplo, n, A}, x, beta, y, batch);
}

rocblas_status adapters::hemv(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Matrix A, Vector x, Scalar beta, Vector y, Batch batch) {
    return mirrored_product(call, WAVEBLAS_HERMITIAN, alpha, {uplo, n, A}, x, beta, y, batch);
}

rocblas_status adapters::hbmv(const Call& call, rocblas_fill uplo, int64_t n, int64_t k,
                              Scalar alpha, Matrix A, Vector x, Scalar beta, Vector y,
                              Batch batch) {
    return mirrored_product(call, WAVEBLAS_HERMITIAN, alpha, {uplo, n, k, A}, x, beta, y, batch);
}

rocblas_status adapters::hpmv(const Call& call, rocblas_fill uplo, int64_t n, Scalar alpha,
                              Packed A, Vector x, Scalar beta, Vector y, Batch batch) {
    return mirrored_product(call, WAVEBLAS_HERMITIAN, alpha, {uplo, n, A}, x, beta, y, batch);
}

}  // namespace waveblas::compat::rocblas
