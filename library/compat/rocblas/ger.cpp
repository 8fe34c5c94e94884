#include <algorithm>
#include <functional>

#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"

namespace waveblas::compat::rocblas {
namespace {

rocblas_status update(const Call& call, int64_t m, int64_t n, Scalar alpha, Vector x, Vector y,
                      uint32_t y_flags, Matrix A, Batch batch) {
    if (any_negative(m, n, batch.count) || A.ld < std::max<int64_t>(m, 1) || x.increment == 0 ||
        y.increment == 0) {
        return rocblas_status_invalid_size;
    }
    if (m == 0 || n == 0 || batch.count == 0) return rocblas_status_success;
    if (alpha.data == nullptr) return rocblas_status_invalid_pointer;
    if (call.known_to_be(alpha, 0)) return rocblas_status_success;

    const waveblas_vector column = x.view(m, batch);
    const waveblas_vector row = y.view(n, batch, y_flags);
    const waveblas_matrix a = A.view(m, n, batch);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(a, std::bind_front(waveblas_ger, handle), call.scalar(alpha),
                                 column, row, a);
    };
    return call.run({&a, &column, &row}, routine, {&a});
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

}  // namespace waveblas::compat::rocblas
