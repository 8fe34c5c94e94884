// dot, nrm2, asum, iamax and iamin.
#include <cstring>

#include "rocblas-routines.hpp"

namespace waveblas::compat::rocblas {
namespace {

/// Of any type, since an empty call stores its zeros before its types are examined.
size_t size_of(rocblas_datatype type) {
    switch (type) {
        case rocblas_datatype_u8_r:
        case rocblas_datatype_f8_r:
        case rocblas_datatype_bf8_r: return 1;
        case rocblas_datatype_i8_c:
        case rocblas_datatype_u8_c: return 2;
        case rocblas_datatype_f16_c:
        case rocblas_datatype_bf16_c:
        case rocblas_datatype_u32_r: return 4;
        case rocblas_datatype_i32_c:
        case rocblas_datatype_u32_c: return 8;
        default: return native_type(type) ? compat::size_of(*native_type(type)) : 0;
    }
}

rocblas_status store_zeros(const Call& call, void* results, int64_t count, size_t result_bytes) {
    if (is_too_large(count, result_bytes)) return rocblas_status_invalid_size;
    const size_t bytes = count * result_bytes;
    if (!call.handle.scalars_on_host()) {
        return to_status(hipMemsetAsync(results, 0, bytes, call.handle.session.stream()));
    }
    std::memset(results, 0, bytes);
    return rocblas_status_success;
}

bool dot_supports(rocblas_datatype data, rocblas_datatype result, rocblas_datatype execution) {
    if (result == data) return can_execute(data, execution);
    return data == rocblas_datatype_f32_r && result == rocblas_datatype_f64_r &&
           execution == result;
}

bool nrm2_supports(rocblas_datatype data, rocblas_datatype result, rocblas_datatype execution) {
    return result == real_type(data) && can_execute(result, execution) &&
           execution != rocblas_datatype_f16_r;
}

rocblas_status inner_product(const Call& call, int64_t n, Vector x, uint32_t x_flags, Vector y,
                             Batch batch, Result result, Execution execution) {
    if (batch.count <= 0) return rocblas_status_success;
    if (result.data == nullptr) return rocblas_status_invalid_pointer;
    if (n <= 0) return store_zeros(call, result.data, batch.count, size_of(result.type));
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;
    if (x.type != y.type || !dot_supports(x.type, result.type, execution.type)) {
        return rocblas_status_not_implemented;
    }

    const waveblas_vector left = x.view(n, batch, x_flags);
    const waveblas_vector right = y.view(n, batch);
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_dot(handle, left, right, call.result(result));
    };
    return call.run({&left, &right}, routine, {});
}

/// The checks of a reduction of one vector. There is no status if it has work to do.
std::optional<rocblas_status> early_status(const Call& call, int64_t n, Vector x, Batch batch,
                                           void* results, size_t result_bytes) {
    if (results == nullptr) return rocblas_status_invalid_pointer;
    if (batch.count <= 0) return rocblas_status_success;
    if (n <= 0 || x.increment <= 0) return store_zeros(call, results, batch.count, result_bytes);
    if (x.data == nullptr) return rocblas_status_invalid_pointer;
    return std::nullopt;
}

template <class Native, class... Rest>
rocblas_status reduce(const Call& call, Native native, const waveblas_vector& x, Rest... rest) {
    return call.run({&x}, [&](waveblas_handle handle) { return native(handle, x, rest...); }, {});
}

rocblas_status search(const Call& call, decltype(waveblas_iamax) native, int64_t n, Vector x,
                      Batch batch, Positions result) {
    constexpr int32_t base = 1;
    const size_t bytes = compat::size_of(result.type);
    if (const auto status = early_status(call, n, x, batch, result.data, bytes)) return *status;
    return reduce(call, native, x.view(n, batch), base, call.result(result.type, result.data));
}

}  // namespace

rocblas_status adapters::dot(const Call& call, int64_t n, Vector x, Vector y, Batch batch,
                             Result result, Execution execution) {
    return inner_product(call, n, x, 0, y, batch, result, execution);
}

rocblas_status adapters::dotc(const Call& call, int64_t n, Vector x, Vector y, Batch batch,
                              Result result, Execution execution) {
    return inner_product(call, n, x, WAVEBLAS_CONJUGATE, y, batch, result, execution);
}

rocblas_status adapters::nrm2(const Call& call, int64_t n, Vector x, Batch batch, Result result,
                              Execution execution) {
    const size_t bytes = size_of(result.type);
    if (const auto status = early_status(call, n, x, batch, result.data, bytes)) return *status;
    if (!nrm2_supports(x.type, result.type, execution.type)) return rocblas_status_not_implemented;
    return reduce(call, waveblas_nrm2, x.view(n, batch), call.result(result));
}

rocblas_status adapters::asum(const Call& call, int64_t n, Vector x, Batch batch, Result result) {
    const size_t bytes = size_of(result.type);
    if (const auto status = early_status(call, n, x, batch, result.data, bytes)) return *status;
    return reduce(call, waveblas_asum, x.view(n, batch), call.result(result));
}

rocblas_status adapters::iamax(const Call& call, int64_t n, Vector x, Batch batch,
                               Positions result) {
    return search(call, waveblas_iamax, n, x, batch, result);
}

rocblas_status adapters::iamin(const Call& call, int64_t n, Vector x, Batch batch,
                               Positions result) {
    return search(call, waveblas_iamin, n, x, batch, result);
}

}  // namespace waveblas::compat::rocblas
