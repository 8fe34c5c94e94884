// Upstream's datatypes, the values that they describe, and how logs spell those.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>
#include <string>

namespace waveblas::compat {

/// The native twin of a rocblas_datatype or a rocsparse_datatype, which are numbered alike.
constexpr std::optional<waveblas_type> native_type(int datatype) {
    switch (datatype) {
        case 150: return WAVEBLAS_F16;
        case 151: return WAVEBLAS_F32;
        case 152: return WAVEBLAS_F64;
        case 154: return WAVEBLAS_C32;
        case 155: return WAVEBLAS_C64;
        case 160: return WAVEBLAS_I8;
        case 162: return WAVEBLAS_I32;
        case 168: return WAVEBLAS_BF16;
        default: return std::nullopt;
    }
}

constexpr bool is_complex(waveblas_type type) {
    return type == WAVEBLAS_C32 || type == WAVEBLAS_C64;
}

size_t size_of(waveblas_type type);

/// The address `elements` further on. It wraps round, so that an operand too long for any memory
/// reaches the native checks.
inline const void* advanced(const void* data, waveblas_type type, uint64_t elements) {
    return reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(data) +
                                         elements * size_of(type));
}

/// Wide enough for the product of two sizes.
__extension__ using Wide = __int128;

/// The native library's limit on an operand.
inline constexpr Wide max_bytes = Wide{1} << 62;

/// Whether no memory could hold this many elements.
constexpr bool is_too_large(int64_t count, size_t element_bytes) {
    return Wide{count} * element_bytes > max_bytes;
}

struct Number {
    double real = 0;
    double imag = 0;

    friend bool operator==(const Number&, const Number&) = default;
};

/// Reads one value from host memory.
Number load_number(waveblas_type type, const void* address);

/// Writes one of f32, f64, c32 or c64 to host memory.
void store_number(waveblas_type type, Number number, const void* address);

/// As `%g`, whatever the program's locale.
std::string real_text(double value);
/// With the fewest digits that read back as the same double, or float.
std::string exact_text(double value, bool is_double);

/// In hexadecimal; null is "0".
std::string address_text(const void* address);

template <class... Pointers>
constexpr bool any_null(Pointers... pointers) {
    return ((pointers == nullptr) || ...);
}

template <class... Sizes>
constexpr bool any_negative(Sizes... sizes) {
    return ((sizes < 0) || ...);
}

}  // namespace waveblas::compat
