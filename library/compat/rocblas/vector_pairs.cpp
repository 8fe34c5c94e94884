// axpy, copy and swap.
#include <functional>

#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"

namespace waveblas::compat::rocblas {
namespace {

bool axpy_supports(rocblas_datatype alpha, rocblas_datatype data, rocblas_datatype execution) {
    return can_execute(data, execution) && (alpha == data || alpha == execution);
}

}  // namespace

rocblas_status adapters::axpy(const Call& call, int64_t n, Scalar alpha, Vector x, Vector y,
                              Batch batch, Execution execution) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (alpha.data == nullptr) return rocblas_status_invalid_pointer;
    if (x.type != y.type || !axpy_supports(alpha.type, x.type, execution.type)) {
        return rocblas_status_not_implemented;
    }
    if (call.known_to_be(alpha, 0)) return rocblas_status_success;

    const waveblas_vector from = x.view(n, batch);
    const waveblas_vector to = y.view(n, batch);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(to, std::bind_front(waveblas_axpy, handle), call.scalar(alpha),
                                 from, to);
    };
    return call.run({&from, &to}, routine, {&to});
}

rocblas_status adapters::copy(const Call& call, int64_t n, Vector x, Vector y, Batch batch) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;

    // Of elements that all land in one place a sequential BLAS leaves the last.
    const auto landing = [&](Vector v) {
        return y.increment == 0 ? element(v.view(n, batch), n - 1) : v.view(n, batch);
    };
    const waveblas_vector from = landing(x);
    const waveblas_vector to = landing(y);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(to, std::bind_front(waveblas_copy, handle), from, to);
    };
    return call.run({&from}, routine, {&to});
}

rocblas_status adapters::swap(const Call& call, int64_t n, Vector x, Vector y, Batch batch) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;

    const waveblas_vector first = x.view(n, batch);
    const waveblas_vector second = y.view(n, batch);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(x.stride == 0 ? first : second,
                                 std::bind_front(waveblas_swap, handle), first, second);
    };
    return call.run({&first, &second}, routine, {&first, &second});
}

}  // namespace waveblas::compat::rocblas
