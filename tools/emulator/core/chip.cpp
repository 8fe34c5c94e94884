#include "core/chip.hpp"

#include "core/fault.hpp"

namespace waveblas::emulator {

Chip::Chip(std::string_view chip_name) : name(chip_name) {
    for (generation = 9; generation <= 12; ++generation) {
        const std::string stem = "gfx" + std::to_string(generation);
        if (name.starts_with(stem) && name.size() == stem.size() + 2) {
            minor = name[stem.size()] - '0';
            return;
        }
    }
    throw Fault("'" + name + "' is no chip from gfx9 to gfx12, such as gfx942");
}

}  // namespace waveblas::emulator
