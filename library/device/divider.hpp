// Division by a number that is fixed at launch, as a multiplication and a shift
// (Granlund and Montgomery, "Division by invariant integers using multiplication").
#pragma once

#include "platform.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

template <class Int>
struct Division {
    Int quotient;
    Int remainder;
};

/// For any dividend that is not negative.
class Divider {
public:
    explicit Divider(int64_t divisor) : divisor_(divisor), shift_(ceil_log2(divisor)) {
        const auto excess = static_cast<__uint128_t>((uint64_t{1} << shift_) - divisor);
        multiplier_ = static_cast<uint64_t>((excess << 64) / divisor) + 1;
    }

    [[nodiscard]] constexpr int64_t divisor() const { return divisor_; }

    [[nodiscard]] __device__ Division<int64_t> divide(int64_t dividend) const {
        if (dividend < divisor_) return {0, dividend};  // Always, for the outermost of a shape.

        const auto quotient =
            static_cast<int64_t>((__umul64hi(dividend, multiplier_) + dividend) >> shift_);
        return {quotient, dividend - quotient * divisor_};
    }

private:
    int64_t divisor_;
    uint64_t multiplier_;
    int shift_;
};

/// For a dividend and a divisor below 2^31, in a quarter of the instructions.
class Divider32 {
public:
    explicit Divider32(int64_t divisor)
        : divisor_(static_cast<int>(divisor)), shift_(ceil_log2(divisor)) {
        multiplier_ =
            static_cast<uint32_t>((((uint64_t{1} << shift_) - divisor) << 32) / divisor) + 1;
    }

    [[nodiscard]] constexpr int divisor() const { return divisor_; }

    [[nodiscard]] __device__ Division<int> divide(int dividend) const {
        const auto high =
            static_cast<uint32_t>(uint64_t{static_cast<uint32_t>(dividend)} * multiplier_ >> 32);
        const auto quotient = static_cast<int>((high + dividend) >> shift_);
        return {quotient, dividend - quotient * divisor_};
    }

private:
    int divisor_;
    uint32_t multiplier_;
    int shift_;
};

/// For positions in a tile: dividend and divisor are at most 2^15.
class TileDivider {
public:
    explicit TileDivider(int divisor) : divisor_(divisor), multiplier_((1U << 31) / divisor + 1) {}

    [[nodiscard]] __device__ Division<int> divide(int dividend) const {
        const auto quotient = static_cast<int>((uint64_t{2U * dividend} * multiplier_) >> 32);
        return {quotient, dividend - quotient * divisor_};
    }

private:
    int divisor_;
    uint32_t multiplier_;
};

}  // namespace waveblas
