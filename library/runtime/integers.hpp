// Integer helpers for launchers and kernels alike.
#pragma once

#include <cstdint>

namespace waveblas {

template <class Int>
constexpr Int ceil_div(Int value, decltype(+value) divisor) {
    return (value + divisor - 1) / divisor;
}

template <class Int>
constexpr Int round_up(Int value, decltype(+value) multiple) {
    return ceil_div(value, multiple) * multiple;
}

/// The smallest `k` with `2^k >= value`.
constexpr int ceil_log2(int64_t value) {
    return value <= 1 ? 0 : 64 - __builtin_clzll(static_cast<uint64_t>(value - 1));
}

/// The number of the lowest bit that is set.
constexpr int lowest_bit(unsigned bits) {
    return 31 - __builtin_clz(bits & -bits);
}

/// The smaller value, as an `Int`. Unlike std::min it takes no references, so kernels can pass it
/// constants, and it can cap a 64-bit remainder to a tile's 32-bit extent.
template <class Int>
constexpr Int at_most(Int limit, int64_t value) {
    return value < limit ? static_cast<Int>(value) : limit;
}

constexpr int at_most(int limit, int value) {
    return value < limit ? value : limit;
}

template <class Int>
constexpr Int at_least(decltype(+Int{}) limit, Int value) {
    return value < limit ? limit : value;
}

}  // namespace waveblas
