// gemmi's fast path for a tile of short columns. The block copies all their entries to shared
// memory, and each thread then sums a few rows of a whole column, and writes `c` itself. Threads
// are packed without gaps, so none idles for the sake of a power of two.
#pragma once

#include "device/staging.hpp"
#include "device/teams.hpp"
#include "sparse/products/gemmi/gemmi_tile.hpp"

namespace waveblas {

/// The schedule allows this only if all sizes fit an `int` with room to spare.
template <class Operands>
class StagedTile {
    using T = typename Operands::Value;
    using Entry = typename Operands::StagedEntry;
    static constexpr int lane_rows = Operands::staged_rows;
    /// The registers of a term, in bytes. A narrow element that is loaded alone takes a whole one.
    static constexpr int term_bytes =
        (Operands::in_packs ? pack_bytes : lane_rows * sizeof(Compute<T>)) + sizeof(Compute<T>);
    /// Terms that a thread requests before it uses the first: what 64 registers hold.
    static constexpr int in_flight =
        at_most(8, (std::is_same_v<T, double> ? 120 : 100) / term_bytes);
    using Sums = Pack<Compute<T>, lane_rows>;

public:
    __device__ StagedTile(const Operands& operands, const GemmiGrid& grid, const TilePlace& place)
        : operands_(operands),
          grid_(grid),
          first_line_(static_cast<int>(place.index) * grid.tile_lines),
          lines_(at_most(grid.tile_lines, static_cast<int>(operands.b.lines) - first_line_)),
          top_(static_cast<int>(place.slice) * grid.staged_rows),
          end_row_(at_most(top_ + grid.staged_rows, static_cast<int>(operands.rows))),
          entries_(shared_memory<Entry>()),
          starts_(reinterpret_cast<int*>(entries_ + grid.staged_entries)) {}

    /// Returns false, with nothing written, if the tile or a line is too long or alpha is zero.
    __device__ bool try_run() const {
        if (!try_stage()) return false;
        const int segments = 1 << grid_.segments_log2;
        const int items = grid_.tile_lines * grid_.staged_lanes << grid_.segments_log2;
#pragma unroll 1
        for (int first = 0; first < items; first += grid_.threads()) {
            const int item = first + thread_index(), segment = item & (segments - 1);
            auto [line, lane] = grid_.staged_neighbours.divide(item >> grid_.segments_log2);
            if (grid_.lines_are_neighbours) std::swap(line, lane);
            const int row = top_ + lane * (Operands::in_packs ? lane_rows : 1);
            const bool exists = item < items && line < lines_ && row < end_row_;
            Sums sums{};
            if (exists) sums = sum(row, starts_[line] + segment, starts_[line + 1], segments);
            sums = team_sum(sums, segments);
            if (!exists || segment != 0) continue;
            operands_.store({operands_.alpha.load(), operands_.beta.load()},
                            {row, row_step(), end_row_ - row}, first_line_ + line, sums);
        }
        return true;
    }

private:
    [[nodiscard]] __device__ int row_step() const {
        return Operands::in_packs ? 1 : grid_.staged_lanes;
    }

    [[nodiscard]] __device__ bool try_stage() const {
        const IndexArray offsets = operands_.b.offsets.from(first_line_);
        const int64_t origin = offsets[0], length = offsets[lines_] - origin;
        const auto start_of = [&](int line) {
            return static_cast<int>(offsets.at<unsigned>(at_most(lines_, line)) - origin);
        };
        const int start = start_of(thread_index()), stop = start_of(thread_index() + 1);
        const bool is_unfit = length > grid_.staged_entries || operands_.alpha.load().equals(0);
        if (thread_index() <= lines_) starts_[thread_index()] = start;

        struct Stored {
            uint32_t column;
            T value;
        };
        const auto positions = operands_.b.positions.template tail<int>(origin).counted_from(
            operands_.b.positions.base());
        const Strided<const T, int> values(operands_.b.values + origin, 1);
        stage<sizeof(T) <= 8 ? 8 : 4>(
            is_unfit ? 0 : static_cast<int>(length), thread_index(), grid_.threads(),
            [&](int i) { return Stored{static_cast<uint32_t>(positions[i]), values[i]}; },
            [&](int i, const Stored& entry) {
                entries_[i] = {conjugate_if(operands_.conjugate_values, widen(entry.value)),
                               entry.column};
            });
        return __syncthreads_or(is_unfit || stop - start > grid_.longest_even_line ? 1 : 0) == 0;
    }

    /// Over every `step`th entry of `[entry, end)`.
    [[nodiscard]] __device__ Sums sum(int row, int entry, int end, int step) const {
        // The first row stands in for those past the slice.
        constexpr int loads = Operands::in_packs ? 1 : lane_rows;
        const char* rows[loads];
#pragma unroll
        for (int i = 0; i < loads; ++i) {
            const int own = row + i * row_step();
            rows[i] = platform::opaque_pointer(operands_.in_row(own < end_row_ ? own : row));
        }

        Sums sums{};
#pragma unroll 1
        for (; entry < end; entry += in_flight * step) {
            Pack<T, lane_rows / loads> loaded[in_flight][loads] = {};
            Compute<T> values[in_flight] = {};
#pragma unroll
            for (int j = 0; j < in_flight; ++j) {
                if (j > 0 && entry + j * step >= end) continue;
                const Entry staged = entries_[entry + j * step];
                values[j] = staged.value;
#pragma unroll
                for (int i = 0; i < loads; ++i) {
                    const T* const address = operands_.in_column(rows[i], staged.column);
                    if constexpr (Operands::in_packs) {
                        loaded[j][i] = load_aligned(address);
                    } else {
                        loaded[j][i] = single(*address);
                    }
                }
            }
#pragma unroll
            for (int j = 0; j < in_flight; ++j) {
                sums = make_pack<lane_rows>([&](int i) {
                    return multiply_add(widen(loaded[j][i % loads][i / loads]), values[j], sums[i]);
                });
            }
        }
        return sums;
    }

    const Operands& operands_;
    const GemmiGrid& grid_;
    int first_line_, lines_;
    int top_, end_row_;
    Entry* entries_;
    int* starts_;  ///< Of each line, and of the one after the last.
};

}  // namespace waveblas
