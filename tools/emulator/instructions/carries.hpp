// Sums and differences with their carry, for the scalar and the vector unit.
#pragma once

#include "core/definition.hpp"

namespace waveblas::emulator {

constexpr Flagged<u32> add_with_carry(u32 a, u32 b, bool carry = false) {
    const u32 partial = a + b;
    const u32 sum = partial + carry;
    return {sum, static_cast<bool>((partial < a) | (sum < partial))};
}

constexpr Flagged<u32> subtract_with_borrow(u32 a, u32 b, bool borrow = false) {
    const u32 partial = a - b;
    const u32 difference = partial - borrow;
    return {difference, static_cast<bool>((partial > a) | (difference > partial))};
}

}  // namespace waveblas::emulator
