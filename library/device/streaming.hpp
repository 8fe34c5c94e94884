#pragma once

#include "device/bits.hpp"
#include "device/numbers.hpp"

namespace waveblas {

/// Loads what will not be read again, and so should be the first to leave the cache.
template <class T>
__device__ T load_once(const T& stored) {
    if constexpr (is_complex_v<T>) {
        return {load_once(stored.real), load_once(stored.imag)};
    } else {
        return __builtin_bit_cast(
            T, platform::load_streaming(reinterpret_cast<const Bits<sizeof(T)>*>(&stored)));
    }
}

}  // namespace waveblas
