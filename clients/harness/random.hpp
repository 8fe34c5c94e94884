// Counter-based random data. A value depends only on its seed and position, so any thread can make
// any part of an operand, and a reference recomputes an input instead of keeping a copy.
#pragma once

#include <cstdint>

#include "harness/format.hpp"

namespace waveblas::clients {

/// No part of a random floating-point element is as large as this.
inline constexpr double random_part_limit = 2;

class Random {
public:
    explicit Random(std::uint64_t seed) : key_(mix(seed)) {}

    /// An independent generator for each `stream`.
    [[nodiscard]] Random fork(std::int64_t stream) const { return Random(~bits(stream)); }

    /// Output `counter` of SplitMix64.
    [[nodiscard]] std::uint64_t bits(std::int64_t counter) const {
        return mix(key_ + (static_cast<std::uint64_t>(counter) + 1) * 0x9E3779B97F4A7C15);
    }

    /// Uniform in [0, limit).
    [[nodiscard]] std::int64_t below(std::int64_t limit, std::int64_t counter) const {
        return static_cast<std::int64_t>(__uint128_t{bits(counter)} * limit >> 64);
    }

    /// Parts have either sign, a full fraction and a magnitude in [0.5, 2): no term of a sum is
    /// small enough to be lost unnoticed. Integers take any value.
    [[nodiscard]] Element element(const Format& format, std::int64_t counter) const {
        return make(format, counter, [&](std::uint64_t bits) {
            const std::uint64_t exponent = format.exponent_bias() - (bits >> 62 & 1);
            return (bits & (format.sign_mask() | format.fraction_mask())) |
                   exponent << format.fraction_bits;
        });
    }

    /// A signalling NaN with a random payload. It spoils any result computed from it, and changes
    /// its bits if it is scaled in place or replaced by another. Integers take any value.
    [[nodiscard]] Element poison(const Format& format, std::int64_t counter) const {
        return make(format, counter, [&](std::uint64_t bits) {
            return format.exponent_mask() | (bits & format.fraction_mask() >> 1) | 1;
        });
    }

private:
    static std::uint64_t mix(std::uint64_t x) {
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return x ^ x >> 31;
    }

    template <class ToFloat>
    [[nodiscard]] Element make(const Format& format, std::int64_t counter, ToFloat to_float) const {
        if (format.is_integer()) return {.real = bits(counter) >> (64 - 8 * format.part_bytes)};
        return {to_float(bits(counter)), format.is_complex() ? to_float(bits(~counter)) : 0};
    }

    std::uint64_t key_;
};

/// A random one-to-one map of [0, size) onto itself that needs no table.
class Permutation {
public:
    Permutation(std::int64_t size, Random random);

    [[nodiscard]] std::int64_t operator()(std::int64_t index) const;

private:
    std::int64_t size_;
    int width_;  ///< Bits in the largest index.
    Random random_;
};

}  // namespace waveblas::clients
