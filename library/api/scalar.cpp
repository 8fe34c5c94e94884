#include "api/scalar.hpp"

#include <array>
#include <cmath>
#include <complex>
#include <cstring>

#include "api/checks.hpp"
#include "platform/narrow_floats.hpp"

namespace waveblas {
namespace {

using Number = std::complex<double>;

template <class T>
T load(const void* address) {
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

Number load_number(int32_t type, const void* address) {
    switch (type) {
        case WAVEBLAS_I32: return load<int32_t>(address);
        case WAVEBLAS_F16: return portable::widen_f16(load<uint16_t>(address));
        case WAVEBLAS_BF16: return portable::widen_bf16(load<uint16_t>(address));
        case WAVEBLAS_F32: return load<float>(address);
        case WAVEBLAS_F64: return load<double>(address);
        case WAVEBLAS_C32: return load<std::complex<float>>(address);
        default: return load<Number>(address);
    }
}

/// Rounds as the kernel will, so that the host and the device agree on what is zero or one.
Scalar known(Number number, int32_t type) {
    if (is_single_precision(type)) number = std::complex<float>(number);
    return {.real = number.real(), .imag = number.imag(), .type = type};
}

void check_whole(const char* name, const waveblas_scalar& scalar) {
    if (scalar.divisor != nullptr)
        fail(WAVEBLAS_INVALID_VALUE, name, " is an integer, so cannot have a divisor");
    if (scalar.real != std::trunc(scalar.real) || scalar.real < INT32_MIN ||
        scalar.real > INT32_MAX) {
        fail(WAVEBLAS_INVALID_VALUE, name, " is not a whole number that fits an i32");
    }
}

/// The kernel rounds a device scalar's factor before it multiplies.
void check_factor(const char* name, double factor, int32_t type) {
    const double rounded = known(factor, type).real;
    if (std::isfinite(factor) && rounded != factor && !std::isnormal(static_cast<float>(rounded))) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has a factor outside the range of f32");
    }
}

}  // namespace

int32_t scalar_type(const char* name, const waveblas_scalar& scalar, int32_t data_type) {
    if (scalar.kind < WAVEBLAS_SCALAR_LITERAL || scalar.kind > WAVEBLAS_SCALAR_DEVICE) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has the unknown kind ", scalar.kind);
    }
    check_type(name, scalar.type);
    check_reserved(name, scalar.reserved);
    const bool literal = scalar.kind == WAVEBLAS_SCALAR_LITERAL;
    if (scalar.divisor != nullptr && scalar.kind != WAVEBLAS_SCALAR_DEVICE) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has a divisor, but is not a device scalar");
    }
    if (scalar.imag != 0 && !(literal && is_complex(scalar.type))) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has an imaginary part, but is not a complex literal");
    }
    if (!literal) return scalar.type;
    if (scalar.value != nullptr || !is_double_precision(scalar.type)) {
        fail(WAVEBLAS_INVALID_VALUE, name,
             " is a literal, so needs type f64 or c64 and no pointer");
    }
    const bool single = !is_double_precision(data_type);
    if (is_complex(scalar.type)) return single ? WAVEBLAS_C32 : WAVEBLAS_C64;
    if (data_type == WAVEBLAS_I32) return WAVEBLAS_I32;
    return single ? WAVEBLAS_F32 : WAVEBLAS_F64;
}

Scalar read_scalar(const char* name, const waveblas_scalar& scalar, int32_t data_type) {
    const int32_t type = scalar_type(name, scalar, data_type);
    const TypeInfo& data = type_info(data_type);
    const int32_t other = is_complex(data_type) ? data.real : data.compute;
    if (type != data_type && type != other) {
        fail(WAVEBLAS_UNSUPPORTED_TYPES, name, " has type ", type_info(type).name, ", expected ",
             data.name, other != data_type ? join(" or ", type_info(other).name) : "");
    }
    if (type == WAVEBLAS_I32) check_whole(name, scalar);
    if (scalar.kind == WAVEBLAS_SCALAR_LITERAL) return known({scalar.real, scalar.imag}, type);

    check_pointer(name, "value", scalar.value, alignment_of(type));
    if (scalar.kind == WAVEBLAS_SCALAR_HOST) {
        return known(scalar.real * load_number(type, scalar.value), type);
    }
    check_factor(name, scalar.real, type);
    if (scalar.divisor != nullptr)
        check_pointer(name, "divisor", scalar.divisor, alignment_of(type));
    return {.real = scalar.real, .value = scalar.value, .divisor = scalar.divisor, .type = type};
}

Scalar read_real_scalar(const char* name, const waveblas_scalar& scalar, int32_t data_type) {
    return read_scalar(name, scalar, type_info(data_type).real);
}

Scalar read_threshold(const char* name, const waveblas_scalar& scalar, int32_t data_type) {
    const bool is_double = scalar.kind == WAVEBLAS_SCALAR_LITERAL ? !is_single_precision(data_type)
                                                                  : scalar.type == WAVEBLAS_F64;
    return read_scalar(name, scalar, is_double ? WAVEBLAS_F64 : WAVEBLAS_F32);
}

Scalar fetch_scalar(const Context& context, const Scalar& scalar) {
    const auto fetch = [&](const void* address) {
        std::array<double, 2> storage{};
        context.fetch(storage.data(), address, type_info(scalar.type).size);
        return load_number(scalar.type, storage.data());
    };
    const Number value = fetch(scalar.value);
    const Number product = scalar.real * value;
    if (scalar.divisor == nullptr) return known(product, scalar.type);
    const Number divisor = fetch(scalar.divisor);
    const bool factor_first = scalar.real == 0 || std::isnormal(std::abs(product));
    return known(factor_first ? product / divisor : scalar.real * (value / divisor), scalar.type);
}

}  // namespace waveblas
