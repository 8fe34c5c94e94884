// What decides whether a type can hold the values of a file.
#pragma once

#include <waveblas/waveblas.h>

#include <limits>
#include <optional>

#include "harness/value_list.hpp"

namespace waveblas::clients {

/// Of the real and imaginary parts that are finite and not zero.
class ValueRange {
public:
    explicit ValueRange(const ValueList& values);

    /// A value beyond the type's range, if there is one.
    [[nodiscard]] std::optional<double> overflow(waveblas_type type) const;

    /// Whether the type only rounds fractions: nothing overflows or underflows, and whole numbers
    /// stay as they are.
    [[nodiscard]] bool suits(waveblas_type type) const;

private:
    double lowest_ = 0;
    double highest_ = 0;
    double least_magnitude_ = std::numeric_limits<double>::infinity();
    int whole_bits_ = 0;  ///< The most significant bits in any whole number below 2^53.
};

}  // namespace waveblas::clients
