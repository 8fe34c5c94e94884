#include "core/lanewise.hpp"

#include "core/dpp.hpp"

namespace waveblas::emulator {
namespace {

/// All ones in the lanes of `mask`, and zero in the others.
void expand(u64 mask, int lanes, Register& words) {
    for (int first = 0; first < lanes; first += 32) {
        const u32 bits = mask >> first;
        for (int lane = 0; lane < 32; ++lane) words[first + lane] = -(bits >> lane & 1);
    }
}

/// Takes words that are 0 or 1.
u64 to_mask(const Register& flags, int lanes) {
    u64 mask = 0;
    for (int first = 0; first < lanes; first += 32) {
        u32 bits = 0;
        for (int lane = 0; lane < 32; ++lane) bits |= flags[first + lane] << lane;
        mask |= u64{bits} << first;
    }
    return mask;
}

void broadcast(u32 word, int lanes, Register& words) {
    for_each_lane(lanes, [&](int lane) { words[lane] = word; });
}

/// Works on the word that holds the sign.
void apply_modifiers(const Operand& operand, int lanes, Register& words) {
    const int above = 32 - operand.field.first - operand.field.bits;
    const int unused = 32 - operand.field.bits;
    const u32 kept = operand.extends_sign ? ~0U : ~0U >> unused;
    for_each_lane(lanes, [&](int lane) {
        words[lane] = from_bits<i32>(words[lane] << above) >> unused & kept;
    });
    if (operand.widens_f16) {
        for_each_lane(lanes,
                      [&](int lane) { words[lane] = to_bits<f32>(from_bits<f16>(words[lane])); });
    }
    const u32 sign = is_narrow(operand.type) ? 0x8000 : 0x80000000;
    const u32 cleared = operand.takes_absolute ? sign : 0;
    const u32 flipped = operand.negates ? sign : 0;
    for_each_lane(lanes, [&](int lane) { words[lane] = (words[lane] & ~cleared) ^ flipped; });
}

Words read_source(const Wavefront& wave, const Operand& operand, std::array<Register, 2>& storage) {
    const bool wide = is_wide(operand.type);
    auto& [low, high] = storage;
    Words words{&low, &high};
    if (operand.is_vector()) {
        words = {&wave.v[operand.index], &wave.v[operand.index + wide]};
        if (!operand.is_modified()) return words;
        storage[wide] = *words.high;
        (wide ? words.high : words.low) = &storage[wide];
    } else if (operand.type == Type::flag) {
        expand(scalar_value<u64>(wave, operand), wave.lanes, low);
    } else {
        const u64 value = scalar_value<u64>(wave, operand);
        broadcast(value, wave.lanes, low);
        if (wide) broadcast(value >> 32, wave.lanes, high);
    }
    if (operand.is_modified()) apply_modifiers(operand, wave.lanes, storage[wide]);
    return words;
}

void move_first_source(const Wavefront& wave, const Instruction& instruction, LaneInputs& inputs) {
    const Dpp& dpp = *instruction.dpp;
    auto& [low, high] = inputs.storage[0];
    low = dpp.move(wave, *inputs.sources[0].low);
    if (is_wide(instruction.sources[0].type)) high = dpp.move(wave, *inputs.sources[0].high);
    inputs.sources[0] = {&low, &high};
    inputs.enabled &= dpp.written_lanes(wave);
}

void write_whole(Register& __restrict to, const Register& __restrict values, int lanes,
                 u64 enabled) {
    for (int first = 0; first < lanes; first += 32) {
        const u32 bits = enabled >> first;
        for (int lane = 0; lane < 32; ++lane) {
            const u32 written = -(bits >> lane & 1);
            to[first + lane] = (to[first + lane] & ~written) | (values[first + lane] & written);
        }
    }
}

}  // namespace

void read_sources(const Wavefront& wave, const Instruction& instruction, LaneInputs& inputs) {
    for (int source = 0; instruction.sources[source].kind != Operand::Kind::none; ++source)
        inputs.sources[source] =
            read_source(wave, instruction.sources[source], inputs.storage[source]);
    inputs.enabled = wave.exec();
    if (instruction.dpp) move_first_source(wave, instruction, inputs);
}

void write_register(Wavefront& wave, const Operand& to, const Register& values, u64 enabled) {
    Register& old = wave.v[to.index];
    if (to.field.is_whole()) return write_whole(old, values, wave.lanes, enabled);
    const int first = to.field.first;
    const u32 field = ones(to.field.bits) << first;
    const u32 kept = to.keeps_rest ? ~field : 0;
    Register merged;
    for_each_lane(wave.lanes, [&](int lane) {
        merged[lane] = (old[lane] & kept) | (values[lane] << first & field);
    });
    write_whole(old, merged, wave.lanes, enabled);
}

void write_results(Wavefront& wave, const Instruction& instruction, const LaneOutputs& outputs,
                   u64 enabled) {
    if (const Operand& result = instruction.result; result.is_vector()) {
        write_register(wave, result, outputs.low, enabled);
        if (is_wide(result.type))
            write_whole(wave.v[result.index + 1], outputs.high, wave.lanes, enabled);
    }
    if (const Operand& flags = instruction.flags; flags.kind != Operand::Kind::none)
        wave.set_mask(flags.index, to_mask(outputs.flags, wave.lanes) & enabled);
}

}  // namespace waveblas::emulator
