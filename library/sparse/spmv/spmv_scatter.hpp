// `y += alpha * a * x` by atomic additions, for an `a` whose rows are not stored in one piece.
#pragma once

#include "device/atomic.hpp"
#include "sparse/spmv/shares.hpp"
#include "sparse/spmv/spmv_operands.hpp"

namespace waveblas {

constexpr int scattered_per_lane = 4;

template <class Input, class Sum>
struct ScatteredProduct {
    Input input;  ///< Its positions are rows of `y`.
    SpmvOutput<Sum> output;
    Divider columns;
    bool skips_diagonal;
};

/// With `a` in CSC. A wavefront owns a share of its lines.
template <class Input, class Sum, int Lanes>
__device__ void scatter_share(const ScatteredProduct<Input, Sum>& product, const SharePath& path) {
    using Int = typename Input::Int;
    const auto& [input, output, columns, skips_diagonal] = product;
    const auto [number, column] = columns.divide(wave_index<Lanes>());
    const Coefficient<Sum> alpha = output.alpha.load();
    if (number >= path.shares || alpha.equals(0)) return;
    const Share<Lanes> share(path, path.find_borders<Int, Lanes>(number));
    const StepReader<Input, scattered_per_lane, Lanes> entries(input, share.origin, share.begin,
                                                               share.end);
    const auto x = input.x_from(share.first_line, column);
    const auto y = output.template from<Int>(-input.positions.base(), column);
    const auto diagonal = static_cast<Int>(share.first_line + input.positions.base());

    constexpr int step_entries = scattered_per_lane * Lanes;
    for (int first = 0, line = 0; first < share.end; first += step_entries) {
        const auto step = entries.load(first);
        const int last_line =
            share.for_each_line(share.window(line), first + step_entries, [](int, int, int) {});
        // The searches take their turns together, so that their loads overlap.
        int lines[scattered_per_lane];
#pragma unroll
        for (int& found : lines) found = line;
        for (int leap = 1 << ceil_log2(last_line - line + 1) >> 1; leap > 0; leap /= 2) {
#pragma unroll
            for (int i = 0; i < scattered_per_lane; ++i) {
                const int next = at_most(last_line, lines[i] + leap);
                if (share.stops[next - 1] <= first + i * Lanes + lane_index<Lanes>())
                    lines[i] = next;
            }
        }
        typename Input::Element elements[scattered_per_lane] = {};
#pragma unroll
        for (int i = 0; i < scattered_per_lane; ++i) {
            if (entries.has(first, i)) elements[i] = x[lines[i]];
        }
#pragma unroll
        for (int i = 0; i < scattered_per_lane; ++i) {
            if (!entries.has(first, i) ||
                (skips_diagonal && step.positions[i] == diagonal + lines[i]))
                continue;
            add_atomically(&y[step.positions[i]],
                           (alpha * single(input.product(step.values[i], elements[i])))[0]);
        }
        line = last_line;
    }
}

/// With `a` in COO. A wavefront owns one step. Neighbours mostly share their row, so it adds those
/// up first.
template <class Input, class Sum, int Lanes>
__device__ void scatter_step(const ScatteredProduct<Input, Sum>& product,
                             const IndexArray& col_indices, int64_t count) {
    using Int = typename Input::Int;
    constexpr int step_entries = scattered_per_lane * Lanes;
    const auto& [input, output, columns, skips_diagonal] = product;
    const auto [number, column] = columns.divide(wave_index<Lanes>());
    const int64_t origin = number * step_entries;
    const Coefficient<Sum> alpha = output.alpha.load();
    if (origin >= count || alpha.equals(0)) return;
    const int lane = lane_index<Lanes>();
    const StepReader<Input, scattered_per_lane, Lanes> entries(
        input, origin, 0, at_most(step_entries, count - origin));
    const Indices<Int> stored_cols = col_indices.tail<Int>(origin + lane);
    const auto x = input.x_from(-input.positions.base(), column);
    const auto y = output.template from<Int>(-input.positions.base(), column);

    Int cols[scattered_per_lane] = {};
    typename Input::Element elements[scattered_per_lane] = {};
#pragma unroll
    for (int i = 0; i < scattered_per_lane; ++i) {
        if (entries.has(0, i)) cols[i] = stored_cols.load_once(i * Lanes);
    }
    const auto step = entries.load(0);
#pragma unroll
    for (int i = 0; i < scattered_per_lane; ++i) {
        if (entries.has(0, i)) elements[i] = x[cols[i]];
    }
#pragma unroll
    for (int i = 0; i < scattered_per_lane; ++i) {
        const bool counts = entries.has(0, i) && !(skips_diagonal && step.positions[i] == cols[i]);
        const Int row = counts ? step.positions[i] : -1;
        const bool starts = wave_shuffle(row, lane - 1) != row;
        const bool ends = (wave_ballot(starts) >> 1 >> lane & 1) != 0 || lane == Lanes - 1;
        const Sum sum =
            wave_segmented_sum<Lanes>(input.product(step.values[i], elements[i]), starts);
        if (ends && counts) add_atomically(&y[row], (alpha * single(sum))[0]);
    }
}

template <class Input, class Sum, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(share_threads,
                                  4) void spmv_columns_kernel(ScatteredProduct<Input, Sum> product,
                                                              SharePath path) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    scatter_share<Input, Sum, Lanes>(product, path);
}

template <class Input, class Sum, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(share_threads,
                                  4) void spmv_entries_kernel(ScatteredProduct<Input, Sum> product,
                                                              IndexArray col_indices,
                                                              int64_t entries) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    scatter_step<Input, Sum, Lanes>(product, col_indices, entries);
}

constexpr int combine_threads = 1024;

/// `y = alpha * sums + beta * y`, where null `sums` stand for no term at all. A thread owns an
/// element.
template <class Y>
__global__ __launch_bounds__(combine_threads) void spmv_combine_kernel(SpmvOutput<Y> output,
                                                                       const Compute<Y>* sums,
                                                                       Divider rows,
                                                                       int64_t columns) {
    await_previous_kernel();
    const auto [column, row] = rows.divide(grid_index());
    auto combine = output.combination();
    if (sums == nullptr) combine.alpha = {};
    if (column >= columns || (!combine.has_first() && combine.beta.equals(1))) return;
    SpmvOutput<Y>::store(combine, combine.has_first() ? sums[grid_index()] : Compute<Y>{},
                         output.template from<int64_t>(row, column)[0]);
}

}  // namespace waveblas
