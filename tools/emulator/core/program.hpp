#pragma once

#include <string>
#include <vector>

#include "core/chip.hpp"
#include "core/instruction.hpp"

namespace waveblas::emulator {

/// A line of disassembly.
struct Line {
    u32 address;
    std::string text;
};

/// A kernel's decoded instructions. One that the emulator lacks is a fault only if it is reached.
class Program {
public:
    /// `image` is where address 0 of the code object lies in memory.
    Program(Chip chip, std::vector<Line> lines, const std::byte* image = nullptr);

    /// Puts a wavefront at the first instruction, with poison in its registers.
    void start(Wavefront& wave) const;

    /// Runs a wavefront until it ends, meets a barrier or yields.
    void resume(Wavefront& wave) const;

    /// The text and address of the instruction that a wavefront executed last.
    [[nodiscard]] std::string describe_place(const Wavefront& wave) const;

    /// Yields now and then, or a loop that waits for another wavefront would never end.
    void jump(Wavefront& wave, u32 index) const {
        wave.next = &code_[index];
        if (--wave.jumps_left == 0) wave.state = Wavefront::State::yielded;
    }

    /// The index of the first instruction at `address` or after it.
    [[nodiscard]] u32 index_of(u64 address) const;

    [[nodiscard]] const Chip& chip() const { return chip_; }
    [[nodiscard]] u64 image() const { return reinterpret_cast<uintptr_t>(image_); }

private:
    void append(const Line& line);
    void note_use(const Operand& operand);
    [[noreturn]] static void report_lack(Wavefront& wave, const Instruction& instruction);

    Chip chip_;
    std::vector<Line> lines_;
    const std::byte* image_;
    std::vector<Instruction> code_;
    std::vector<std::string> lacks_;
    int vector_registers_ = 3;  ///< The first three may get a thread's indices.
    int accumulators_ = 0;
};

}  // namespace waveblas::emulator
