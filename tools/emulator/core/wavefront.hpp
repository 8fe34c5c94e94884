// The state of a wavefront.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/numbers.hpp"

namespace waveblas::emulator {

struct Instruction;
class Program;

constexpr int most_lanes = 64;

/// A word for each lane.
struct alignas(64) Register : std::array<u32, most_lanes> {};

/// Indices into Wavefront::s. Each of the last two is followed by a word of its own.
namespace sgpr {
enum : u16 { vcc = 106, ttmp = 108, m0 = 124, exec = 126, null = 128, scc = 130, count = 132 };
}

/// Indices into Wavefront::v. The spare register is the decoder's, and no chip has it.
namespace vgpr {
enum : u16 { accumulators = 256, spare = 512, count };
}

/// The high words of the flat addresses that are not global. No pointer of a process has them.
namespace aperture {
enum : u32 { shared = 0x80010000, scratch = 0x80020000 };
}

struct Wavefront {
    enum class State : u8 { running, yielded, at_barrier, ended };

    /// A bit for each lane, from one scalar register or two.
    [[nodiscard]] u64 mask(int index) const {
        return join(s[index], lanes == 64 ? s[index + 1] : 0);
    }

    void set_mask(int index, u64 bits) {
        s[index] = bits;
        if (lanes == 64) s[index + 1] = bits >> 32;
    }

    [[nodiscard]] u64 exec() const { return mask(sgpr::exec); }

    std::array<Register, vgpr::count> v;
    std::array<u32, sgpr::count> s;
    int lanes;

    State state;
    const Program* program;
    const Instruction* next;
    u32 address;       ///< Of the latest instruction.
    int jumps_left;    ///< Until it must yield.
    bool has_written;  ///< To memory, since the scheduler last looked.

    std::span<std::byte> shared;
    std::span<std::byte> scratch;  ///< An equal part for each lane.
};

/// Loops of a fixed length become a few vector instructions.
template <class Body>
[[gnu::always_inline]] inline void for_each_lane(int lanes, Body body) {
    for (int first = 0; first < lanes; first += 32) {
        for (int lane = 0; lane < 32; ++lane) body(first + lane);
    }
}

template <class Body>
[[gnu::always_inline]] inline void for_each_lane_in(u64 mask, Body body) {
    for (; mask != 0; mask &= mask - 1) body(std::countr_zero(mask));
}

}  // namespace waveblas::emulator
