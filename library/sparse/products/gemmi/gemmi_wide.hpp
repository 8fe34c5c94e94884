// gemmi with groups of 8 lanes or more. The groups take equal partitions of a tile's entries.
#pragma once

#include "sparse/products/gemmi/gemmi_group_per_column.hpp"

namespace waveblas {

template <class Operands>
class WideBlock {
    using Sums = typename Operands::Sums;
    static constexpr int batch_size = Operands::loads_in_flight;

public:
    using Tile = GemmiTile<Operands, GroupLane<Operands>>;
    static constexpr GemmiFootprint footprint =
        Tile::footprint(sizeof(StagedBatch<Operands>) / batch_size);
    static constexpr auto plan = plan_wide_gemmi;
    static constexpr int max_threads = 1024;
    static constexpr int resident_blocks = 1;

    __device__ explicit WideBlock(const Tile& tile) : tile_(tile), grid_(tile.grid) {}

    __device__ static bool try_even_lines(const Tile& tile, const TilePlace& place) {
        return GroupPerColumn(tile, tile.operands, place).try_run();
    }

    __device__ void sum_segments() const {
        const int partition =
            round_up((tile_.split.length + grid_.groups() - 1) >> grid_.groups_log2(), batch_size);
        const int begin = at_most(tile_.split.length, tile_.group() * partition);
        const int end = at_most(tile_.split.length, begin + partition);
        EntryStream<Operands> stream(tile_.operands, &tile_.split.origin, begin, end,
                                     grid_.group_size(), tile_.staging);

        if (thread_index() < tile_.split.lines)
            tile_.plans[thread_index()] = tile_.plan(thread_index(), partition);
        int line = tile_.line_holding(begin);
        stream.sum_between_stops(tile_.operands.a_rows(tile_.rows_of(tile_.lane()).first),
                                 at_most(end, tile_.starts[line + 1]),
                                 [&](const Sums& sums, int stop) {
                                     return tile_.finish_segment(line, sums, stop, end);
                                 });
    }

private:
    const Tile& tile_;
    const GemmiGrid& grid_;
};

}  // namespace waveblas
