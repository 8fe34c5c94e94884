#include "rocsparse/call.hpp"

#include <cstdio>

#include "rocsparse/device_array.hpp"

namespace waveblas::compat::rocsparse {
namespace {

std::string number_text(Number number, rocsparse_datatype type) {
    if (!is_complex(*native_type(type))) return real_text(number.real);
    return real_text(number.real) + ',' + real_text(number.imag);
}

}  // namespace

rocsparse_status Call::status(waveblas_status native_status) const {
    switch (native_status) {
        case WAVEBLAS_SUCCESS: return rocsparse_status_success;
        case WAVEBLAS_INVALID_POINTER: return rocsparse_status_invalid_pointer;
        case WAVEBLAS_INVALID_SIZE: return rocsparse_status_invalid_size;
        case WAVEBLAS_INVALID_INDEX:
            // A status cannot say where it is.
            static_cast<void>(
                std::fprintf(stderr, "WAVEBLAS_CHECK: %s\n", waveblas_last_error(native())));
            return rocsparse_status_invalid_value;
        case WAVEBLAS_INVALID_VALUE:
            return native() == nullptr || session().device_is_current()
                       ? rocsparse_status_invalid_value
                       : rocsparse_status_invalid_handle;
        case WAVEBLAS_UNSUPPORTED_TYPES: return rocsparse_status_not_implemented;
        case WAVEBLAS_OUT_OF_MEMORY: return rocsparse_status_memory_error;
        case WAVEBLAS_WRONG_ARCHITECTURE: return rocsparse_status_arch_mismatch;
        default: return rocsparse_status_internal_error;
    }
}

std::string Call::text(Typed name) {
    const char letter = name.type == rocsparse_datatype_f32_r   ? 's'
                        : name.type == rocsparse_datatype_f64_r ? 'd'
                                                                : 'X';
    return std::string("rocsparse_") + letter + name.stem;
}

void Call::store(rocsparse_int number, const void* address) const {
    auto* const place = static_cast<rocsparse_int*>(const_cast<void*>(address));
    if (in_host_mode()) {
        *place = number;
    } else {
        copy_and_wait(session(), place, &number, sizeof number);
    }
}

std::string Call::text(Value value) {
    return number_text(value.number(), value.type);
}

std::string Call::text(Scalar value) const {
    return number_text(session().logged_value(scalar(value)), value.type);
}

}  // namespace waveblas::compat::rocsparse
