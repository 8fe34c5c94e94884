// gemmi for a tile that gemmi_staged.hpp finds uneven. The teams take equal partitions of its
// entries, and in each *round* the block stages the next *piece* of every partition.
#pragma once

#include "sparse/products/gemmi/gemmi_staged.hpp"

namespace waveblas {

template <class Operands>
class TeamBlock {
    using Entry = typename Operands::StagedEntry;
    using Lane = StagedLane<Operands>;
    using Sums = typename Lane::Sums;

public:
    using Tile = GemmiTile<Operands, Lane>;
    static constexpr int max_threads = gemmi_small_threads;
    static constexpr int resident_blocks = 4;

    __device__ explicit TeamBlock(const Tile& tile)
        : tile_(tile), grid_(tile.grid), entries_(reinterpret_cast<Entry*>(tile.staging)) {}

    __device__ static bool try_even_lines(const Tile& tile, const TilePlace& place) {
        return StagedTile(tile.operands, tile.grid, place).try_run();
    }

    __device__ void sum_segments() const {
        const int length = tile_.split.length;
        // Odd, so that partitions start in different banks.
        const int partition = at_least(Lane::in_flight - 1, ceil_div(length, grid_.partitions)) | 1;
        if (thread_index() < tile_.split.lines)
            tile_.plans[thread_index()] = tile_.plan(thread_index(), partition);

        const int team = thread_index() / grid_.lanes;
        const SpacedRows own = tile_.rows_of(thread_index() - team * grid_.lanes);
        const Lane lane(tile_.operands, own);
        int entry = at_most(length, team * partition);
        const int end = own.reach > 0 ? at_most(length, entry + partition) : entry;
        int line = tile_.line_holding(entry);
        int stop = at_most(end, tile_.starts[line + 1]);

        Sums sums{};
#pragma unroll 1
        for (int done = 0; done < partition; done += grid_.piece) {
            const Entry* staged = entries_ + team * stage_round(partition, done);
#pragma unroll 1
            for (const int last = at_most(end, entry + grid_.piece); entry < last;
                 entry += Lane::in_flight, staged += Lane::in_flight) {
                const auto batch = lane.load(staged, 1, end - entry);
#pragma unroll
                for (int term = 0; term < Lane::in_flight; ++term) {
                    sums = batch.add(term, sums);
                    if (entry + term + 1 != stop) continue;
                    stop = tile_.finish_segment(line, sums, stop, end);
                    sums = {};
                }
            }
        }
    }

private:
    /// Starts with the entry `done` of each partition. Returns the pitch of the pieces.
    [[nodiscard]] __device__ int stage_round(int partition, int done) const {
        if (done > 0) __syncthreads();
        const int pitch = at_most(partition, grid_.piece_pitch()), length = tile_.split.length;
        stage_entries(tile_.operands, grid_, tile_.split.origin,
                      at_most(grid_.partitions * pitch, length), entries_, [&](int i) {
                          const int team = grid_.pieces.divide(i).quotient;
                          return at_most(length - 1, i + done + team * (partition - pitch));
                      });
        __syncthreads();
        return pitch;
    }

    const Tile& tile_;
    const GemmiGrid& grid_;
    Entry* entries_;
};

}  // namespace waveblas
