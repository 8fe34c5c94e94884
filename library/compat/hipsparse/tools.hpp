// What the steps share. Within a step, a failure is an exception.
#pragma once

#include <new>
#include <tuple>

#include "hipsparse/steps.hpp"

namespace waveblas::compat::hipsparse {

/// Programs allocate whatever size they are told, and may test the result for null.
inline constexpr size_t least_buffer_size = 4;

struct Failure {
    rocsparse_status status;
};

inline void check(rocsparse_status status) {
    if (status != rocsparse_status_success) throw Failure{status};
}

template <class... Pointers>
void require_all(Pointers... pointers) {
    if (((pointers == nullptr) || ...)) throw Failure{rocsparse_status_invalid_pointer};
}

template <class Body>
rocsparse_status guarded(Body body) noexcept {
    try {
        body();
        return rocsparse_status_success;
    } catch (const Failure& failure) {
        return failure.status;
    } catch (const std::bad_alloc&) {
        return rocsparse_status_memory_error;
    }
}

template <class T>
rocsparse_status answer(T* output, std::type_identity_t<T> value) {
    if (output == nullptr) return rocsparse_status_invalid_pointer;
    *output = value;
    return rocsparse_status_success;
}

inline rocsparse_status status_of(hipError_t error) {
    if (error == hipErrorOutOfMemory) return rocsparse_status_memory_error;
    return error == hipSuccess ? rocsparse_status_success : rocsparse_status_internal_error;
}

inline hipStream_t stream_of(rocsparse_handle handle) {
    hipStream_t stream = nullptr;
    rocsparse_get_stream(handle, &stream);
    return stream;
}

inline void copy(rocsparse_handle handle, void* to, const void* from, size_t bytes) {
    if (bytes == 0) return;
    check(status_of(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream_of(handle))));
}

/// Calls `body<T, Form>()`, where `Form` is the place of T among s, d, c and z.
template <class Body>
auto with_type(rocsparse_datatype type, Body body) {
    switch (type) {
        case rocsparse_datatype_f32_r: return body.template operator()<float, 0>();
        case rocsparse_datatype_f64_r: return body.template operator()<double, 1>();
        case rocsparse_datatype_f32_c:
            return body.template operator()<rocsparse_float_complex, 2>();
        case rocsparse_datatype_f64_c:
            return body.template operator()<rocsparse_double_complex, 3>();
        default: throw Failure{rocsparse_status_not_implemented};
    }
}

/// Within the body of with_type(), the form of a typed routine.
#define TYPED(name)                                                                         \
    std::get<Form>(std::make_tuple(rocsparse_s##name, rocsparse_d##name, rocsparse_c##name, \
                                   rocsparse_z##name))

inline size_t size_of(rocsparse_datatype type) {
    return with_type(type, []<class T, int Form> { return sizeof(T); });
}

}  // namespace waveblas::compat::hipsparse
