// axpy, copy and swap.
#include <utility>

#include "rocblas-routines.hpp"

namespace waveblas::compat::rocblas {
namespace {

bool is_supported(rocblas_datatype alpha, rocblas_datatype data, rocblas_datatype execution) {
    const bool uniform = alpha == data && execution == data;
    const bool narrow_in_float =
        execution == rocblas_datatype_f32_r && (alpha == data || alpha == rocblas_datatype_f32_r);
    switch (data) {
        case rocblas_datatype_f16_r: return uniform || narrow_in_float;
        case rocblas_datatype_bf16_r: return narrow_in_float;
        case rocblas_datatype_f32_r:
        case rocblas_datatype_f64_r:
        case rocblas_datatype_f32_c:
        case rocblas_datatype_f64_c: return uniform;
        default: return false;
    }
}

/// Upstream's threads race for an output whose increment is zero. Here only the last pair of
/// elements takes part, which for copy is what a sequential BLAS leaves.
std::pair<waveblas_vector, waveblas_vector> paired(int64_t n, Vector x, Vector y, Batch batch,
                                                   bool would_race) {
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

    const auto views = paired(n, x, y, batch, y.increment == 0);
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_axpy(handle, call.scalar(alpha), views.first, views.second);
    };
    return call.run({&views.first, &views.second}, routine, {&views.second});
}

rocblas_status adapters::copy(const Call& call, int64_t n, Vector x, Vector y, Batch batch) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;

    const auto views = paired(n, x, y, batch, y.increment == 0);
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_copy(handle, views.first, views.second);
    };
    return call.run({&views.first}, routine, {&views.second});
}

rocblas_status adapters::swap(const Call& call, int64_t n, Vector x, Vector y, Batch batch) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;

    const auto views = paired(n, x, y, batch, x.increment == 0 || y.increment == 0);
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_swap(handle, views.first, views.second);
    };
    return call.run({&views.first, &views.second}, routine, {&views.first, &views.second});
}

}  // namespace waveblas::compat::rocblas
