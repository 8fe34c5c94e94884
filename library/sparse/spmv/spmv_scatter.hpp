// `y += alpha * a * x` by atomic additions, for an `a` whose rows are not stored in one piece.
#pragma once

#include "device/atomic.hpp"
#include "sparse/spmv/shares.hpp"
#include "sparse/spmv/spmv_operands.hpp"

namespace waveblas {

/// Entries that a lane loads before it uses the first.
constexpr int scatter_in_flight = 4;

template <class Input, class Sum>
struct ScatteredProduct {
    Input input;  ///< Its positions are rows of `y`.
    SpmvOutput<Sum> output;
    Divider columns;
    bool skips_diagonal;
};

template <class Input, class Sum, int Lanes>
struct ScatteredTerms {
    /// Loads the lane's part of `count` entries from `origin` on. `column_of(i)` finds the column
    /// of `a` for the `i`-th of them all.
    template <class Finder>
    __device__ ScatteredTerms(const ScatteredProduct<Input, Sum>& product, int64_t column,
                              int64_t origin, int count, Finder column_of) {
        const Input& input = product.input;
        int64_t columns[scatter_in_flight];
        typename Input::Value values[scatter_in_flight];
        // Past the end, reloading the last entry is cheaper than branching around the loads.
        const auto entry = [&](int i) {
            return at_most(count - 1, i * Lanes + lane_index<Lanes>());
        };
#pragma unroll
        for (int i = 0; i < scatter_in_flight; ++i) {
            rows[i] = input.positions[origin + entry(i)];
            values[i] = platform::in_device_memory(input.values)[origin + entry(i)];
        }
#pragma unroll
        for (int i = 0; i < scatter_in_flight; ++i) columns[i] = column_of(entry(i));
#pragma unroll
        for (int i = 0; i < scatter_in_flight; ++i) {
            terms[i] =
                input.product(values[i], input.column_of_x(column)[columns[i] * input.increment]);
            if (i * Lanes + lane_index<Lanes>() >= count ||
                (product.skips_diagonal && rows[i] == columns[i]))
                rows[i] = -1;
        }
    }

    int64_t rows[scatter_in_flight];  ///< Negative where there is nothing to add.
    Sum terms[scatter_in_flight];
};

/// With `a` in CSC. A wavefront owns a share of its lines.
template <class Input, class Sum, int Lanes>
__global__ __launch_bounds__(share_threads) void spmv_columns_kernel(
    ScatteredProduct<Input, Sum> product, SharePath path) {
    await_previous_kernel();
    if constexpr (platform::targets_wavefront(Lanes)) {
        const auto wave = product.columns.divide(wave_index<Lanes>());
        const Coefficient<Sum> alpha = product.output.alpha.load();
        if (wave.quotient >= path.shares || alpha.equals(0)) return;
        const Share share = path.find<Lanes>(wave.quotient);
        const ShareLines<Lanes> lines(path, share);
        for (int first = 0, line = 0; first < lines.entries; first += scatter_in_flight * Lanes) {
            const int count = at_most(scatter_in_flight * Lanes, lines.entries - first);
            const int next_line = lines.for_each_until(first + count, line, [](int, int) {});
            const ScatteredTerms<Input, Sum, Lanes> step(
                product, wave.remainder, share.begin.entry + first, count, [&](int i) {
                    return share.begin.line + partition_point(line, next_line, [&](int other) {
                               return lines.stop(other) <= first + i;
                           });
                });
#pragma unroll
            for (int i = 0; i < scatter_in_flight; ++i) {
                if (step.rows[i] >= 0)
                    add_atomically(product.output.at(step.rows[i], wave.remainder),
                                   (alpha * single(step.terms[i]))[0]);
            }
            line = next_line;
        }
    } else {
        __builtin_trap();
    }
}

/// With `a` in COO. A wavefront owns a few entries for each lane. Neighbours mostly share their
/// row, so it adds those up first.
template <class Input, class Sum, int Lanes>
__global__ __launch_bounds__(share_threads) void spmv_entries_kernel(
    ScatteredProduct<Input, Sum> product, IndexArray col_indices, int64_t entries) {
    await_previous_kernel();
    if constexpr (platform::targets_wavefront(Lanes)) {
        const auto wave = product.columns.divide(wave_index<Lanes>());
        const int64_t origin = wave.quotient * (scatter_in_flight * Lanes);
        const Coefficient<Sum> alpha = product.output.alpha.load();
        if (origin >= entries || alpha.equals(0)) return;
        const ScatteredTerms<Input, Sum, Lanes> step(
            product, wave.remainder, origin, at_most(scatter_in_flight * Lanes, entries - origin),
            [&](int i) { return col_indices[origin + i]; });
        const int lane = lane_index<Lanes>();
#pragma unroll
        for (int i = 0; i < scatter_in_flight; ++i) {
            const int64_t row = step.rows[i];
            const bool starts = wave_shuffle(row, at_least(0, lane - 1)) != row;
            const bool ends = (wave_ballot(starts) >> 1 >> lane & 1) != 0 || lane == Lanes - 1;
            const Sum sum = wave_segmented_sum<Lanes>(step.terms[i], starts);
            if (ends && row >= 0)
                add_atomically(product.output.at(row, wave.remainder), (alpha * single(sum))[0]);
        }
    } else {
        __builtin_trap();
    }
}

/// `y = alpha * sums + beta * y`, where null `sums` stand for no term at all. A thread owns an
/// element.
template <class Y>
__global__ __launch_bounds__(share_threads) void spmv_combine_kernel(SpmvOutput<Y> output,
                                                                     const Compute<Y>* sums,
                                                                     Divider rows,
                                                                     int64_t columns) {
    await_previous_kernel();
    const auto [column, row] = rows.divide(grid_index());
    auto combine = output.combination();
    if (sums == nullptr) combine.alpha = {};
    if (column >= columns || (!combine.has_first() && combine.beta.equals(1))) return;
    SpmvOutput<Y>::store(combine, combine.has_first() ? sums[grid_index()] : Compute<Y>{},
                         output.at(row, column));
}

}  // namespace waveblas
