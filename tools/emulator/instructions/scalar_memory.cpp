// The scalar unit's loads.
#include <cstring>

#include "core/table.hpp"
#include "instructions/addressing.hpp"

namespace waveblas::emulator {
namespace {

/// The chip ignores the low bits of a misaligned address.
const void* scalar_address(const Wavefront& wave, const Instruction& instruction, u64 alignment) {
    const u64 address = scalar_value<u64>(wave, instruction.sources[0]) +
                        scalar_value<u32>(wave, instruction.sources[1]) + instruction.offsets[0];
    return reinterpret_cast<const void*>(address & -alignment);
}

void load_scalar_words(Wavefront& wave, const Instruction& instruction) {
    std::memcpy(&wave.s[instruction.result.index], scalar_address(wave, instruction, 4),
                sizeof(u32) * instruction.result.count);
}

template <class T>
void load_short_scalar(Wavefront& wave, const Instruction& instruction) {
    T value;
    std::memcpy(&value, scalar_address(wave, instruction, sizeof value), sizeof value);
    set_scalar<i32>(wave, instruction.result, value);
}

/// An offset in a register is unsigned, and a constant one signed. There may be both.
void bind_scalar_load(Statement& statement, const Signature& signature, const Chip& chip,
                      Instruction& instruction) {
    bind_operands(statement, signature, chip, instruction);
    instruction.offsets[0] = statement.take_number("offset");
    if (Operand& offset = instruction.sources[1]; offset.kind == Operand::Kind::constant) {
        instruction.offsets[0] += from_bits<i32>(offset.value);
        offset.value = 0;
    }
    take_cache_policy(statement);
}

}  // namespace

void add_scalar_memory(Table& table) {
    const auto add = [&](std::string_view names, Step step) {
        table.add(names, {step, signature_of<u32, u64, u32>(), bind_scalar_load});
    };
    table.set_suffix("s_load");
    add("*_dword *_dwordx2 *_dwordx4 *_dwordx8 *_dwordx16", load_scalar_words);
    add("*_b32 *_b64 *_b96 *_b128 *_b256 *_b512", load_scalar_words);
    add("*_u8", load_short_scalar<u8>);
    add("*_i8", load_short_scalar<i8>);
    add("*_u16", load_short_scalar<u16>);
    add("*_i16", load_short_scalar<i16>);
}

}  // namespace waveblas::emulator
