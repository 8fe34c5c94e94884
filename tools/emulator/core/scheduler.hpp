// Runs the wavefronts of a grid in turns, on the calling thread.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <vector>

#include "core/program.hpp"

namespace waveblas::emulator {

struct Grid {
    u64 blocks = 1;
    int wavefronts = 1;          ///< Of a block.
    u32 shared_bytes = 0;        ///< Of a block.
    u32 scratch_bytes = 0;       ///< Of a lane.
    size_t resident_blocks = 1;  ///< The most that may have begun and not ended.

    /// Gives a wavefront's registers their first values.
    std::function<void(Wavefront& wave, u64 block, int wavefront)> prepare{};
};

/// A wavefront runs alone up to its next barrier, so a missing barrier tends to show. A block runs
/// alone to its end, unless it waits: only then is another started beside it.
class Scheduler {
public:
    /// Throws a Fault if an instruction fails, or if the resident blocks wait for ever.
    void run(const Program& program, const Grid& grid);

private:
    struct Block {
        void start(const Program& program, const Grid& grid, u64 block_number);

        /// Runs it until all its wavefronts have ended, and then returns true, or until some wait.
        bool advance();

        /// Whether any wavefront has written to memory since the last call.
        bool take_writes();

        [[nodiscard]] std::string describe_wait() const;

        u64 number = 0;
        std::span<const std::unique_ptr<Wavefront>> waves;
        std::vector<std::unique_ptr<Wavefront>> storage;
        std::vector<std::byte> shared;
        std::vector<std::byte> scratch;
    };

    /// Blocks move from list to list, and so keep their memory from one grid to the next.
    std::list<Block> spare_;
};

}  // namespace waveblas::emulator
