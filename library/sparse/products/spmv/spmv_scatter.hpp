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
    bool skips_diagonal;
    bool is_hermitian;

    /// Whether an entry adds a term. The other half of a mirrored product counts the diagonal; of a
    /// Hermitian one, this half keeps just the imaginary part, which cancels the other's.
    [[nodiscard]] __device__ bool counts([[maybe_unused]] typename Input::Value& value,
                                         bool on_diagonal) const {
        if (!skips_diagonal || !on_diagonal) return true;
        if constexpr (is_complex_v<typename Input::Value>) {
            value.real = 0;
            return is_hermitian && value.imag != 0;
        } else {
            return false;
        }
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
        auto step = entries.load(first);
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
            const bool counts =
                entries.has(first, i) &&
                product.counts(step.values[i], step.positions[i] == diagonal + lines[i]);
            rows[i] = counts ? product.row_of(step.positions[i]) : -1;
            terms[i] = input.product(step.values[i], elements[i]);
        }
        sums.add(rows, terms);
        line = last_line;
    }
}

constexpr int combine_threads = 512;

/// `y = alpha * (sums + other_half) + beta * y`, for the rows of a window, which it leaves zero.
/// The other half of a mirrored product may be null. A thread owns an element.
template <class Y>
__global__ __launch_bounds__(combine_threads) void spmv_combine_kernel(SpmvOutput<Y> output,
                                                                       SumWindow<Compute<Y>> window,
                                                                       const Compute<Y>* other_half,
                                                                       Divider rows,
                                                                       int64_t columns) {
    await_previous_kernel();
    const auto [column, row] = rows.divide(grid_index());
    if (column >= columns) return;
    Compute<Y> sum = window.sums.take(grid_index());
    const auto combine = output.combination();
    if (!combine.has_first() && combine.beta.equals(1)) return;
    if (other_half != nullptr) sum = sum + other_half[window.first_row + row];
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
