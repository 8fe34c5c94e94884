#include "harness/references/reference.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace waveblas::clients {
namespace {

double unit_roundoff(const Format& format) {
    return std::ldexp(0.5, -format.fraction_bits);
}

double smallest_positive(const Format& format) {
    return format.decode({.real = 1}).real();
}

}  // namespace

Tolerance::Tolerance(const Format& format, std::int64_t roundings) : format_(format) {
    const Format compute = format_of(compute_type(format.type));
    // Each part of a complex product is a sum of two real ones.
    const auto steps = static_cast<double>(roundings * format.parts);

    // n roundings can cost n units, but at that rate a long sum could lose many terms unnoticed.
    // Terms have random signs, so the errors add up like a random walk, which strays beyond
    // 8 sqrt(n) units with a probability of the order of exp(-32).
    const double units = std::min(steps, 8 * std::sqrt(steps));
    // For products of errors, and for the reference's own rounding.
    constexpr double margin = 1 + 0x1p-8;

    relative_ = margin * units * unit_roundoff(compute);
    absolute_ = steps * smallest_positive(compute) + smallest_positive(format);
    narrowing_ = compute.type == format.type ? 0 : unit_roundoff(format);
    largest_ = format.decode({.real = format.exponent_mask() - 1}).real();
}

std::string Tolerance::describe(Value expected, double error) const {
    error += narrowing_ * std::abs(expected);
    if (!format_.is_complex()) return fmt::format("{} within {:.2g}", expected.real(), error);
    return fmt::format("({}, {}) within {:.2g}", expected.real(), expected.imag(), error);
}

}  // namespace waveblas::clients
