// Arithmetic for the references, and how far a right result may lie from them.
#pragma once

#include <waveblas/waveblas.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#include "harness/format.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"
#include "harness/parallel.hpp"
#include "harness/references/snapshot.hpp"

namespace waveblas::clients {

static_assert(std::numeric_limits<long double>::digits >= std::numeric_limits<double>::digits + 11);

/// Calls `f.template operator()<Wide>()`, where `Wide` is real or complex as `result` is, and has
/// at least 11 more bits of precision.
template <class F>
Mismatch with_wide_type(const Snapshot& result, F f) {
    switch (result.format().type) {
        case WAVEBLAS_F64: return f.template operator()<long double>();
        case WAVEBLAS_C32: return f.template operator()<std::complex<double>>();
        case WAVEBLAS_C64: return f.template operator()<std::complex<long double>>();
        default: return f.template operator()<double>();
    }
}

/// `value` as a `Number`, conjugated if `op` says so. A real `Number` takes the real part.
template <class Number>
Number to(Value value, Op op = Op::none) {
    if constexpr (std::is_floating_point_v<Number>) {
        return static_cast<Number>(value.real());
    } else {
        return static_cast<Number>(conjugates(op) ? std::conj(value) : value);
    }
}

/// |real| + |imaginary|. The product of two of these bounds every term in a complex product.
template <class Number>
double magnitude(Number x) {
    return static_cast<double>(std::abs(std::real(x)) + std::abs(std::imag(x)));
}

template <class Wide>
struct Sum {
    Wide value{};
    double magnitudes = 0;
    double squares = 0;

    friend Sum operator+(Sum first, const Sum& second) { return first += second; }
    Sum& operator+=(const Sum& other) {
        value += other.value;
        magnitudes += other.magnitudes;
        squares += other.squares;
        return *this;
    }

    /// The size of the partial sums, whose roundings are the error. Terms of random sign keep those
    /// near the root of `squares`. Scaled by `magnitudes`, a long dot could pass with a zero.
    [[nodiscard]] double scale() const {
        return std::min(magnitudes, magnitude(value) + 2 * std::sqrt(squares));
    }
};

/// A sum of one term.
template <class... Wide>
auto product(Wide... factors) {
    const double bound = (... * magnitude(factors));
    return Sum<std::common_type_t<Wide...>>{(... * factors), bound, bound * bound};
}

/// No generated element has a greater magnitude.
inline double largest_element(const Format& format) {
    return format.is_integer() ? static_cast<double>(format.sign_mask())
                               : random_part_limit * format.parts;
}

/// `alpha * sum + beta * old`, as a result of this format. Integers wrap round.
template <class Wide>
Wide combination(const Format& format, Wide alpha, Wide sum, Wide beta, Wide old) {
    if (!format.is_integer()) return alpha * sum + beta * old;
    const auto wrapped = [](Wide whole) {
        return static_cast<std::uint32_t>(std::llround(std::real(whole)));
    };
    return static_cast<std::int32_t>(wrapped(alpha) * wrapped(sum) + wrapped(beta) * wrapped(old));
}

/// The error allowed in a sum of products that is formed in the compute type of `format`, in any
/// order, fused or not, and then rounded to `format`.
class Tolerance {
public:
    /// `roundings` is the most that any term passes through when the data is real.
    Tolerance(const Format& format, std::int64_t roundings);

    /// Allows no error at all, as befits integers.
    static Tolerance exact(const Format& format) { return Tolerance(format); }

    /// Judges an element of `result`. `scale` is at least the sum of the terms' magnitudes, and
    /// `input_error` is what rounding the factors may add.
    template <class Wide>
    [[nodiscard]] Mismatch check(Snapshot& result, Position at, Wide expected, double scale,
                                 double input_error = 0) const {
        if (result.takes_expectations()) {
            result.set(at, format_.encode(static_cast<Value>(expected)));
            return std::nullopt;
        }
        const Value actual = format_.decode(result.get(at));
        const double error = relative_ * scale + absolute_ + input_error;
        if (accepts(actual.real(), std::real(expected), error) &&
            (!format_.is_complex() || accepts(actual.imag(), std::imag(expected), error))) {
            return std::nullopt;
        }
        return result.complaint(at, describe(static_cast<Value>(expected), error));
    }

    /// The error that it allows a result of this `size`.
    [[nodiscard]] double allowance(double size, double scale) const {
        return relative_ * scale + absolute_ + narrowing_ * size;
    }

private:
    explicit Tolerance(const Format& format) : format_(format) {}

    template <class Real>
    [[nodiscard]] bool accepts(double actual, Real expected, double error) const {
        const Real reach = std::abs(expected) + error;
        // Matrices from files can overflow a narrow type. Then any result that says so is right.
        if (!std::isfinite(actual)) return !(reach <= largest_);
        return std::isfinite(reach) && std::abs(actual - expected) <= error + narrowing_ * reach;
    }

    [[nodiscard]] std::string describe(Value expected, double error) const;

    Format format_;
    double relative_ = 0;   ///< Error of the sum, over its scale.
    double absolute_ = 0;   ///< Error from underflow.
    double narrowing_ = 0;  ///< Relative error of the last rounding; zero if there is none.
    double largest_ = 0;    ///< The largest finite number.
};

/// Judges each element of `result` by the short Sum that `expected(position)` gives.
template <class Expected>
Mismatch compare_each(Snapshot& result, std::int64_t roundings, Expected expected) {
    const Tolerance tolerance(result.format(), roundings);
    return result.find([&](Position at, Element /*element*/) {
        const auto sum = expected(at);
        return tolerance.check(result, at, sum.value, sum.magnitudes);
    });
}

}  // namespace waveblas::clients
