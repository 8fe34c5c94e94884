// Dual issue, packed math and v_cmpx become plain instructions here, so they need no definitions.
#include "core/decode.hpp"

#include <algorithm>

#include "core/fault.hpp"
#include "core/table.hpp"

namespace waveblas::emulator {
namespace {

using Instructions = std::vector<Instruction>;

/// Every instruction completes before the next begins, and there is no cache. So waits, hints and
/// cache controls do nothing. A split barrier is met at its s_barrier_wait.
bool is_idle(std::string_view text) {
    constexpr std::string_view starts[] = {
        "s_wait",     "s_delay_alu",      "s_nop",      "s_clause",   "s_setprio",  "s_code_end",
        "s_sendmsg ", "s_barrier_signal", "s_prefetch", "s_inst_pre", "s_set_inst", "s_dcache_",
        "v_nop",      "buffer_inv",       "buffer_wb",  "buffer_gl",  "global_inv", "global_wb"};
    return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

/// Turns v_FORM_NAME into v_NAME, if the mnemonic has that form.
bool drop_form(Statement& statement, std::string_view start, std::string_view plain = "v_") {
    if (!statement.mnemonic.starts_with(start)) return false;
    statement.mnemonic.replace(0, start.size(), plain);
    return true;
}

bool reads_result(const Instruction& reader, const Instruction& writer) {
    return std::ranges::any_of(reader.sources, [&](const Operand& source) {
        return source.is_vector() && source.index == writer.result.index;
    });
}

class Decoder {
public:
    Decoder(u32 address, const Chip& chip) : address_(address), chip_(chip) {}

    [[nodiscard]] Instructions decode(std::string_view text) const {
        if (is_idle(text)) return {};
        if (const size_t join = text.find(" :: "); join != std::string_view::npos)
            return at_once(dual_half(text.substr(0, join)), dual_half(text.substr(join + 4)));
        Statement statement(text);
        if (drop_form(statement, "v_cmpx_", "v_cmp_")) return compare_into_exec(statement);
        if (drop_form(statement, "v_pk_"))
            return at_once(packed_half(statement, false), packed_half(statement, true));
        return {bind(std::move(statement))};
    }

private:
    [[nodiscard]] Instruction bind(Statement statement) const {
        const Table& table = instruction_table();
        const Definition* definition = table.find(statement.mnemonic);
        if (definition == nullptr) throw Fault("the instruction");
        if (statement.take("clamp")) definition = table.find(statement.mnemonic + ":clamp");
        if (definition == nullptr) throw Fault("the modifier clamp");

        Instruction instruction{
            .step = definition->step, .variant = definition->variant, .address = address_};
        definition->bind(statement, definition->signature, chip_, instruction);
        statement.expect_all_taken();
        return instruction;
    }

    [[nodiscard]] Instruction move(std::string_view mnemonic, Operand to, Operand from) const {
        Statement statement(mnemonic);
        statement.operands = {to, from};
        return bind(std::move(statement));
    }

    /// Both read their sources before either writes.
    [[nodiscard]] Instructions at_once(Instruction first, const Instruction& second) const {
        if (!reads_result(second, first)) return {first, second};
        if (!reads_result(first, second)) return {second, first};
        const Operand spare = Operand::vector(vgpr::spare);
        const Instruction finish = move("v_mov_b32", first.result, spare);
        first.result = spare;
        return {first, second, finish};
    }

    [[nodiscard]] Instruction dual_half(std::string_view text) const {
        Statement statement(text);
        drop_form(statement, "v_dual_");
        return bind(std::move(statement));
    }

    /// gfx9 also writes the mask to an operand.
    [[nodiscard]] Instructions compare_into_exec(Statement statement) const {
        const Operand exec = Operand::scalar(sgpr::exec);
        auto& operands = statement.operands;
        if (chip_.generation == 9)
            return {bind(statement), move("s_mov_b64", exec, operands.at(0))};
        operands.insert(operands.begin(), exec);
        return {bind(std::move(statement))};
    }

    /// The instruction that computes one half of a packed result.
    [[nodiscard]] Instruction packed_half(Statement statement, bool high) const {
        const u32 selects[] = {statement.take_bits("op_sel"),
                               statement.take_bits("op_sel_hi", ~0U)};
        const u32 negations[] = {statement.take_bits("neg_lo"), statement.take_bits("neg_hi")};
        // Each half of v_pk_mov_b32 comes from its own source, and op_sel serves both.
        const bool moves = statement.mnemonic == "v_mov_b32";
        const bool of_words = statement.mnemonic.ends_with("32");

        auto& operands = statement.operands;
        operands.at(0) = half_of(operands[0], high, of_words);
        for (size_t source = 0; source + 1 < operands.size(); ++source) {
            Operand& operand = operands[source + 1];
            operand = half_of(operand, selects[high && !moves] >> source & 1, of_words);
            operand.negates = negations[high] >> source & 1;
        }
        if (moves) operands = {operands[0], operands.at(1 + high)};
        return bind(std::move(statement));
    }

    static Operand half_of(Operand pair, bool high, bool of_words) {
        if (!of_words) {
            pair.field = Field::half(high);
            pair.keeps_rest = true;
            return pair;
        }
        if (pair.kind == Operand::Kind::constant) return high ? Operand::constant(0) : pair;
        pair.index += high;
        pair.count = 1;
        return pair;
    }

    u32 address_;
    const Chip& chip_;
};

}  // namespace

Instructions decode(std::string_view text, u32 address, const Chip& chip) {
    return Decoder(address, chip).decode(text);
}

}  // namespace waveblas::emulator
