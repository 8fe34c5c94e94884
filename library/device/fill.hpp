#pragma once

#include "runtime/context.hpp"

namespace waveblas {

/// Sets each byte of one or more whole words. Unlike hipMemsetAsync this is a kernel, so the next
/// one can start early, which saves a short call a few microseconds.
void fill_bytes(const Context& context, void* memory, int64_t bytes, uint8_t value);

}  // namespace waveblas
