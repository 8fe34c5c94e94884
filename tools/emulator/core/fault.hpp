#pragma once

#include <stdexcept>

namespace waveblas::emulator {

/// Why a kernel cannot go on: its own mistake, or something that the emulator lacks.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace waveblas::emulator
