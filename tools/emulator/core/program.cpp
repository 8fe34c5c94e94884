#include "core/program.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "core/decode.hpp"
#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

/// A NaN as an f32, as the high word of an f64, and in its high half as an f16 and a bf16.
constexpr u32 poison = 0x7ff9dead;

constexpr int jumps_per_turn = 4096;

void run_off_the_end(Wavefront& /*wave*/, const Instruction& /*instruction*/) {
    throw Fault("ran past the kernel's last instruction");
}

}  // namespace

Program::Program(Chip chip, std::vector<Line> lines, const std::byte* image)
    : chip_(std::move(chip)), lines_(std::move(lines)), image_(image) {
    code_.reserve(lines_.size() + 1);
    for (const Line& line : lines_) append(line);
    code_.push_back({.step = run_off_the_end, .address = UINT32_MAX});
    for (Instruction& instruction : code_) {
        if (instruction.target) instruction.target = index_of(*instruction.target);
        note_use(instruction.result);
        for (const Operand& source : instruction.sources) note_use(source);
    }
}

void Program::append(const Line& line) {
    try {
        for (Instruction& part : decode(line.text, line.address, chip_))
            code_.push_back(std::move(part));
    } catch (const Fault& fault) {
        const std::string mnemonic = line.text.substr(0, line.text.find(' '));
        const std::string what = fault.what();
        const std::string lack = what + (what == "the instruction" ? " " : " of ") + mnemonic;
        const u32 number = std::ranges::find(lacks_, lack) - lacks_.begin();
        if (number == lacks_.size()) lacks_.push_back(lack);
        code_.push_back({.step = report_lack, .variant = number, .address = line.address});
    }
}

/// Names the kernel's other lacks too, so that all can be mended at once.
void Program::report_lack(Wavefront& wave, const Instruction& instruction) {
    const auto& lacks = wave.program->lacks_;
    const std::string& reached = lacks[instruction.variant];
    std::string others;
    for (const std::string& lack : lacks) {
        if (lack != reached) others += (others.empty() ? " (and elsewhere " : ", ") + lack;
    }
    throw Fault("the emulator lacks " + reached + others + (others.empty() ? "" : ")"));
}

void Program::note_use(const Operand& operand) {
    if (!operand.is_vector() || operand.index == vgpr::spare) return;
    const int end = operand.index + operand.count;
    if (operand.index < vgpr::accumulators) vector_registers_ = std::max(vector_registers_, end);
    accumulators_ = std::max(accumulators_, end - vgpr::accumulators);
}

u32 Program::index_of(u64 address) const {
    const auto found = std::ranges::lower_bound(code_, address, {}, &Instruction::address);
    return std::min<size_t>(found - code_.begin(), code_.size() - 1);
}

void Program::start(Wavefront& wave) const {
    wave.lanes = chip_.lanes();
    wave.program = this;
    wave.next = code_.data();
    wave.state = Wavefront::State::running;
    wave.jumps_left = jumps_per_turn;
    wave.has_written = false;

    wave.s.fill(poison);
    wave.s[sgpr::scc] = wave.s[sgpr::scc + 1] = 0;
    const auto spoil = [&](Register& words) {
        for_each_lane(wave.lanes, [&](int lane) { words[lane] = poison; });
    };
    std::for_each_n(&wave.v[0], vector_registers_, spoil);
    std::for_each_n(&wave.v[vgpr::accumulators], accumulators_, spoil);
}

void Program::resume(Wavefront& wave) const {
    if (wave.state == Wavefront::State::yielded) wave.jumps_left = jumps_per_turn;
    wave.state = Wavefront::State::running;
    try {
        do {
            const Instruction& instruction = *wave.next++;
            wave.address = instruction.address;
            instruction.step(wave, instruction);
        } while (wave.state == Wavefront::State::running);
    } catch (const Fault& fault) {
        throw Fault(fault.what() + (", at " + describe_place(wave)));
    }
}

std::string Program::describe_place(const Wavefront& wave) const {
    const auto line = std::ranges::find(lines_, wave.address, &Line::address);
    if (line == lines_.end()) return "its end";
    char address[16];
    std::snprintf(address, sizeof address, "%#x", line->address);
    return address + (" `" + line->text + "`");
}

}  // namespace waveblas::emulator
