#include "harness/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace waveblas::clients {

Format format_of(waveblas_type type) {
    switch (type) {
        case WAVEBLAS_I8: return {type, "i8", 1, 1, 0, 0};
        case WAVEBLAS_I32: return {type, "i32", 1, 4, 0, 0};
        case WAVEBLAS_I64: return {type, "i64", 1, 8, 0, 0};
        case WAVEBLAS_F16: return {type, "f16", 1, 2, 5, 10};
        case WAVEBLAS_BF16: return {type, "bf16", 1, 2, 8, 7};
        case WAVEBLAS_F32: return {type, "f32", 1, 4, 8, 23};
        case WAVEBLAS_F64: return {type, "f64", 1, 8, 11, 52};
        case WAVEBLAS_C32: return {type, "c32", 2, 4, 8, 23};
        case WAVEBLAS_C64: return {type, "c64", 2, 8, 11, 52};
    }
    throw std::invalid_argument(fmt::format("{} is not a type", static_cast<int>(type)));
}

waveblas_type compute_type(waveblas_type type) {
    return type == WAVEBLAS_F16 || type == WAVEBLAS_BF16 ? WAVEBLAS_F32 : type;
}

waveblas_type real_type(waveblas_type type) {
    if (type == WAVEBLAS_C32) return WAVEBLAS_F32;
    return type == WAVEBLAS_C64 ? WAVEBLAS_F64 : type;
}

Element Format::encode(Value value) const {
    return {encode_part(value.real()), is_complex() ? encode_part(value.imag()) : 0};
}

std::uint64_t Format::encode_part(double value) const {
    if (is_integer()) {
        return static_cast<std::uint64_t>(std::llrint(value)) & (2 * sign_mask() - 1);
    }
    const std::uint64_t sign = std::signbit(value) ? sign_mask() : 0;
    if (std::isnan(value)) return sign | exponent_mask() | 1ULL << (fraction_bits - 1);
    if (std::abs(value) >= std::ldexp(2.0, exponent_bias())) return sign | exponent_mask();

    // The significand is added to an exponent field that is one too low. Its leading bit makes
    // that up, which also covers subnormals, and rounding up to the next power of two or infinity.
    const int least_exponent = 1 - exponent_bias();
    const int exponent = std::max(std::ilogb(value), least_exponent);
    const double significand =
        std::nearbyint(std::ldexp(std::abs(value), fraction_bits - exponent));
    const auto field = static_cast<std::uint64_t>(exponent - least_exponent) << fraction_bits;
    return sign | (field + static_cast<std::uint64_t>(significand));
}

double Format::decode_rare_part(std::uint64_t bits) const {
    if (is_integer()) {
        return static_cast<double>(static_cast<std::int64_t>((bits ^ sign_mask()) - sign_mask()));
    }
    const double sign = (bits & sign_mask()) != 0 ? -1 : 1;
    const auto fraction = static_cast<double>(bits & fraction_mask());
    if ((bits & exponent_mask()) == 0) {
        return sign * std::ldexp(fraction, 1 - exponent_bias() - fraction_bits);
    }
    using Limits = std::numeric_limits<double>;
    return fraction == 0 ? sign * Limits::infinity() : Limits::quiet_NaN();
}

std::string Format::describe(Element element) const {
    const Value value = decode(element);
    if (!is_complex()) return fmt::format("{} [{:#x}]", value.real(), element.real);
    return fmt::format("({}, {}) [{:#x}, {:#x}]", value.real(), value.imag(), element.real,
                       element.imag);
}

}  // namespace waveblas::clients
