// Gathers the waveblas_finding bits that a kernel's threads come across.
#pragma once

#include "platform.hpp"
#include "runtime/context.hpp"

namespace waveblas {

/// A word of scratch memory for each of the lowest `Bits` bits, so that reports need no atomics.
template <int Bits>
class Findings {
public:
    explicit Findings(Scratch& scratch) : seen_(scratch.take<unsigned>(Bits)) {
        scratch.clear(seen_, Bits * sizeof(unsigned));
    }

    /// Looking first keeps the threads from queueing their stores at one address.
    __device__ void report(unsigned found) const {
        unsigned* const seen = platform::in_device_memory(seen_);
        for (int bit = 0; bit < Bits; ++bit) {
            if ((found >> bit & 1) != 0 && seen[bit] == 0) seen[bit] = 1;
        }
    }

    /// Waits for the stream.
    [[nodiscard]] uint32_t fetch(const Context& context) const {
        unsigned seen[Bits];
        context.fetch(seen, seen_, sizeof seen);
        uint32_t found = 0;
        for (int bit = 0; bit < Bits; ++bit) found |= seen[bit] << bit;
        return found;
    }

private:
    unsigned* seen_;
};

}  // namespace waveblas
