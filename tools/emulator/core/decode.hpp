#pragma once

#include <string_view>
#include <vector>

#include "core/chip.hpp"
#include "core/instruction.hpp"

namespace waveblas::emulator {

/// The instructions that do what one line of disassembly says: none for a wait, and several for a
/// line with two results. Throws a Fault that names what the emulator lacks, such as "the
/// modifier gds".
std::vector<Instruction> decode(std::string_view text, u32 address, const Chip& chip);

}  // namespace waveblas::emulator
