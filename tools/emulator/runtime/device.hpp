// The emulated device is the host target's, but for what its chip decides.
#pragma once

#include "core/chip.hpp"

namespace waveblas::emulator {

/// The variable's value, or `otherwise` if it is unset or empty.
const char* setting(const char* variable, const char* otherwise);

/// The one that WAVEBLAS_EMULATOR_CHIP names. Ends the process if that is no chip.
const Chip& emulated_chip();

}  // namespace waveblas::emulator
