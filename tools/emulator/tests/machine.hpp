// A wavefront that runs assembly text, for the emulator's tests.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "core/fault.hpp"
#include "core/program.hpp"

namespace waveblas::emulator {

/// Gives each line four bytes, so a branch's operand counts lines.
inline Program assemble(const char* chip, const std::vector<std::string>& texts) {
    std::vector<Line> lines;
    lines.reserve(texts.size());
    for (const std::string& text : texts)
        lines.push_back({static_cast<u32>(4 * lines.size()), text});
    return {Chip(chip), lines};
}

/// The message of the Fault that `work` throws, or "".
template <class Work>
std::string fault_of(Work work) {
    try {
        work();
    } catch (const Fault& fault) {
        return fault.what();
    }
    return "";
}

/// Starts with every lane enabled, each lane's number in v0, and zero in the other registers.
class Machine {
public:
    explicit Machine(const char* chip) : chip_(chip) {
        wave->lanes = Chip(chip).lanes();
        wave->set_mask(sgpr::exec, ones(wave->lanes));
        for (int lane = 0; lane < wave->lanes; ++lane) wave->v[0][lane] = lane;
    }

    void run(std::vector<std::string> lines) {
        lines.emplace_back("s_endpgm");
        const Program program = assemble(chip_, lines);
        const auto before = std::make_unique<Wavefront>(*wave);
        program.start(*wave);
        wave->v = before->v;
        wave->s = before->s;
        wave->shared = shared;
        wave->scratch = scratch;
        program.resume(*wave);
    }

    void set_pointer(int index, const void* pointer) const {
        set_scalar(*wave, Operand::scalar(index), reinterpret_cast<uintptr_t>(pointer));
    }

    /// The first `count` lanes of a vector register.
    [[nodiscard]] std::vector<u32> lanes(int index, int count) const {
        return {wave->v[index].begin(), wave->v[index].begin() + count};
    }

    std::unique_ptr<Wavefront> wave = std::make_unique<Wavefront>();
    std::vector<std::byte> shared = std::vector<std::byte>(1024);
    std::vector<std::byte> scratch = std::vector<std::byte>(1024);

private:
    const char* chip_;
};

using Values = std::vector<u32>;

}  // namespace waveblas::emulator
