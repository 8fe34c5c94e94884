#pragma once

#include <string>

#include "block_runner.hpp"

namespace hip_host {

/// Runs the kernel's blocks on the CPU's cores. Returns a description of the first fault, or "".
std::string run_grid(const Kernel& kernel);

}  // namespace hip_host
