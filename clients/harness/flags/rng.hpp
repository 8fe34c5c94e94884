// A sequence of random choices. Only integers are involved, so every machine makes the same ones.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <iterator>

#include "harness/random.hpp"

namespace waveblas::clients {

/// Compilers evaluate arguments and operands in different orders, so draw once in an expression.
class Rng {
public:
    explicit Rng(Random random) : random_(random) {}

    std::int64_t between(std::int64_t least, std::int64_t most) {
        return least + random_.below(most - least + 1, draws_++);
    }

    bool one_in(int count) { return between(1, count) == 1; }

    template <class Range>
    auto any_of(const Range& choices) {
        return std::data(choices)[between(0, std::ssize(choices) - 1)];
    }

    template <class Choice>
    Choice any_of(std::initializer_list<Choice> choices) {
        return any_of<std::initializer_list<Choice>>(choices);
    }

    /// Up to `most`, and of any magnitude. Tiles, vector widths and wavefronts are powers of two,
    /// so half of the sizes are at or beside one.
    std::int64_t size(std::int64_t most) {
        if (one_in(40)) return 0;
        const auto top = std::bit_width(static_cast<std::uint64_t>(most) | 1) - 1;
        const std::int64_t power = std::int64_t{1} << between(0, top);
        return std::clamp<std::int64_t>(near(power), std::min<std::int64_t>(most, 1), most);
    }

    /// The same, but seldom much below `most`.
    std::int64_t large_size(std::int64_t most) {
        if (most < 8 || one_in(4)) return size(most);
        const auto power = std::bit_floor(static_cast<std::uint64_t>(most)) >> between(0, 2);
        return std::min(near(static_cast<std::int64_t>(power)), most);
    }

private:
    std::int64_t near(std::int64_t power) {
        return one_in(2) ? power + between(-1, 1) : between(power, 2 * power - 1);
    }

    Random random_;
    std::int64_t draws_ = 0;
};

}  // namespace waveblas::clients
