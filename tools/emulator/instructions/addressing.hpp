// Where the lanes of a vector memory instruction load or store.
#pragma once

#include "core/definition.hpp"

namespace waveblas::emulator {

/// The places in Instruction::sources.
namespace memory_source {
enum { vector_address, scalar_address, data, second_data };
}

using Addresses = std::array<std::byte*, most_lanes>;

/// Global memory is the process's own. An enabled lane that leaves shared or scratch memory faults.
Addresses locate(const Wavefront& wave, const Instruction& instruction, i32 offset, u32 bytes);

/// Takes a result if there is an operand to spare, the addresses, as many sources of data as the
/// signature has, an offset, and any cache policy.
void bind_access(Statement& statement, const Signature& signature, const Chip& chip,
                 Instruction& instruction);

void take_cache_policy(Statement& statement);

}  // namespace waveblas::emulator
