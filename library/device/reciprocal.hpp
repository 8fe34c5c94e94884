#pragma once

#include "device/numbers.hpp"

namespace waveblas {

template <class T>
__device__ bool is_finite(T number) {
    return magnitude(number) <= std::numeric_limits<Real<T>>::max();
}

/// Divides in two steps, where a true division takes a dozen. It has twice the precision of `T`, so
/// a real quotient that `T` can hold comes out exact. One that is not finite needs the true
/// division.
template <class T>
struct Reciprocal {
    T high, low;

    __device__ static Reciprocal of(T divisor) {
        using Limits = std::numeric_limits<Real<T>>;
        const T one = from_parts<T>(1, 0), high = one / divisor;
        const bool is_precise = magnitude(high) >= Limits::min() / Limits::epsilon();
        const Real<T> spoiler = is_precise ? 1 : Limits::quiet_NaN();
        return {high, spoiler * (multiply_add(-divisor, high, one) * high)};
    }

    [[nodiscard]] __device__ T times(T number) const {
        return multiply_add(number, high, number * low);
    }
};

}  // namespace waveblas
