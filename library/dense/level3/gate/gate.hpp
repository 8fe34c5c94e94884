#pragma once

#include "api/scalar.hpp"

namespace waveblas {

/// `factor`, or 0 if `alpha` turns out to be 0 on the device. A step that alpha does not scale
/// takes this scalar, and so reads nothing that a zero alpha promises to leave alone.
template <class T>
Scalar gated(const Context& context, Scratch& scratch, const Scalar& alpha, double factor);

}  // namespace waveblas
