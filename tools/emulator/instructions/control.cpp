// Branches, barriers, and the instructions that narrow EXEC for a divergent branch.
#include "core/fault.hpp"
#include "core/program.hpp"
#include "core/table.hpp"

namespace waveblas::emulator {
namespace {

using Wave = const Wavefront&;

/// A branch's operand counts words from the next instruction.
void bind_branch(Statement& statement, const Signature& /*signature*/, const Chip& /*chip*/,
                 Instruction& instruction) {
    instruction.target =
        instruction.address + 4 + 4 * from_bits<i16>(statement.operands.at(0).value);
}

template <class Condition>
Definition branch_if(Condition /*holds*/) {
    const Step step = [](Wavefront& wave, const Instruction& instruction) {
        if (Condition{}(wave)) wave.program->jump(wave, *instruction.target);
    };
    return {.step = step, .bind = bind_branch};
}

void get_pc(Wavefront& wave, const Instruction& instruction) {
    set_scalar<u64>(wave, instruction.result, wave.program->image() + instruction.address + 4);
}

/// For a branch beyond the reach of 16 bits.
void set_pc(Wavefront& wave, const Instruction& instruction) {
    const Program& program = *wave.program;
    const u64 address = scalar_value<u64>(wave, instruction.sources[0]) - program.image();
    program.jump(wave, program.index_of(address));
}

template <Wavefront::State State>
void stop(Wavefront& wave, const Instruction& /*instruction*/) {
    wave.state = State;
}

void trap(Wavefront& /*wave*/, const Instruction& /*instruction*/) {
    throw Fault("the kernel trapped");
}

template <class Mask, class Combine>
Definition save_exec(Combine /*combine*/) {
    const Step step = [](Wavefront& wave, const Instruction& instruction) {
        const Mask old = wave.exec();
        wave.set_mask(sgpr::exec, Combine{}(scalar_value<Mask>(wave, instruction.sources[0]), old));
        set_scalar(wave, instruction.result, old);
        wave.s[sgpr::scc] = wave.exec() != 0;
    };
    return {step, signature_of<Mask, Mask>()};
}

template <class M>
void add_exec_masking(Table& table, std::string_view suffix) {
    table.set_suffix(suffix);
    table.add("s_and_saveexec_*", save_exec<M>([](M a, M exec) { return a & exec; }));
    table.add("s_or_saveexec_*", save_exec<M>([](M a, M exec) { return a | exec; }));
    table.add("s_xor_saveexec_*", save_exec<M>([](M a, M exec) { return a ^ exec; }));
    table.add("s_andn1_saveexec_* s_and_not0_saveexec_*",
              save_exec<M>([](M a, M exec) { return ~a & exec; }));
    table.add("s_andn2_saveexec_* s_and_not1_saveexec_*",
              save_exec<M>([](M a, M exec) { return a & ~exec; }));
    table.add("s_orn2_saveexec_* s_or_not1_saveexec_*",
              save_exec<M>([](M a, M exec) { return a | ~exec; }));
}

}  // namespace

void add_control(Table& table) {
    table.add("s_branch", branch_if([](Wave) { return true; }));
    table.add("s_cbranch_scc0", branch_if([](Wave wave) { return wave.s[sgpr::scc] == 0; }));
    table.add("s_cbranch_scc1", branch_if([](Wave wave) { return wave.s[sgpr::scc] != 0; }));
    table.add("s_cbranch_vccz", branch_if([](Wave wave) { return wave.mask(sgpr::vcc) == 0; }));
    table.add("s_cbranch_vccnz", branch_if([](Wave wave) { return wave.mask(sgpr::vcc) != 0; }));
    table.add("s_cbranch_execz", branch_if([](Wave wave) { return wave.exec() == 0; }));
    table.add("s_cbranch_execnz", branch_if([](Wave wave) { return wave.exec() != 0; }));
    table.add("s_getpc_b64", {get_pc, signature_of<u64>()});
    table.add("s_setpc_b64", {set_pc, signature_of<void, u64>()});

    using enum Wavefront::State;
    constexpr Signature takes_number = signature_of<void, u16>();
    table.add("s_endpgm", {stop<ended>});
    table.add("s_barrier s_barrier_wait", {stop<at_barrier>, takes_number});
    table.add("s_sleep", {stop<yielded>, takes_number});
    table.add("s_trap s_sethalt", {trap, takes_number});

    add_exec_masking<u32>(table, "b32");
    add_exec_masking<u64>(table, "b64");
}

}  // namespace waveblas::emulator
