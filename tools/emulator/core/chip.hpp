#pragma once

#include <string>
#include <string_view>

#include "core/numbers.hpp"

namespace waveblas::emulator {

struct Chip {
    /// From a name such as gfx90a or gfx1100.
    explicit Chip(std::string_view chip_name);

    [[nodiscard]] int lanes() const { return generation == 9 ? 64 : 32; }

    /// The most that a block can have.
    [[nodiscard]] u32 shared_bytes() const { return (name == "gfx950" ? 160 : 64) << 10; }

    /// Whether a thread finds all three of its indices in v0.
    [[nodiscard]] bool packs_thread_indices() const {
        return generation == 9 ? name == "gfx90a" || minor >= 4 : generation >= 11;
    }

    std::string name;
    int generation = 0;
    int minor = 0;
};

}  // namespace waveblas::emulator
