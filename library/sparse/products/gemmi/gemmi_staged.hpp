// gemmi's fast path for a tile of short columns. The block stages all their entries, and each team
// then sums whole columns, and writes `c` itself.
#pragma once

#include "device/teams.hpp"
#include "sparse/products/gemmi/gemmi_staged_lane.hpp"

namespace waveblas {

template <class Operands>
class StagedTile {
    using Entry = typename Operands::StagedEntry;
    using Lane = StagedLane<Operands>;
    using Sums = typename Lane::Sums;

public:
    __device__ StagedTile(const Operands& operands, const GemmiGrid& grid, const TilePlace& place)
        : operands_(operands),
          grid_(grid),
          slice_(static_cast<int>(place.slice)),
          first_line_(static_cast<int>(place.index) * grid.tile_lines),
          lines_(at_most(grid.tile_lines, static_cast<int>(operands.b.lines) - first_line_)),
          entries_(shared_memory<Entry>()),
          starts_(reinterpret_cast<int*>(entries_ + grid.staged_entries)) {}

    /// Returns false, with nothing written, if the tile or a line is too long or alpha is zero.
    __device__ bool try_run() const {
        if (!try_stage()) return false;
        const int segments = 1 << grid_.segments_log2;
        const int items = grid_.tile_lines * grid_.lanes << grid_.segments_log2;
#pragma unroll 1
        for (int first = 0; first < items; first += grid_.threads()) {
            const int item = first + thread_index(), segment = item & (segments - 1);
            auto [line, lane] = grid_.staged_neighbours.divide(item >> grid_.segments_log2);
            if (grid_.lines_are_neighbours) std::swap(line, lane);
            const SpacedRows own = Lane::rows_of(operands_, grid_, slice_, lane);
            const bool exists = item < items && line < lines_ && own.reach > 0;
            Sums sums{};
            if (exists) sums = sum(own, starts_[line] + segment, starts_[line + 1], segments);
            sums = team_sum(sums, segments);
            if (!exists || segment != 0) continue;
            // Otherwise each row's offset would hold registers throughout the sums.
            const auto step = static_cast<int>(platform::forgotten(own.step));
            operands_.store({operands_.alpha.load(), operands_.beta.load()},
                            {own.first, step, own.reach}, first_line_ + line, sums);
        }
        return true;
    }

private:
    [[nodiscard]] __device__ bool try_stage() const {
        const IndexArray offsets = operands_.b.offsets.from(first_line_);
        const int64_t origin = offsets[0], length = offsets[lines_] - origin;
        const auto start_of = [&](int line) {
            return static_cast<int>(offsets.at<unsigned>(at_most(lines_, line)) - origin);
        };
        const int start = start_of(thread_index()), stop = start_of(thread_index() + 1);
        const bool is_unfit = length > grid_.staged_entries || operands_.alpha.load().equals(0);
        if (thread_index() <= lines_) starts_[thread_index()] = start;
        stage_entries(operands_, grid_, origin, is_unfit ? 0 : static_cast<int>(length), entries_,
                      [](int i) { return i; });
        return __syncthreads_or(is_unfit || stop - start > grid_.longest_even_line ? 1 : 0) == 0;
    }

    /// Over every `step`th entry of `[entry, end)`.
    [[nodiscard]] __device__ Sums sum(const SpacedRows& own, int entry, int end, int step) const {
        const Lane lane(operands_, own);
        Sums sums{};
#pragma unroll 1
        for (; entry < end; entry += Lane::in_flight * step) {
            const auto batch = lane.load(entries_ + entry, step, end - entry);
#pragma unroll
            for (int term = 0; term < Lane::in_flight; ++term) sums = batch.add(term, sums);
        }
        return sums;
    }

    const Operands& operands_;
    const GemmiGrid& grid_;
    int slice_;
    int first_line_, lines_;
    Entry* entries_;
    int* starts_;  ///< Of each line, and of the one after the last.
};

}  // namespace waveblas
