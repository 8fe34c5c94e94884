#pragma once

#include "api/scalar.hpp"

namespace waveblas {

/// Gives each stored element of `to` the value that `from` has there, stored or not, unless
/// `gate` is 0. For f32, f64, c32 and c64.
template <class T>
void structured_copy(const Context& context, const waveblas_matrix& from, const waveblas_matrix& to,
                     const Scalar& gate = {.real = 1});

}  // namespace waveblas
