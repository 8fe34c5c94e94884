#pragma once

#include "device/numbers.hpp"

namespace waveblas {

/// The parts of a complex number are added separately.
template <class C>
__device__ void add_atomically(C* sum, C term) {
    if constexpr (is_complex_v<C>) {
        platform::atomic_add(&sum->real, term.real);
        platform::atomic_add(&sum->imag, term.imag);
    } else {
        platform::atomic_add(sum, term);
    }
}

}  // namespace waveblas
