#include "instructions/addressing.hpp"

#include <algorithm>
#include <string>

#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

[[noreturn]] void report_overrun(std::string_view memory, u64 end, size_t size) {
    throw Fault("an access ends at byte " + std::to_string(end) + " of " + std::to_string(size) +
                " bytes of " + std::string(memory));
}

std::byte* in_shared(const Wavefront& wave, u32 address, u32 bytes) {
    if (const u64 end = u64{address} + bytes; end > wave.shared.size())
        report_overrun("shared memory", end, wave.shared.size());
    return &wave.shared[address];
}

std::byte* in_scratch(const Wavefront& wave, int lane, u32 address, u32 bytes) {
    const size_t size = wave.scratch.size() / wave.lanes;
    if (const u64 end = u64{address} + bytes; end > size) report_overrun("scratch", end, size);
    return &wave.scratch[lane * size + address];
}

std::byte* in_global(u64 address) {
    return reinterpret_cast<std::byte*>(address);
}

Space space_of(std::string_view mnemonic) {
    if (mnemonic.starts_with("global_")) return Space::global;
    if (mnemonic.starts_with("ds_")) return Space::shared;
    return mnemonic.starts_with("flat_") ? Space::flat : Space::scratch;
}

}  // namespace

Addresses locate(const Wavefront& wave, const Instruction& instruction, i32 offset, u32 bytes) {
    const Operand& vector = instruction.sources[memory_source::vector_address];
    const Operand& scalar = instruction.sources[memory_source::scalar_address];
    const bool has_scalar = scalar.kind != Operand::Kind::none;
    const Register& low = wave.v[vector.index];
    const Register& high = wave.v[vector.index + 1];

    Addresses addresses;
    if (instruction.space == Space::global && has_scalar) {
        const u64 base = scalar_value<u64>(wave, scalar) + offset;
        for_each_lane(wave.lanes, [&](int lane) { addresses[lane] = in_global(base + low[lane]); });
    } else if (instruction.space == Space::global) {
        for_each_lane(wave.lanes, [&](int lane) {
            addresses[lane] = in_global(join(low[lane], high[lane]) + offset);
        });
    } else if (instruction.space == Space::shared) {
        for_each_lane_in(wave.exec(), [&](int lane) {
            addresses[lane] = in_shared(wave, low[lane] + offset, bytes);
        });
    } else if (instruction.space == Space::scratch) {
        const u32 base = (has_scalar ? scalar_value<u32>(wave, scalar) : 0) + offset;
        for_each_lane_in(wave.exec(), [&](int lane) {
            addresses[lane] =
                in_scratch(wave, lane, base + (vector.is_vector() ? low[lane] : 0), bytes);
        });
    } else {
        for_each_lane_in(wave.exec(), [&](int lane) {
            const u64 address = join(low[lane], high[lane]) + offset;
            addresses[lane] = high[lane] == aperture::shared ? in_shared(wave, address, bytes)
                              : high[lane] == aperture::scratch
                                  ? in_scratch(wave, lane, address, bytes)
                                  : in_global(address);
        });
    }
    return addresses;
}

void take_cache_policy(Statement& statement) {
    for (const char* policy : {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"})
        statement.take(policy);
}

void bind_access(Statement& statement, const Signature& signature, const Chip& /*chip*/,
                 Instruction& instruction) {
    instruction.space = space_of(statement.mnemonic);
    const bool has_scalar =
        instruction.space == Space::global || instruction.space == Space::scratch;
    const size_t data = 3 - std::ranges::count(signature.sources, Type::none);
    const size_t needed = 1 + data + has_scalar;
    const size_t written = statement.operands.size();
    if (written != needed && written != needed + 1) throw Fault("this number of operands");

    auto operand = statement.operands.begin();
    auto& sources = instruction.sources;
    if (written > needed) instruction.result = *operand++;
    sources[memory_source::vector_address] = *operand++;
    for (size_t item = 0; item < data; ++item) sources[memory_source::data + item] = *operand++;
    if (has_scalar) sources[memory_source::scalar_address] = *operand;
    instruction.offsets[0] = statement.take_number("offset");
    take_cache_policy(statement);
}

}  // namespace waveblas::emulator
