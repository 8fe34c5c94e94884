// The sizes and the symmetry that a file's header gives.
#pragma once

#include <complex>
#include <cstdint>

#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients::matrix_market {

enum class Symmetry { general, symmetric, skew, hermitian };

struct Shape {
    int64_t rows = 0;
    int64_t cols = 0;
    Symmetry symmetry = Symmetry::general;
};

inline double mirror_image(double value, Symmetry symmetry) {
    return symmetry == Symmetry::skew ? -value : value;
}

inline Value mirror_image(Value value, Symmetry symmetry) {
    if (symmetry == Symmetry::skew) return -value;
    return symmetry == Symmetry::hermitian ? std::conj(value) : value;
}

}  // namespace waveblas::clients::matrix_market
