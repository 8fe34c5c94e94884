#pragma once

#include <cstdint>

#include "common/format.hpp"

namespace waveblas::clients {

/// Of the entries at one position, one must land whole. But if either array of complex data is
/// aligned only like its parts, waveblas.h lets each part come from another entry.
class Landing {
public:
    static constexpr std::uint8_t both_parts = 3;

    Landing(const Format& format, const void* from, const void* to)
        : by_part_((reinterpret_cast<std::uintptr_t>(from) | reinterpret_cast<std::uintptr_t>(to)) %
                       format.bytes() !=
                   0) {}

    /// A bit for each part of what was `found` that this entry accounts for.
    [[nodiscard]] std::uint8_t parts(Element found, Element entry) const {
        if (!by_part_) return found == entry ? both_parts : 0;
        return (found.real == entry.real ? 1 : 0) | (found.imag == entry.imag ? 2 : 0);
    }

private:
    bool by_part_;
};

}  // namespace waveblas::clients
