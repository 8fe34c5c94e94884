// axpy, copy and swap.
#include "rocblas-routines.hpp"

namespace waveblas::compat::rocblas {
namespace {

bool is_supported(rocblas_datatype alpha, rocblas_datatype data, rocblas_datatype execution) {
    return can_execute(data, execution) && (alpha == data || alpha == execution);
}

waveblas_vector tail(waveblas_vector x) {
    --x.size;
    return advanced(x, 1);
}

struct Pair {
    waveblas_vector x;
    waveblas_vector y;

    /// Calls `native(handle, x, y)`. A row and a column of a matrix may start at the same element,
    /// which the native routines take for an overlap, so then that element has a call of its own.
    template <class Native>
    waveblas_status apply(waveblas_handle handle, Native native) const {
        const bool share_a_corner = x.data == y.data && x.batch.offset == y.batch.offset &&
                                    x.increment != y.increment && x.size > 1;
        if (!share_a_corner) return native(handle, x, y);
        if (const waveblas_status status = native(handle, tail(x), tail(y))) return status;
        return native(handle, element(x, 0), element(y, 0));
    }
};

/// Upstream's threads race for an output whose increment is zero. Here only the last pair of
/// elements takes part, which for copy is what a sequential BLAS leaves.
Pair paired(int64_t n, Vector x, Vector y, Batch batch, bool would_race) {
    batch = batch.writing(y.stride);
    if (!would_race) return {x.view(n, batch), y.view(n, batch)};
    return {element(x.view(n, batch), n - 1), element(y.view(n, batch), n - 1)};
}

}  // namespace

rocblas_status adapters::axpy(const Call& call, int64_t n, Scalar alpha, Vector x, Vector y,
                              Batch batch, Execution execution) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (alpha.data == nullptr) return rocblas_status_invalid_pointer;
    if (x.type != y.type || !is_supported(alpha.type, x.type, execution.type)) {
        return rocblas_status_not_implemented;
    }
    if (call.known_to_be(alpha, 0)) return rocblas_status_success;
    if (any_null(x.data, y.data)) return call.null_operand_status();

    const Pair views = paired(n, x, y, batch, y.increment == 0);
    const auto add = [&](waveblas_handle handle, const auto& from, const auto& to) {
        return waveblas_axpy(handle, call.scalar(alpha), from, to);
    };
    const auto routine = [&](waveblas_handle handle) { return views.apply(handle, add); };
    return call.run({&views.x, &views.y}, routine, {&views.y});
}

rocblas_status adapters::copy(const Call& call, int64_t n, Vector x, Vector y, Batch batch) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;

    const Pair views = paired(n, x, y, batch, y.increment == 0);
    const auto routine = [&](waveblas_handle handle) { return views.apply(handle, waveblas_copy); };
    return call.run({&views.x}, routine, {&views.y});
}

rocblas_status adapters::swap(const Call& call, int64_t n, Vector x, Vector y, Batch batch) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;

    const Pair views =
        paired(n, x, y, batch.writing(x.stride), x.increment == 0 || y.increment == 0);
    const auto routine = [&](waveblas_handle handle) { return views.apply(handle, waveblas_swap); };
    return call.run({&views.x, &views.y}, routine, {&views.x, &views.y});
}

}  // namespace waveblas::compat::rocblas
