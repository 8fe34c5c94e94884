// The value types as bit patterns. Written apart from the library's numeric types, so that the
// two cannot share a mistake.
#pragma once

#include <waveblas/waveblas.h>

#include <array>
#include <bit>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace waveblas::clients {

/// Holds every floating-point element exactly.
using Value = std::complex<double>;

inline constexpr std::array float_types{WAVEBLAS_F16, WAVEBLAS_BF16, WAVEBLAS_F32,
                                        WAVEBLAS_F64, WAVEBLAS_C32,  WAVEBLAS_C64};

inline constexpr std::array full_precision_types{WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C32,
                                                 WAVEBLAS_C64};

/// The bits of one element. `imag` is zero for real and integer types.
struct Element {
    std::uint64_t real = 0;
    std::uint64_t imag = 0;

    bool operator==(const Element&) const = default;
};

inline Element integer_element(std::int64_t value) {
    return {.real = static_cast<std::uint64_t>(value)};
}

/// How a type lies in memory: one or two parts, each an integer or an IEEE-style binary float.
struct Format {
    waveblas_type type;
    std::string_view name;  ///< Such as "bf16".
    int parts;
    int part_bytes;
    int exponent_bits;  ///< Zero for an integer.
    int fraction_bits;

    [[nodiscard]] std::int64_t bytes() const { return std::int64_t{parts} * part_bytes; }
    [[nodiscard]] bool is_complex() const { return parts == 2; }
    [[nodiscard]] bool is_integer() const { return exponent_bits == 0; }
    /// The flops in one multiply-add.
    [[nodiscard]] int product_flops() const { return is_complex() ? 8 : 2; }
    [[nodiscard]] int exponent_bias() const { return (1 << (exponent_bits - 1)) - 1; }
    [[nodiscard]] std::uint64_t exponent_mask() const {
        return ((1ULL << exponent_bits) - 1) << fraction_bits;
    }
    [[nodiscard]] std::uint64_t fraction_mask() const { return (1ULL << fraction_bits) - 1; }
    [[nodiscard]] std::uint64_t sign_mask() const { return 1ULL << (8 * part_bytes - 1); }

    /// Rounds to nearest even. A real type drops the imaginary part; an integer wraps around.
    [[nodiscard]] Element encode(Value value) const;

    [[nodiscard]] Value decode(Element element) const {
        return {decode_part(element.real), is_complex() ? decode_part(element.imag) : 0.0};
    }

    [[nodiscard]] Element load(const std::byte* array, std::int64_t index) const {
        const std::byte* address = array + index * bytes();
        return {load_part(address), is_complex() ? load_part(address + part_bytes) : 0};
    }

    void store(std::byte* array, std::int64_t index, Element element) const {
        std::byte* address = array + index * bytes();
        store_part(address, element.real);
        if (is_complex()) store_part(address + part_bytes, element.imag);
    }

    /// The value and its bits, for a message.
    [[nodiscard]] std::string describe(Element element) const;

private:
    [[nodiscard]] std::uint64_t encode_part(double value) const;
    [[nodiscard]] double decode_rare_part(std::uint64_t bits) const;

    [[nodiscard]] double decode_part(std::uint64_t bits) const {
        const std::uint64_t exponent = bits & exponent_mask();
        if (exponent == 0 || exponent == exponent_mask()) return decode_rare_part(bits);
        const std::uint64_t sign = bits >> (8 * part_bytes - 1) << 63;
        const std::uint64_t magnitude = (bits & ~sign_mask()) << (52 - fraction_bits);
        const auto rebias = static_cast<std::uint64_t>(1023 - exponent_bias()) << 52;
        return std::bit_cast<double>(sign | (magnitude + rebias));
    }

    // A copy of constant size is one instruction; one of variable size is a call.
    static_assert(std::endian::native == std::endian::little);

    [[nodiscard]] std::uint64_t load_part(const std::byte* address) const {
        std::uint64_t bits = 0;
        switch (part_bytes) {
            case 1: std::memcpy(&bits, address, 1); return bits;
            case 2: std::memcpy(&bits, address, 2); return bits;
            case 4: std::memcpy(&bits, address, 4); return bits;
            default: std::memcpy(&bits, address, 8); return bits;
        }
    }

    void store_part(std::byte* address, std::uint64_t bits) const {
        switch (part_bytes) {
            case 1: std::memcpy(address, &bits, 1); break;
            case 2: std::memcpy(address, &bits, 2); break;
            case 4: std::memcpy(address, &bits, 4); break;
            default: std::memcpy(address, &bits, 8); break;
        }
    }
};

/// Throws std::invalid_argument for a number that is no type.
Format format_of(waveblas_type type);

/// The type that a routine computes in: f32 for f16 and bf16, else `type`.
waveblas_type compute_type(waveblas_type type);

/// f32 for c32, f64 for c64, else `type`.
waveblas_type real_type(waveblas_type type);

}  // namespace waveblas::clients
