// gemmi's fast path for a tile whose columns have similar lengths: each group of lanes takes whole
// columns, and writes `c` itself. Groups that start together pass through the columns of `a` side
// by side and find them in the cache, and a small product is spared most of its set-up.
#pragma once

#include "sparse/products/gemmi/gemmi_stream.hpp"
#include "sparse/products/gemmi/gemmi_tile.hpp"

namespace waveblas {

/// The schedule allows this only if all sizes fit an `int` with room to spare.
template <class Tile, class Operands>
class GroupPerColumn {
    using Sums = typename Operands::Sums;
    /// Only a slice of a huge matrix gets this far, and it takes the general path.
    static constexpr unsigned last_offset = 1U << 30;

public:
    __device__ GroupPerColumn(const Tile& tile, const Operands& operands, const TilePlace& place)
        : tile_(tile),
          operands_(operands),
          grid_(tile.grid),
          first_line_(static_cast<int>(place.index) * grid_.tile_lines),
          end_line_(at_most(first_line_ + grid_.tile_lines, static_cast<int>(operands.b.lines))),
          row_(Operands::first_row((static_cast<int>(place.slice) << grid_.group_log2) +
                                   tile.lane())) {}

    /// Returns false, with nothing written, if a line is too long or alpha is zero.
    __device__ bool try_run() const {
        int line = first_line_ + (tile_.group() >> grid_.segments_log2);
        auto stream = segment_of(line);  // Its first entries arrive during the test.
        if (!is_even(line)) return false;
        while (true) {
            Sums sums = stream.sum(operands_.a_rows(row_));
            const bool writes = add_segments(sums);
            if (writes && line < end_line_ && row_ < operands_.rows) {
                operands_.store({operands_.alpha.load(), operands_.beta.load()}, row_, line, sums);
            }
            if (grid_.tile_lines <= grid_.groups()) return true;
            line += grid_.groups();
            if (!wave_any(line < end_line_)) return true;
            stream = segment_of(line);
        }
    }

private:
    [[nodiscard]] __device__ int offset(int line) const {
        const unsigned low_word =
            operands_.b.offsets.template at<unsigned>(at_most(end_line_, line));
        return static_cast<int>(low_word < last_offset ? low_word : last_offset);
    }

    [[nodiscard]] __device__ int segment_index() const {
        return tile_.group() & ((1 << grid_.segments_log2) - 1);
    }

    [[nodiscard]] __device__ auto segment_of(int line) const {
        const int start = offset(line);
        const int stop = offset(line + 1);
        const int segment =
            round_up((stop - start + (1 << grid_.segments_log2) - 1) >> grid_.segments_log2,
                     Operands::loads_in_flight);
        const int begin = start + segment_index() * segment;
        return EntryStream<Operands, NoOrigin>(operands_, {}, begin, at_most(stop, begin + segment),
                                               grid_.group_size(), tile_.staging);
    }

    [[nodiscard]] __device__ bool is_even(int line) const {
        const int64_t end = operands_.b.offsets[end_line_];
        int start = offset(line);
        int stop = offset(line + 1);
        if (grid_.tile_lines > grid_.groups()) {
            start = offset(first_line_ + thread_index());
            stop = offset(first_line_ + thread_index() + 1);
            if (stop > start) operands_.b.prefetch(start);
        }
        const bool unfit = end >= last_offset || stop - start > grid_.longest_even_line ||
                           operands_.alpha.load().equals(0);
        return __syncthreads_or(unfit ? 1 : 0) == 0;
    }

    /// Returns true for the group that then has its line's whole sum.
    __device__ bool add_segments(Sums& sums) const {
        if (grid_.segments_log2 == 0) return true;
        tile_.segments[thread_index()] = sums;
        __syncthreads();
        if (segment_index() > 0) return false;
#pragma unroll 2
        for (int other = 1; other < 1 << grid_.segments_log2; ++other) {
            sums = sums + tile_.segments[thread_index() + (other << grid_.group_log2)];
        }
        return true;
    }

    const Tile& tile_;
    const Operands& operands_;
    const GemmiGrid& grid_;
    int first_line_;
    int end_line_;
    int row_;
};

}  // namespace waveblas
