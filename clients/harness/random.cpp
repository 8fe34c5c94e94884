#include "harness/random.hpp"

#include <bit>

namespace waveblas::clients {

Permutation::Permutation(std::int64_t size, Random random)
    : size_(size),
      width_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size - 1) | 2))),
      random_(random) {}

// A Feistel network permutes all numbers of `width_` bits. Applying it again until the result is in
// range takes under two steps on average.
std::int64_t Permutation::operator()(std::int64_t index) const {
    constexpr int rounds = 4;
    const int low_width = width_ / 2;
    const int high_width = width_ - low_width;
    do {
        for (int round = 0; round < rounds; ++round) {
            const std::int64_t low = index & ((std::int64_t{1} << low_width) - 1);
            const auto noise =
                static_cast<std::int64_t>(random_.bits(low * rounds + round) >> (64 - high_width));
            index = low << high_width | (index >> low_width ^ noise);
        }
    } while (index >= size_);
    return index;
}

}  // namespace waveblas::clients
