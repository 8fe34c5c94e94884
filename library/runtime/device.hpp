// What launchers know of a GPU, and how they pick their numbers for it.
#pragma once

#include <cstdint>

namespace waveblas {

/// The most that a thread moves with one instruction.
constexpr int pack_bytes = 16;

/// A store that covers part of a sector costs the memory system a read of the rest.
constexpr int sector_bytes = 32;

enum class Architecture : uint8_t { hopper, other_nvidia, cdna, rdna };

struct Device {
    int number = 0;
    Architecture architecture = Architecture::hopper;
    int wavefront = 0;
    int processors = 0;
    int l2_cache_bytes = 0;
    int shared_bytes = 0;  ///< The most that a block gets without asking for more.

    static Device current();
};

/// A routine's numbers for each architecture. The defaults of `Tuning` are those measured on
/// Hopper; another architecture lists what differs, and says whether that was measured.
template <class Tuning>
struct Tuned {
    Tuning hopper{};
    Tuning other_nvidia{};
    Tuning cdna{};
    Tuning rdna{};

    [[nodiscard]] constexpr const Tuning& on(const Device& device) const {
        switch (device.architecture) {
            case Architecture::other_nvidia: return other_nvidia;
            case Architecture::cdna: return cdna;
            case Architecture::rdna: return rdna;
            default: return hopper;
        }
    }
};

}  // namespace waveblas
