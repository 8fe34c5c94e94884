// A triangle is its diagonal blocks, and squares of twice their side, four times, and so on. One
// kernel multiplies by the first, and a batched gemm by each size of the rest.
#include <utility>

#include "dense/level3/gate/gate.hpp"
#include "dense/level3/geam/geam.hpp"
#include "dense/level3/structured_copy/structured_copy.hpp"
#include "dense/level3/trmm/trmm.hpp"
#include "dense/level3/trmm/trmm_tuning.hpp"
#include "device/diagonal_blocks.hpp"

namespace waveblas {
namespace {

struct MultiplyColumn {
    static constexpr bool divides = false;

    /// From the bottom up, so that the results of a triangle can replace its inputs.
    template <class T>
    __device__ void operator()(const StagedColumn<T>& column, Coefficient<T> alpha) const {
        const bool is_full = column.structure.has(mirror_flags);
#pragma unroll 1
        for (int top = (column.rows - 1) & -strip_rows; top >= 0; top -= strip_rows) {
            Strip<T> sums = column.product(top, is_full ? column.rows : top);
            if (!is_full) add_triangle(column, top, sums);
            sums = alpha * sums;
#pragma unroll
            for (int i = 0; i < strip_rows; ++i) column.result(top + i) = sums[i];
        }
    }

    template <class T>
    __device__ static void add_triangle(const StagedColumn<T>& column, int top, Strip<T>& sums) {
        const bool is_unit = column.structure.has(WAVEBLAS_UNIT_DIAGONAL);
#pragma unroll
        for (int j = 0; j < strip_rows; ++j) {
            const Strip<T> a = column.strip(top, top + j);
            const T x = column.input(top + j);
            sums.set(j, is_unit ? sums[j] + x : multiply_add(a[j], x, sums[j]));
#pragma unroll
            for (int i = j + 1; i < strip_rows; ++i) sums.set(i, multiply_add(a[i], x, sums[i]));
        }
    }
};

/// Adds the products with `count` rectangles of `a`. The first lies between the diagonal blocks of
/// `side` rows at `first`, and of `next_side` rows after that. Each is `2 * side` rows further on.
void add_rectangles(Context& context, const TrmmCall& call, int64_t first, int64_t side,
                    int64_t next_side, int64_t count) {
    const waveblas_matrix &a = call.a, &b = call.b, &d = call.d;
    const auto as_batch = [&](waveblas_matrix view, int64_t stride) {
        return count > 1 ? waveblas_batched(view, waveblas_strided(count, 2 * side * stride))
                         : view;
    };
    const auto add = [&](const waveblas_matrix& whole, int64_t row, int64_t rows, int64_t col,
                         int64_t cols) {
        const waveblas_matrix sums = as_batch(block_of(d, row, 0, rows, d.cols), d.row_stride);
        multiply_in_full_precision(
            context, {call.alpha,
                      as_batch(block_of(whole, row, col, rows, cols), a.row_stride + a.col_stride),
                      as_batch(block_of(b, col, 0, cols, b.cols), b.row_stride), Scalar{.real = 1},
                      sums, sums});
    };
    const bool is_lower = has_any(a, WAVEBLAS_LOWER);
    if (is_lower || is_mirrored(a))
        add(is_lower ? a : mirror_image(a, a), first + side, next_side, first, side);
    if (!is_lower || is_mirrored(a))
        add(is_lower ? mirror_image(a, a) : a, first, side, first + side, next_side);
}

template <class T>
void multiply_by_blocks(Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    launch_diagonal_blocks<T>(context, MultiplyColumn{}, alpha, a, b, beta, c, d);
    const bool is_single =
        d.batch.count == 1 && !is_indirect(a) && !is_indirect(b) && !is_indirect(d);
    for (int64_t side = diagonal_block_side; side < a.rows; side *= 2) {
        for (int64_t first = 0, count = 0; first + side < a.rows; first += 2 * side * count) {
            count = is_single ? at_least(1, (a.rows - first) / (2 * side)) : 1;
            add_rectangles(context, call, first, side, at_most(side, a.rows - first - side), count);
        }
    }
}

template <class T>
void multiply_from_copies(Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const TrmmTuning& tuning = trmm_tuning.on(context.device);
    const int64_t elements = int64_t{tuning.panel_elements} * context.device.processors;
    const int64_t width = at_most(
        b.cols, round_up(ceil_div(elements, b.rows * b.batch.count), tuning.least_panel_cols));
    Scratch scratch(context);
    const T* const memory = scratch.take<T>(b.rows * width * b.batch.count);
    const Scalar one = gated<T>(context, scratch, alpha, 1);
    for (int64_t col = 0; col < b.cols; col += width) {
        const auto panel = [&](const waveblas_matrix& whole) {
            return block_of(whole, 0, col, whole.rows, at_most(width, whole.cols - col));
        };
        const waveblas_matrix copy = compact_like(panel(b), memory);
        scaled_copy(context, one, panel(b), copy);
        multiply_by_blocks<T>(context, {alpha, a, copy, beta, panel(c), panel(d)});
    }
}

/// Returns false, with nothing launched, if there is too little scratch memory.
template <class T>
bool multiply_by_full_copy(Context& context, TrmmCall call) {
    if (call.a.batch.kind == WAVEBLAS_BATCH_STRIDED && call.a.batch.stride == 0)
        call.a.batch = waveblas_unbatched();
    Scratch scratch(context);
    const T* const memory = scratch.try_take<T>(call.a.rows * call.a.cols * call.a.batch.count);
    if (memory == nullptr) return false;
    const waveblas_matrix full = compact_like(call.a, memory);
    structured_copy<T>(context, std::exchange(call.a, full), full, call.alpha);
    multiply_in_full_precision(context, call);
    return true;
}

template <class T>
void launch_trmm(Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const TrmmTuning& tuning = trmm_tuning.on(context.device);
    if (is_mirrored(a)) {
        const bool copying_pays =
            a.rows > diagonal_block_side
                ? a.rows < at_least(tuning.cached_side, tuning.thin_ratio * d.cols)
                : d.cols >= tuning.thin_ratio * a.rows && a.rows > tuning.narrow_side;
        if (copying_pays && multiply_by_full_copy<T>(context, call)) return;
    } else if (a.rows > diagonal_block_side &&
               (starts_at_output(b, d) || is_indirect(b) || is_indirect(d))) {
        return multiply_from_copies<T>(context, call);
    }
    multiply_by_blocks<T>(context, call);
}

}  // namespace

#include "generated/trmm_table.inc"

}  // namespace waveblas
