// gemmi with `b` in CSR, whose entries scatter into the columns of `c`. For a `c` of few rows,
// atomic additions cost less than regrouping `b`. They also need no count of entries, and so rescue
// a call whose count is too low to regroup by.
#pragma once

#include "device/atomic_sums.hpp"
#include "device/divider.hpp"
#include "device/line_walk.hpp"
#include "device/phases.hpp"
#include "sparse/products/gemmi/gemmi_operands.hpp"

namespace waveblas {

template <class Sum>
struct AtomicSchedule {
    AtomicSums<Sum> sums{nullptr, 0};  ///< For a *window* of the columns of `c`.
    int64_t window_cols;
    Divider rows{1};
    int team_log2;  ///< A *team* of neighbouring threads shares the rows of `c`.
    PhaseCounters* counters;
    int64_t counted_entries;
    Sum* scalars_left;  ///< Null unless this is a rescue: alpha and beta for the kernel after it.
};

/// The block's shared memory. Each team takes a run of the tile's entries.
template <class T>
struct AtomicTile {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = sizeof(T) < 16 ? 4 : 3;
    static constexpr int items = 2;
    static constexpr int largest_team = 32;
    using Operands = GemmiOperands<T, RowAccess::single>;
    using Walk = LineWalk<threads, items>;

    /// An entry as its team needs it.
    struct alignas(16) Term {
        const T* a_column;
        int64_t first_sum;  ///< Negative if the entry lies outside the window.
        Compute<T> value;
    };

    Term terms[Walk::tile];
    Walk walk;
    unsigned ticket;

    /// Adds the products of one tile of entries to the window that starts at `first_col`.
    __device__ void add(const Operands& operands, const AtomicSchedule<Compute<T>>& schedule,
                        int64_t entries, int64_t tile, int64_t first_col) {
        const SparseView<T>& b = operands.b;
        const int64_t origin = b.first_entry();
        const auto stage = [&](int item, int64_t i, int64_t line) {
            const int64_t col = b.positions[origin + i] - first_col;
            const T value = platform::in_device_memory(b.values)[origin + i];
            terms[item * threads + thread_index()] = {
                operands.a + line * (operands.a_column_bytes / sizeof(T)),
                col < schedule.window_cols ? col * operands.rows : -1,
                conjugate_if(operands.conjugate_values, widen(value))};
        };
        walk.for_each(b, entries, stage, tile);
        __syncthreads();

        const int team = 1 << schedule.team_log2;
        const int begin = (thread_index() & -team) * items;
        const int end = at_most(begin + team * items, entries - tile * Walk::tile);
        for (int64_t row = thread_index() & (team - 1); row < operands.rows; row += team) {
            // Neighbouring entries mostly share their line, and so their element of `a`.
            const T* loaded = nullptr;
            Compute<T> from_a{};
#pragma unroll 1
            for (int i = begin; i < end; ++i) {
                const Term term = terms[i];
                if (term.first_sum < 0) continue;
                if (term.a_column != loaded) {
                    loaded = term.a_column;
                    from_a = widen(platform::in_device_memory(loaded)[row * operands.a_row_stride]);
                }
                schedule.sums.add(term.first_sum + row, from_a * term.value);
            }
        }
        __syncthreads();
    }
};

/// `c = alpha * a * b + beta * c`. The first phase clears the sums. Then, for each window, one adds
/// to them and the next moves them to `c`.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    AtomicTile<T>::threads,
    AtomicTile<T>::resident_blocks) void gemmi_atomic_kernel(GemmiOperands<T, RowAccess::single>
                                                                 given_operands,
                                                             AtomicSchedule<Compute<T>>
                                                                 given_schedule) {
    using Tile = AtomicTile<T>;
    using Sum = Compute<T>;
    await_previous_kernel();
    const auto& operands = platform::argument_at<0>(given_operands);
    const auto& schedule = platform::argument_at<sizeof given_operands>(given_schedule);
    const auto combination = [&] {
        return LinearCombination<Sum>{operands.alpha.load(), operands.beta.load()};
    };
    // Like the scalars, this is read where it is used, since AMD has no registers to keep it in.
    const auto count_entries = [&]() -> int64_t {
        return combination().has_first() ? operands.b.end_entry() - operands.b.first_entry() : 0;
    };
    if (schedule.scalars_left != nullptr) {
        const bool runs = count_entries() > schedule.counted_entries;
        if (grid_index() == 0) {
            schedule.scalars_left[0] = runs ? Sum{} : combination().alpha.value;
            schedule.scalars_left[1] = runs ? from_parts<Sum>(1, 0) : combination().beta.value;
        }
        if (!runs) return;
    }
    if (!combination().has_first() && combination().beta.equals(1)) return;

    Tile& tile = *shared_memory<Tile>();
    const unsigned parts = gridDim.x;
    run_phases(*schedule.counters, parts, tile.ticket, [&](int phase, int part) {
        const int64_t first_col = at_least(0, phase - 1) / 2 * schedule.window_cols;
        const int64_t cols_left = operands.b.line_length - first_col;
        const int64_t sums = at_most(schedule.window_cols, cols_left) * operands.rows;
        if (phase == 0) {
            for_each_in_part(part, parts, sums, [&](int64_t i) { schedule.sums.clear(i); });
        } else if (phase % 2 == 1) {
            const int64_t entries = count_entries();
            for (int64_t number = part; number * Tile::Walk::tile < entries; number += parts)
                tile.add(operands, schedule, entries, number, first_col);
        } else {
            const auto combine = combination();
            for_each_in_part(part, parts, sums, [&](int64_t i) {
                const auto [col, row] = schedule.rows.divide(i);
                operands.store(combine, row, first_col + col, single(schedule.sums.take(i)));
            });
            return cols_left > schedule.window_cols;
        }
        return true;
    });
}

}  // namespace waveblas
