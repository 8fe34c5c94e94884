#pragma once

#include "platform.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

/// Looks for several keys at once among the rising `element(0)` to `element(count - 1)`, so that
/// their probes overlap. Each gets its place, or -1. Lanes that give the same `most`, which is at
/// least `count` and 1, never diverge. `element(0)` is read even if there is none.
template <int Count, class Key, class Element>
__device__ void find_each(const Key (&keys)[Count], int count, int most, Element element,
                          int (&places)[Count]) {
    const int last = at_least(0, count - 1);
#pragma unroll
    for (int& place : places) place = 0;
#pragma unroll 1
    for (int leap = 1 << (31 - __builtin_clz(static_cast<unsigned>(most - 1) | 1)); leap > 0;
         leap /= 2) {
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            const int probe = at_most(last, places[i] + leap);
            if (element(probe) <= keys[i]) places[i] = probe;
        }
    }
#pragma unroll
    for (int i = 0; i < Count; ++i) {
        if (count == 0 || element(places[i]) != keys[i]) places[i] = -1;
    }
}

}  // namespace waveblas
