// geam with a transposed input, on matrices too thin for square tiles.
//
// A *strip* spans the matrix's thin side. In one layout it is a few long lines; in the other it is
// many short ones, which are usually contiguous and then count as one. So both move in packs.
//
// A contiguous batch of small matrices is handled as one long column, with whole members to a
// strip.
#pragma once

#include "dense/level3/geam/geam_operands.hpp"
#include "device/divider.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

/// Measured on an H100; AMD chips use the same, unmeasured.
struct GeamStrip {
    static constexpr int threads = 128;
    static constexpr int packs_per_thread = 4;
    static constexpr int widest = 64;
    static constexpr int most_threads = 512;  ///< For a run of matrices, whose block is cut to fit.
    static constexpr int packs = threads * packs_per_thread;
};

/// A strip's rows, or its columns, as lines in memory.
struct StripLines {
    bool merged;
    bool slides;  ///< Whether packs start at the aligned address before a line, not at the line.
    TileDivider packs_per_line;
    int line_pitch;  ///< Strides in shared memory.
    int step;
    /// If the line is a run of whole matrices, each column-major and staged row-major: their shape.
    TileDivider member_size{1};
    TileDivider member_rows{1};
    int member_cols = 1;

    /// Where an element of such a run is staged.
    [[nodiscard]] __device__ int transposed(int element) const {
        const int within = member_size.divide(element).remainder;
        const auto [col, row] = member_rows.divide(within);
        return element - within + row * member_cols + col;
    }
};

struct StripGrid {
    int rows;
    int cols;
    StripLines row_lines;
    StripLines col_lines;
    Divider row_strips;
    Divider col_strips;
    int64_t strips;
    int staged_elements;
};

/// A word of padding after every 32 keeps the strides of long lines off any one bank.
template <class T>
constexpr unsigned staged_place(unsigned index) {
    constexpr unsigned per_word = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
    return index + index / (128 / sizeof(T)) * per_word;
}

/// One of a thread's packs: the elements from `first` of a line.
struct StripPack {
    int line;
    int first;
    int length;  ///< Of the line; zero if the strip has no such line.

    template <class T>
    __device__ StripPack(int number, const StripLines& layout, int lines, int line_length,
                         const T* origin, int64_t line_stride) {
        const auto [quotient, pack] = layout.packs_per_line.divide(number);
        line = quotient;
        first = pack * pack_width<T>;
        if (layout.slides) first -= elements_past_boundary(origin + line * line_stride, pack_bytes);
        if (layout.merged) {
            length = line == 0 ? lines * line_length : 0;
        } else {
            length = line < lines ? line_length : 0;
        }
    }

    /// Calls `body(i, place)` for each element of the pack that lies in its line.
    template <class T, bool Transposing = false, class Body>
    __device__ void for_each_place(const StripLines& layout, Body body) const {
        const auto walk = [&](auto index) {
            const bool whole = first >= 0 && first + pack_width<T> <= length;
#pragma unroll
            for (int i = 0; i < pack_width<T>; ++i) {
                if (whole || static_cast<unsigned>(first + i) < static_cast<unsigned>(length))
                    body(i, staged_place<T>(index(i)));
            }
        };
        if constexpr (Transposing) {
            walk([&](int i) { return layout.transposed(first + i); });
        } else {
            const int start = line * layout.line_pitch + first * layout.step;
            walk([&](int i) { return start + i * layout.step; });
        }
    }
};

template <class T>
__device__ void stage_strip(const T* origin, int64_t row_stride, const StripLines& layout, int rows,
                            int cols, int threads, T* staged) {
    Pack<T> packs[GeamStrip::packs_per_thread];
#pragma unroll
    for (int turn = 0; turn < GeamStrip::packs_per_thread; ++turn) {
        const StripPack at(turn * threads + thread_index(), layout, rows, cols, origin, row_stride);
        packs[turn] = load_clipped(origin + at.line * row_stride, at.first, at.length);
    }
#pragma unroll
    for (int turn = 0; turn < GeamStrip::packs_per_thread; ++turn) {
        const StripPack at(turn * threads + thread_index(), layout, rows, cols, origin, row_stride);
        at.for_each_place<T>(layout,
                             [&](int i, unsigned place) { staged[place] = packs[turn][i]; });
    }
}

/// `c = alpha * a + beta * b`, with `a` row-major and `b` either way.
/// A block owns a strip, and a thread a few of its packs. With `Members`, it is a run of matrices.
template <class T, bool Members>
__global__ __launch_bounds__(
    Members ? GeamStrip::most_threads
            : GeamStrip::threads) void geam_strip_kernel(GeamOperands<T> operands, StripGrid grid) {
    await_previous_kernel();
    if (block_index() >= grid.strips) return;
    const int threads = Members ? static_cast<int>(blockDim.x) : GeamStrip::threads;
    const GeamInput<T>& a = operands.a;
    const GeamInput<T>& b = operands.b;
    const Combination<T> combine(operands);
    T* const staged_a = shared_memory<T>();
    T* const staged_b = staged_a + grid.staged_elements;

    const auto [column_of_strips, strip_row] = grid.row_strips.divide(block_index());
    const auto [member, strip_col] = grid.col_strips.divide(column_of_strips);
    const int64_t top = strip_row * grid.rows;
    const int64_t left = strip_col * grid.cols;
    const int rows = at_most(grid.rows, operands.rows - top);
    const int cols = at_most(grid.cols, operands.cols - left);

    if (combine.reads_a()) {
        stage_strip(a.view.at(member, top, left), a.view.row_stride, grid.row_lines, rows, cols,
                    threads, staged_a);
    }
    if (combine.reads_b() && b.transposes) {
        stage_strip(b.view.at(member, top, left), b.view.row_stride, grid.row_lines, rows, cols,
                    threads, staged_b);
    }
    T* const out = operands.c.at(member, top, left);
    const int64_t out_stride = operands.c.col_stride;
    Pack<T> b_packs[GeamStrip::packs_per_thread] = {};
    if (combine.reads_b() && !b.transposes) {
        const T* const origin = b.view.at(member, top, left);
#pragma unroll
        for (int turn = 0; turn < GeamStrip::packs_per_thread; ++turn) {
            const StripPack at(turn * threads + thread_index(), grid.col_lines, cols, rows, out,
                               out_stride);
            b_packs[turn] = load_clipped(origin + at.line * b.view.col_stride, at.first, at.length);
        }
    }
    __syncthreads();

#pragma unroll
    for (int turn = 0; turn < GeamStrip::packs_per_thread; ++turn) {
        const StripPack at(turn * threads + thread_index(), grid.col_lines, cols, rows, out,
                           out_stride);
        const auto unstage = [&](const T* staged, Pack<T>& pack) {
            at.for_each_place<T, Members>(
                grid.col_lines, [&](int i, unsigned place) { pack.set(i, staged[place]); });
        };
        Pack<T> a_pack{};
        unstage(staged_a, a_pack);
        if (b.transposes) unstage(staged_b, b_packs[turn]);
        store_clipped(out + at.line * out_stride, at.first, at.length,
                      combine(a_pack, b_packs[turn]));
    }
}

}  // namespace waveblas
