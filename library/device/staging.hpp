#pragma once

#include "platform.hpp"

namespace waveblas {

/// Calls `store(i, load(i))` for `i = first, first + step, ...` below `count`, with several loads
/// issued before the first store waits for its own.
template <int InFlight, class Load, class Store>
__device__ void stage(int count, int first, int step, Load load, Store store) {
#pragma unroll 1
    for (; first < count; first += InFlight * step) {
        decltype(load(0)) loaded[InFlight];
#pragma unroll
        for (int i = 0; i < InFlight; ++i)
            loaded[i] = load(first + i * step < count ? first + i * step : first);
        first = platform::opaque_integer(first);
#pragma unroll
        for (int i = 0; i < InFlight; ++i) {
            if (first + i * step < count) store(first + i * step, loaded[i]);
        }
    }
}

}  // namespace waveblas
