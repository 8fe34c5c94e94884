#pragma once

#include "async_copies.hpp"
#include "device/bits.hpp"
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

/// Copies `from[offset]` to shared memory or, unless it `is_valid`, a zero.
template <class T>
struct Transfer {
    T* to;
    const T* from;
    int64_t offset;
    bool is_valid = true;
};

/// Starts the `count` transfers that `next()` gives one by one. Where copies need no registers, all
/// are in flight at once. They are there after await_transfers() and a barrier.
template <class T, class Next>
__device__ void start_transfers(int count, Next next) {
    using Word = Unsigned<alignof(T)>;
    constexpr int parts = sizeof(T) / alignof(T);
    if constexpr (platform::has_async_copies) {
#pragma unroll 4
        for (; count > 0; --count) {
            const Transfer<T> each = next();
#pragma unroll
            for (int part = 0; part < parts; ++part) {
                platform::copy_async<alignof(T)>(
                    reinterpret_cast<Word*>(each.to) + part,
                    reinterpret_cast<const Word*>(each.from + each.offset) + part, each.is_valid);
            }
        }
    } else {
        constexpr int in_flight = 4;
#pragma unroll 1
        for (; count > 0; count -= in_flight) {
            Word* places[in_flight];
            Word words[in_flight][parts] = {};
#pragma unroll
            for (int i = 0; i < in_flight; ++i) {
                const Transfer<T> each = next();
                places[i] = reinterpret_cast<Word*>(each.to);
                if (i >= count || !each.is_valid) continue;
#pragma unroll
                for (int part = 0; part < parts; ++part)
                    words[i][part] = reinterpret_cast<const Word*>(each.from + each.offset)[part];
            }
#pragma unroll
            for (int i = 0; i < in_flight * parts; ++i) {
                if (i / parts < count) places[i / parts][i % parts] = words[i / parts][i % parts];
            }
        }
    }
}

__device__ inline void await_transfers() {
    if constexpr (platform::has_async_copies) {
        platform::commit_copies();
        platform::await_copies(0);
    }
}

}  // namespace waveblas
