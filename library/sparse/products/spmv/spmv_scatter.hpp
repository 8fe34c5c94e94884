// spmv for an `a` whose rows are not stored contiguously. Its products are added atomically to sums
// in scratch memory, and a last kernel makes those part of `y`.
#pragma once

#include "device/atomic_sums.hpp"
#include "sparse/products/spmv/merge_path.hpp"
#include "sparse/products/spmv/spmv_operands.hpp"

namespace waveblas {

constexpr int scattered_per_lane = 4;

/// The sums of some consecutive rows, for each column of `y`.
template <class Sum>
struct SumWindow {
    AtomicSums<Sum> sums;
    int64_t first_row;
    int64_t rows;
};

template <class Input, class Sum>
struct ScatteredProduct {
    using Int = typename Input::Int;

    Input input;  ///< Its positions are rows of `y`.
    SumWindow<Sum> window;
    Divider columns;
    bool is_mirrored;
    bool is_hermitian;

    /// A Hermitian matrix's diagonal is real, whatever its imaginary parts hold.
    template <class Value>
    [[nodiscard]] __device__ Value value_of(Value stored, [[maybe_unused]] bool on_diagonal) const {
        if constexpr (is_complex_v<Value>) {
            if (is_hermitian && on_diagonal) stored.imag = 0;
        }
        return stored;
    }

    /// Adds the mirror image of each lane's entry, whose row is the entry's `line`, as stored, or
    /// -1 for none. Neighbours with one line are added up first.
    template <int Lanes>
    __device__ void add_mirror_image(typename Input::Value value, Int position, Int line,
                                     int64_t column) const {
        Sum sum{};
        if (line >= 0 && line != position) {
            sum = input.product(conjugate_if(is_hermitian, value),
                                input.x_from(-input.positions.base(), column)[position]);
        }
        const int lane = lane_index<Lanes>();
        const bool starts = wave_shuffle(line, lane - 1) != line || lane == 0;
        const bool ends = (wave_ballot(starts) >> (lane + 1) % Lanes & 1) != 0;
        sum = wave_segmented_sum<Lanes>(sum, starts);
        if (ends) sums_of(column).add(row_of(line), sum);
    }

    /// The window's row for a position as stored, or -1.
    [[nodiscard]] __device__ Int row_of(Int position) const {
        const Int row = position - static_cast<Int>(window.first_row + input.positions.base());
        return row >= 0 && row < static_cast<Int>(window.rows) ? row : -1;
    }

    [[nodiscard]] __device__ AtomicSums<Sum> sums_of(int64_t column) const {
        return window.sums.from(column * window.rows);
    }
};

/// With `a` in CSC. A wavefront owns a partition of its lines.
template <class Input, class Sum, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(partition_threads,
                                  4) void spmv_columns_kernel(ScatteredProduct<Input, Sum> product,
                                                              MergePath path) {
    using Int = typename Input::Int;
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const Input& input = product.input;
    const auto [number, column] = product.columns.divide(wave_index<Lanes>());
    if (number >= path.partitions) return;
    const Partition<Lanes> partition(path, path.find_boundaries<Int, Lanes>(number));
    const StepReader<Input, scattered_per_lane, Lanes> entries(input, partition.origin,
                                                               partition.begin, partition.end);
    const auto x = input.x_from(partition.first_line, column);
    const AtomicSums<Sum> sums = product.sums_of(column);
    const auto diagonal = static_cast<Int>(partition.first_line + input.positions.base());

    constexpr int step_entries = scattered_per_lane * Lanes;
    for (int first = 0, line = 0; first < partition.end; first += step_entries) {
        const auto step = entries.load(first);
        const int last_line = partition.for_each_line(partition.window(line), first + step_entries,
                                                      [](int, int, int) {});
        // The searches take their turns together, so that their loads overlap.
        int lines[scattered_per_lane];
#pragma unroll
        for (int& found : lines) found = line;
        for (int leap = 1 << ceil_log2(last_line - line + 1) >> 1; leap > 0; leap /= 2) {
#pragma unroll
            for (int i = 0; i < scattered_per_lane; ++i) {
                const int next = at_most(last_line, lines[i] + leap);
                if (partition.stops[next - 1] <= first + i * Lanes + lane_index<Lanes>())
                    lines[i] = next;
            }
        }
        typename Input::Element elements[scattered_per_lane] = {};
#pragma unroll
        for (int i = 0; i < scattered_per_lane; ++i) {
            if (entries.has(first, i)) elements[i] = x[lines[i]];
        }
        Int rows[scattered_per_lane];
        Sum terms[scattered_per_lane];
#pragma unroll
        for (int i = 0; i < scattered_per_lane; ++i) {
            rows[i] = entries.has(first, i) ? product.row_of(step.positions[i]) : -1;
            const bool on_diagonal = step.positions[i] == diagonal + lines[i];
            terms[i] = input.product(product.value_of(step.values[i], on_diagonal), elements[i]);
        }
        sums.add(rows, terms);
        if (product.is_mirrored) {
#pragma unroll
            for (int i = 0; i < scattered_per_lane; ++i) {
                product.template add_mirror_image<Lanes>(
                    step.values[i], step.positions[i],
                    entries.has(first, i) ? diagonal + lines[i] : -1, column);
            }
        }
        line = last_line;
    }
}

constexpr int combine_threads = 512;

/// `y = alpha * sums + beta * y`, for the rows of a window, which it leaves zero. A thread owns an
/// element.
template <class Y>
__global__ __launch_bounds__(combine_threads) void spmv_combine_kernel(SpmvOutput<Y> output,
                                                                       SumWindow<Compute<Y>> window,
                                                                       Divider rows,
                                                                       int64_t columns) {
    await_previous_kernel();
    const auto [column, row] = rows.divide(grid_index());
    if (column >= columns) return;
    const Compute<Y> sum = window.sums.take(grid_index());
    const auto combine = output.combination();
    if (!combine.has_first() && combine.beta.equals(1)) return;
    SpmvOutput<Y>::store(combine, sum,
                         output.template from<int64_t>(window.first_row + row, column)[0]);
}

/// `y = beta * y`, for a product without terms.
template <class Y>
__global__ __launch_bounds__(combine_threads) void spmv_scale_kernel(SpmvOutput<Y> output,
                                                                     Divider rows,
                                                                     int64_t columns) {
    await_previous_kernel();
    const auto [column, row] = rows.divide(grid_index());
    const LinearCombination<Compute<Y>> combine{{}, output.beta.load()};
    if (column >= columns || combine.beta.equals(1)) return;
    SpmvOutput<Y>::store(combine, {}, output.template from<int64_t>(row, column)[0]);
}

}  // namespace waveblas
