// The modifiers that choose which bytes or halves of its registers a vector instruction uses.
#include "core/dpp.hpp"
#include "core/fault.hpp"
#include "core/lanewise.hpp"

namespace waveblas::emulator {
namespace {

/// Takes SDWA's DWORD, WORD_1, BYTE_2 and so on.
void take_field(Statement& statement, std::string_view modifier, Operand& operand) {
    const auto name = statement.take(modifier);
    if (!name || name == "DWORD") return;
    const u8 bits = name->starts_with("WORD") ? 16 : 8;
    operand.field = {static_cast<u8>(bits * (name->back() - '0')), bits};
}

/// Tells whether there was any.
bool take_sdwa(Statement& statement, Instruction& instruction) {
    take_field(statement, "src0_sel", instruction.sources[0]);
    take_field(statement, "src1_sel", instruction.sources[1]);
    take_field(statement, "dst_sel", instruction.result);
    const auto rest = statement.take("dst_unused");
    if (rest == "UNUSED_SEXT") throw Fault("UNUSED_SEXT");
    if (rest) instruction.result.keeps_rest = rest == "UNUSED_PRESERVE";
    return rest.has_value();
}

/// A source of v_fma_mix is an f32, or either half as an f16.
void take_mixed_sources(Statement& statement, Instruction& instruction) {
    const u32 is_f16 = statement.take_bits("op_sel_hi");
    const u32 is_high = statement.take_bits("op_sel");
    for (int source = 0; source < 3; ++source) {
        if ((is_f16 >> source & 1) == 0) continue;
        Operand& operand = instruction.sources[source];
        operand = as_source(statement.operands[1 + source], Type::real16);
        operand.type = Type::real32;
        operand.field = Field::half(is_high >> source & 1);
        operand.widens_f16 = true;
    }
}

/// op_sel has a bit for each source, and then one for the result. Returns the result's.
bool take_halves(Statement& statement, Instruction& instruction) {
    u32 is_high = statement.take_bits("op_sel");
    for (Operand& source : instruction.sources) {
        if (source.kind == Operand::Kind::none) break;
        if ((is_high & 1) != 0) source.field = Field::half(true);
        is_high >>= 1;
    }
    return is_high != 0;
}

/// On gfx9 only those with three sources do, and of them not the legacy forms.
bool keeps_other_half(const Statement& statement, const Signature& signature, const Chip& chip) {
    const bool is_legacy = statement.mnemonic.find("_legacy_") != std::string::npos;
    return chip.generation > 9 || (signature.sources[2] != Type::none && !is_legacy);
}

}  // namespace

void bind_lanewise(Statement& statement, const Signature& signature, const Chip& chip,
                   Instruction& instruction) {
    bind_operands(statement, signature, chip, instruction);
    instruction.dpp = Dpp::take_from(statement);
    if (take_sdwa(statement, instruction)) return;
    if (statement.mnemonic.starts_with("v_fma_mix")) take_mixed_sources(statement, instruction);

    const bool is_high =
        take_halves(statement, instruction) || statement.mnemonic == "v_fma_mixhi_f16";
    Operand& result = instruction.result;
    if (is_narrow(signature.result) && result.field.is_whole() &&
        (is_high || keeps_other_half(statement, signature, chip))) {
        result.field = Field::half(is_high);
        result.keeps_rest = true;
    }
}

}  // namespace waveblas::emulator
