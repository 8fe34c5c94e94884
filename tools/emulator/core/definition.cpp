#include "core/definition.hpp"

#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

u64 real_bits(f64 value, Type type) {
    if (is_narrow(type)) return to_bits(static_cast<f16>(value));
    return is_wide(type) ? to_bits(value) : to_bits(static_cast<f32>(value));
}

/// An instruction has room for 32 bits of a literal. Of an f64, they are the high word.
u64 literal_bits(u64 value, Type type) {
    if (value > UINT32_MAX) return value;
    if (type == Type::real64) return value << 32;
    return type == Type::signed64 ? i64{from_bits<i32>(value)} : value;
}

}  // namespace

Operand as_source(Operand operand, Type type) {
    using enum Operand::Notation;
    if (operand.kind == Operand::Kind::scalar && operand.index == sgpr::null)
        operand = Operand::constant(0);
    if (operand.notation == real) operand.value = real_bits(from_bits<f64>(operand.value), type);
    if (operand.notation == literal) operand.value = literal_bits(operand.value, type);
    operand.notation = integer;
    operand.type = type;
    return operand;
}

void bind_operands(Statement& statement, const Signature& signature, const Chip& /*chip*/,
                   Instruction& instruction) {
    const bool is_vector = statement.mnemonic.starts_with("v_");
    const size_t written = statement.operands.size();
    size_t taken = 0;
    const auto next_or = [&](const Operand& implied) {
        return taken++ < written ? statement.operands[taken - 1] : implied;
    };

    if (signature.result != Type::none) {
        instruction.result = next_or({});
        instruction.result.type = signature.result;
    }
    if (signature.sets_flag && is_vector) instruction.flags = next_or({});
    const Operand flag = Operand::scalar(is_vector ? sgpr::vcc : sgpr::scc);
    for (int source = 0; const Type type : signature.sources) {
        if (type == Type::none) break;
        const Operand operand = next_or(type == Type::flag ? flag : instruction.result);
        instruction.sources[source++] = as_source(operand, type);
    }
    if (taken != written && taken != written + 1) throw Fault("this number of operands");
}

}  // namespace waveblas::emulator
