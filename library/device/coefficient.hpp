// A scalar on its way to a kernel, and inside one.
#pragma once

#include <algorithm>

#include "api/scalar.hpp"
#include "api/types.hpp"
#include "device/pack.hpp"

namespace waveblas {

template <class C>
struct Coefficient {
    C value;
    bool is_real;

    [[nodiscard]] __device__ bool equals(Real<C> number) const {
        if constexpr (is_complex_v<C>) {
            return value.real == number && value.imag == 0;
        } else {
            return value == number;
        }
    }

    /// A real coefficient scales each part alone, so that an infinite part spoils no other.
    template <int Width>
    __device__ Pack<C, Width> operator*(const Pack<C, Width>& x) const {
        if constexpr (is_complex_v<C>) {
            if (is_real) return make_pack<Width>([&](int i) { return value.real * x[i]; });
        }
        return make_pack<Width>([&](int i) { return value * x[i]; });
    }

    [[nodiscard]] __device__ C times(C x) const { return (*this * single(x))[0]; }
};

/// `alpha * first + beta * second`, in which a zero coefficient drops its term, NaN and all.
template <class C>
struct LinearCombination {
    Coefficient<C> alpha;
    Coefficient<C> beta;

    [[nodiscard]] __device__ bool has_first() const { return !alpha.equals(0); }
    [[nodiscard]] __device__ bool has_second() const { return !beta.equals(0); }

    template <int Width>
    __device__ Pack<C, Width> operator()(const Pack<C, Width>& first,
                                         const Pack<C, Width>& second) const {
        if (has_first()) return has_second() ? alpha * first + beta * second : alpha * first;
        return has_second() ? beta * second : Pack<C, Width>{};
    }
};

/// The scalar of a routine on data of type `T`, wherever it lives.
template <class T>
class ScalarArgument {
public:
    explicit ScalarArgument(const Scalar& scalar)
        : known_(from_parts<Compute<T>>(rounded(scalar.real), rounded(scalar.imag))),
          shift_(scalar.divisor != nullptr ? shift_for(scalar.real) : 1),
          value_(scalar.value),
          divisor_(scalar.divisor),
          is_real_(!is_complex(scalar.type)),
          has_data_size_(type_info(scalar.type).size == sizeof(T)) {}

    [[nodiscard]] __device__ Coefficient<Compute<T>> load() const {
        if (value_ == nullptr) return {known_, is_real_};
        const Compute<T> value = read(value_);
        const Compute<T> product = real_part(known_) * value;
        if (divisor_ == nullptr) return {product, is_real_};
        const Real<T> shift = leaves_range(product) ? shift_ : 1;
        const Compute<T> dividend = shift * real_part(known_) * value;
        const Compute<T> divisor = shift * read(divisor_);
        if (is_real_)
            return {from_parts<Compute<T>>(real_part(dividend) / real_part(divisor), 0), true};
        return {dividend / divisor, false};
    }

private:
    static Real<T> rounded(double number) {
        // An unsigned type takes a negative number only from an integer.
        return static_cast<Real<T>>(
            static_cast<std::conditional_t<std::is_integral_v<T>, int64_t, double>>(number));
    }

    /// Whether the factor took the value out of the normal range.
    [[nodiscard]] __device__ bool leaves_range([[maybe_unused]] Compute<T> product) const {
        if constexpr (std::is_integral_v<T>) {
            return false;
        } else {
            constexpr Real<T> least = std::numeric_limits<Real<T>>::min();
            constexpr Real<T> most = std::numeric_limits<Real<T>>::max();
            return shift_ < 1 ? magnitude(product) > most : magnitude(product) < least;
        }
    }

    /// The power of two that takes a factor near to one.
    static Real<T> shift_for(double factor) {
        if (std::is_integral_v<T> || !std::isnormal(factor)) return 1;
        const int limit = std::numeric_limits<Real<T>>::max_exponent - 2;
        return static_cast<Real<T>>(std::ldexp(1, -std::clamp(std::ilogb(factor), -limit, limit)));
    }

    __device__ Compute<T> read(const void* address) const {
        if (has_data_size_)
            return widen(*platform::in_device_memory(static_cast<const T*>(address)));
        return from_parts<Compute<T>>(
            *platform::in_device_memory(static_cast<const Real<T>*>(address)), 0);
    }

    Compute<T> known_;  ///< The number itself, or the factor of one on the device.
    Real<T> shift_;     ///< Scales both terms of a ratio, if that keeps them in range.
    const void* value_;
    const void* divisor_;
    bool is_real_;
    bool has_data_size_;  ///< Else it is the real compute type, the only other that is allowed.
};

/// What read_threshold() gives, in either precision.
class ThresholdArgument {
public:
    explicit ThresholdArgument(const Scalar& scalar)
        : factor_(scalar.real),
          value_(scalar.value),
          divisor_(scalar.divisor),
          is_double_(scalar.type == WAVEBLAS_F64) {}

    [[nodiscard]] __device__ double load() const {
        if (value_ == nullptr) return factor_;
        return factor_ * (divisor_ == nullptr ? read(value_) : read(value_) / read(divisor_));
    }

private:
    [[nodiscard]] __device__ double read(const void* address) const {
        if (is_double_) return *platform::in_device_memory(static_cast<const double*>(address));
        return *platform::in_device_memory(static_cast<const float*>(address));
    }

    double factor_;
    const void* value_;
    const void* divisor_;
    bool is_double_;
};

}  // namespace waveblas
