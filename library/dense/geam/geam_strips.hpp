// geam with a transposed input, on matrices too thin or too small for square tiles.
#pragma once

#include "dense/geam/geam_operands.hpp"
#include "device/divider.hpp"
#include "device/launch.hpp"

namespace waveblas {

/// Measured on an H100; AMD chips use the same, unmeasured.
template <class T>
struct GeamStrip {
    static constexpr int threads = 128;
    static constexpr int loads_in_flight = sizeof(T) <= 4 ? 8 : 4;
    static constexpr int capacity = sizeof(T) <= 4 ? 2048 : 8192 / sizeof(T);
};

/// Strips are tiles shaped like the matrix, so that one side's accesses run on from line to line.
struct StripGrid {
    TileDivider rows;
    TileDivider cols;
    int row_pitch;  ///< Strides in shared memory.
    int col_pitch;
    int staged_elements;
    Divider row_strips;
    Divider col_strips;
    int64_t strips;
};

/// `c = alpha * a + beta * b`, with `a` row-major and `b` either way. A block owns a strip, and
/// its threads take consecutive elements: in row order to read, and in column order to write.
template <class T>
__global__ __launch_bounds__(GeamStrip<T>::threads) void geam_strip_kernel(GeamOperands<T> operands,
                                                                           StripGrid grid) {
    constexpr int threads = GeamStrip<T>::threads;
    constexpr int batch = GeamStrip<T>::loads_in_flight;
    const GeamInput<T>& a = operands.a;
    const GeamInput<T>& b = operands.b;
    const Combination<T> combine(operands);
    T* const staged_a = shared_memory<T>();
    T* const staged_b = staged_a + grid.staged_elements;

    if (block_index() >= grid.strips) return;
    const Division<int64_t> down = grid.row_strips.divide(block_index());
    const Division<int64_t> across = grid.col_strips.divide(down.quotient);
    const int64_t top = down.remainder * grid.rows.divisor();
    const int64_t left = across.remainder * grid.cols.divisor();
    const int rows = at_most(grid.rows.divisor(), operands.rows - top);
    const int cols = at_most(grid.cols.divisor(), operands.cols - left);

    const auto stage = [&](const DenseView<T>& input, T* staged) {
        const T* const origin = input.at(across.quotient, top, left);
        for (int first = thread_index(); first < rows * grid.cols.divisor();
             first += batch * threads) {
            T values[batch] = {};
            int places[batch];
#pragma unroll
            for (int i = 0; i < batch; ++i) {
                const auto [row, col] = grid.cols.divide(first + i * threads);
                const bool inside = row < rows && col < cols;
                places[i] = inside ? row * grid.row_pitch + col * grid.col_pitch : -1;
                if (inside) values[i] = origin[row * input.row_stride + col];
            }
#pragma unroll
            for (int i = 0; i < batch; ++i) {
                if (places[i] >= 0) staged[places[i]] = values[i];
            }
        }
    };
    if (combine.reads_a()) stage(a.view, staged_a);
    if (combine.reads_b() && b.crossed) stage(b.view, staged_b);
    __syncthreads();

    const bool streams_b = combine.reads_b() && !b.crossed;
    const T* const b_origin = streams_b ? b.view.at(across.quotient, top, left) : nullptr;
    T* const out = operands.c.at(across.quotient, top, left);
    for (int first = thread_index(); first < cols * grid.rows.divisor(); first += batch * threads) {
        T b_values[batch] = {};
        if (streams_b) {
#pragma unroll
            for (int i = 0; i < batch; ++i) {
                const auto [col, row] = grid.rows.divide(first + i * threads);
                if (row < rows && col < cols) b_values[i] = b_origin[col * b.view.col_stride + row];
            }
        }
#pragma unroll
        for (int i = 0; i < batch; ++i) {
            const auto [col, row] = grid.rows.divide(first + i * threads);
            if (row >= rows || col >= cols) continue;
            const int at = row * grid.row_pitch + col * grid.col_pitch;
            out[col * operands.c.col_stride + row] =
                combine(staged_a[at], b.crossed ? staged_b[at] : b_values[i]);
        }
    }
}

}  // namespace waveblas
