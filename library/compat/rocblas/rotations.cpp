#include <functional>

#include "rocblas-rotations.hpp"
#include "rocblas/shared_output.hpp"

namespace waveblas::compat::rocblas {
namespace {

constexpr int64_t param_size = 5;

int32_t memory_of(const Call& call) {
    return call.handle.scalars_on_host() ? WAVEBLAS_HOST_MEMORY : WAVEBLAS_DEVICE_MEMORY;
}

/// Calls `native(handle, numbers..., x, y)`.
template <class Native, class... Numbers>
rocblas_status rotate(const Call& call, int64_t n, Vector x, Vector y, Batch batch, Native native,
                      Numbers... numbers) {
    const waveblas_vector first = x.view(n, batch);
    const waveblas_vector second = y.view(n, batch);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(x.stride == 0 ? first : second, std::bind_front(native, handle),
                                 numbers..., first, second);
    };
    return call.run({&first, &second}, routine, {&first, &second});
}

}  // namespace

rocblas_status adapters::rot(const Call& call, int64_t n, Vector x, Vector y, Scalar cosine,
                             Scalar sine, Batch batch) {
    return rot_ex(call, n, x, y, cosine, sine, {sine.type}, batch, {x.type});
}

rocblas_status adapters::rot_ex(const Call& call, int64_t n, Vector x, Vector y, Scalar cosine,
                                Scalar sine, Execution cs, Batch batch, Execution execution) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (any_null(x.data, y.data, cosine.data, sine.data)) return rocblas_status_invalid_pointer;
    const bool has_half_sums = execution.type == rocblas_datatype_f16_r;
    if (x.type != y.type || !can_execute(x.type, execution.type) || has_half_sums ||
        (cs.type != x.type && cs.type != real_type(x.type))) {
        return rocblas_status_not_implemented;
    }
    cosine.type = real_type(cosine.type);
    return rotate(call, n, x, y, batch, waveblas_rot, call.scalar(cosine), call.scalar(sine));
}

rocblas_status adapters::rotm(const Call& call, int64_t n, Vector x, Vector y, Packed param,
                              Batch batch) {
    if (n <= 0 || batch.count <= 0) return rocblas_status_success;
    if (param.data == nullptr) return rocblas_status_invalid_pointer;
    const bool has_one_flag = batch.form != Form::batched && param.stride == 0;
    if (has_one_flag && call.known_to_be({param.data, param.type}, -2))
        return rocblas_status_success;
    if (any_null(x.data, y.data)) return rocblas_status_invalid_pointer;
    if (call.handle.scalars_on_host() && batch.form != Form::plain)
        return rocblas_status_not_implemented;
    const auto native = [&](waveblas_handle handle, auto... vectors) {
        return waveblas_rotm(handle, memory_of(call), vectors...);
    };
    return rotate(call, n, x, y, batch, native, param.view(param_size, batch));
}

rocblas_status adapters::rotg(const Call& call, Packed a, Packed b, Packed c, Packed s,
                              Batch batch) {
    if (batch.count <= 0) return rocblas_status_success;
    if (any_null(a.data, b.data, c.data, s.data)) return rocblas_status_invalid_pointer;
    const waveblas_vector first = a.view(1, batch), second = b.view(1, batch);
    const waveblas_vector cosine = c.view(1, batch), sine = s.view(1, batch);
    const int32_t memory = memory_of(call);
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_rotg(handle, memory, first, second, cosine, sine);
    };
    return call.run({{&first, memory}, {&second, memory}}, routine,
                    {{&first, memory}, {&second, memory}, {&cosine, memory}, {&sine, memory}});
}

rocblas_status adapters::rotmg(const Call& call, Packed d1, Packed d2, Packed x1, Packed y1,
                               Packed param, Batch batch) {
    if (batch.count <= 0) return rocblas_status_success;
    if (any_null(d1.data, d2.data, x1.data, y1.data, param.data))
        return rocblas_status_invalid_pointer;
    const int32_t memory = memory_of(call);
    const waveblas_vector first = d1.view(1, batch), second = d2.view(1, batch);
    const waveblas_vector x = x1.view(1, batch), y = y1.view(1, batch);
    const auto routine = [&](waveblas_handle handle) {
        return waveblas_rotmg(handle, memory, first, second, x, y, param.view(param_size, batch));
    };
    const std::initializer_list<Scanned> scanned{
        {&first, memory}, {&second, memory}, {&x, memory}, {&y, memory}};
    return call.run(scanned, routine, scanned);
}

}  // namespace waveblas::compat::rocblas
