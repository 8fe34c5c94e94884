// What gemmi's two ways with staged entries share. The block copies entries to shared memory, and a
// *team* of threads sums a slice of a column from there. A team has just the lanes that the slice
// needs, so none idles for the sake of a power of two.
#pragma once

#include "device/staging.hpp"
#include "sparse/products/gemmi/gemmi_tile.hpp"

namespace waveblas {

/// Fills `entries[i]`, for each `i` below `count`, with the entry of `b` at `origin + source(i)`.
template <class Operands, class Source>
__device__ void stage_entries(const Operands& operands, const GemmiGrid& grid, int64_t origin,
                              int count, typename Operands::StagedEntry* entries, Source source) {
    using T = typename Operands::Value;
    struct Stored {
        uint32_t column;
        T value;
    };
    const auto positions =
        operands.b.positions.template tail<int>(origin).counted_from(operands.b.positions.base());
    const Strided<const T, int> values(operands.b.values + origin, 1);
    stage<sizeof(T) <= 8 ? 8 : 4>(
        count, thread_index(), grid.threads(),
        [&](int i) {
            const int entry = source(i);
            return Stored{static_cast<uint32_t>(positions[entry]), values[entry]};
        },
        [&](int i, const Stored& entry) {
            entries[i] = {conjugate_if(operands.conjugate_values, widen(entry.value)),
                          entry.column};
        });
}

/// A lane of a team. The schedule allows this only if all sizes fit an `int` with room to spare.
template <class Operands>
class StagedLane {
    using T = typename Operands::Value;
    static constexpr int lane_rows = Operands::staged_rows;
    static constexpr int loads = Operands::in_packs ? 1 : lane_rows;

public:
    using Sums = Pack<Compute<T>, lane_rows>;
    static constexpr int in_flight = Operands::staged_in_flight;

    /// Terms that a lane requests together. Those that it lacks are zero.
    struct Batch {
        Pack<T, lane_rows / loads> loaded[in_flight][loads] = {};
        Compute<T> values[in_flight] = {};

        [[nodiscard]] __device__ Sums add(int term, const Sums& sums) const {
            return make_pack<lane_rows>([&](int i) {
                return multiply_add(widen(loaded[term][i % loads][i / loads]), values[term],
                                    sums[i]);
            });
        }
    };

    __device__ static SpacedRows rows_of(const Operands& operands, const GemmiGrid& grid,
                                         int64_t slice, int lane) {
        const int top = static_cast<int>(slice) * grid.staged_rows;
        const int end = at_most(top + grid.staged_rows, static_cast<int>(operands.rows));
        const int row = top + lane * (Operands::in_packs ? lane_rows : 1);
        return {row, Operands::in_packs ? 1 : grid.lanes, end - row};
    }

    /// The first row stands in for those past the slice.
    __device__ StagedLane(const Operands& operands, const SpacedRows& own) : operands_(operands) {
#pragma unroll
        for (int i = 0; i < loads; ++i) {
            const int below = i * own.step < own.reach ? i * own.step : 0;
            rows_[i] =
                platform::opaque_pointer(operands.in_row(static_cast<int>(own.first) + below));
        }
    }

    /// For every `step`th of the `left` entries, of which there is at least one.
    [[nodiscard]] __device__ Batch load(const typename Operands::StagedEntry* entries, int step,
                                        int left) const {
        Batch batch;
#pragma unroll
        for (int term = 0; term < in_flight; ++term) {
            if (term > 0 && term * step >= left) continue;
            const auto staged = entries[term * step];
            batch.values[term] = staged.value;
#pragma unroll
            for (int i = 0; i < loads; ++i) {
                const T* const address = operands_.in_column(rows_[i], staged.column);
                if constexpr (Operands::in_packs) {
                    batch.loaded[term][i] = Operands::load_rows(address);
                } else {
                    batch.loaded[term][i] = single(*address);
                }
            }
        }
        return batch;
    }

private:
    const Operands& operands_;
    const char* rows_[loads];
};

}  // namespace waveblas
