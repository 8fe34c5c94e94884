// A triangle is its diagonal blocks, which one kernel multiplies by, and a staircase, which gemm
// does. Large products want larger steps, and fill the gap with a batch of small staircases.
// Each of those is a pass over the result, so a wide product copies `a` instead, and is one gemm.
// A small product on Hopper has a kernel of its own.
#include "dense/level3/gate/gate.hpp"
#include "dense/level3/geam/geam.hpp"
#include "dense/level3/structured_copy/structured_copy.hpp"
#include "dense/level3/trmm/trmm.hpp"
#include "dense/level3/trmm/trmm_repair.hpp"
#include "dense/level3/trmm/trmm_sliced.hpp"
#include "dense/level3/trmm/trmm_tuning.hpp"
#include "device/diagonal_blocks.hpp"
#include "device/pack.hpp"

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

/// A step holds whole tiles of gemm, so small ones save launches and large ones allow better tiles.
int step_for(const Device& device, const TrmmCall& call) {
    const TrmmTuning& tuning = trmm_tuning.on(device);
    const auto side = static_cast<double>(call.a.rows);
    const double terms = side * side * static_cast<double>(call.d.cols * call.d.batch.count) *
                         (is_complex(call.d.type) ? 4 : 1);
    // Tiles of the smallest steps would read a tall `a` twice.
    const bool has_two_tiles = ceil_div(call.d.cols, diagonal_block_side) == 2;
    if (has_two_tiles && call.a.rows >= tuning.uncached_side) return 2 * diagonal_block_side;
    const bool runs_along_terms = !is_col_major(call.a) && is_col_major(call.b);
    if (terms <= tuning.small_terms * device.processors ||
        (runs_along_terms && call.d.cols <= tuning.along_terms_cols))
        return diagonal_block_side;
    const bool is_tall = call.a.rows >= tuning.tall_side || call.d.cols <= diagonal_block_side;
    return (is_tall ? 4 : 2) * diagonal_block_side;
}

/// Adds the product with all of `a` but for its diagonal blocks of `step` rows.
void add_staircase(Context& context, const TrmmCall& call, int step) {
    const waveblas_matrix& a = call.a;
    if (a.rows <= step) return;
    // Without those blocks, a triangle is one step smaller.
    const int64_t rest = a.rows - step, before_last = round_up(a.rows, step) - step;
    waveblas_matrix stairs = a, b = call.b, sums = call.d;
    if (!is_mirrored(a)) {
        const bool is_lower = has_any(a, WAVEBLAS_LOWER);
        const int64_t row = is_lower ? step : 0, col = step - row;
        stairs =
            block_of(a, row, col, is_lower ? rest : before_last, is_lower ? before_last : rest);
        stairs.flags |= a.flags & triangle_flags;
        b = block_of(b, col, 0, stairs.cols, b.cols);
        sums = block_of(sums, row, 0, stairs.rows, sums.cols);
    }
    multiply_in_full_precision(
        context, {call.alpha, staircase(stairs, step), b, Scalar{.real = 1}, sums, sums});
}

/// The call on `count` diagonal blocks of `side` rows, from the row `first` on.
TrmmCall on_diagonal_blocks(TrmmCall call, int64_t first, int64_t side, int64_t count) {
    const auto as_batch = [&](const waveblas_matrix& view, int64_t stride) {
        return count > 1 ? waveblas_batched(view, waveblas_strided(count, side * stride)) : view;
    };
    call.a =
        as_batch(diagonal_block_of(call.a, first, side), call.a.row_stride + call.a.col_stride);
    for (waveblas_matrix* view : {&call.b, &call.d})
        *view = as_batch(block_of(*view, first, 0, side, view->cols), view->row_stride);
    return call;
}

template <class T>
void multiply_by_blocks(Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    launch_diagonal_blocks<T>(context, MultiplyColumn{}, alpha, a, b, beta, c, d);
    const bool is_single =
        d.batch.count == 1 && !is_indirect(a) && !is_indirect(b) && !is_indirect(d);
    const int step = step_for(context.device, call);
    for (int64_t first = 0, count = 0; step > diagonal_block_side && first < a.rows;
         first += step * count) {
        count = is_single ? at_least(1, (a.rows - first) / step) : 1;
        add_staircase(context,
                      on_diagonal_blocks(call, first, at_most(step, a.rows - first), count),
                      diagonal_block_side);
    }
    add_staircase(context, call, step);
}

/// Multiplies by a copy of `a` in which every element is stored; a triangle is *padded* with zeros.
/// Returns false, with nothing launched, if there is too little scratch memory.
template <class T>
bool multiply_by_full_copy(Context& context, const TrmmCall& call) {
    waveblas_matrix a = call.a;
    if (a.batch.kind == WAVEBLAS_BATCH_STRIDED && a.batch.stride == 0)
        a.batch = waveblas_unbatched();
    // Aligned lines load faster, but would be a large part of a small copy.
    const int64_t ld = a.rows > diagonal_block_side ? round_up(a.rows, pack_width<T>) : a.rows;
    Scratch scratch(context);
    const T* const memory = scratch.try_take<T>(ld * a.rows * a.batch.count);
    if (memory == nullptr) return false;
    TrmmCall product = call;
    waveblas_matrix& full = product.a = compact_like(a, memory);
    (is_col_major(full) ? full.col_stride : full.row_stride) = ld;
    if (full.batch.stride != 0) full.batch.stride = ld * a.rows;
    structured_copy<T>(context, a, full, call.alpha);
    if (!is_mirrored(a)) {
        full.flags = a.flags & triangle_flags;
        full = staircase(full, padded_step);
    }
    multiply_in_full_precision(context, product);
    if (!is_mirrored(a)) repair_padded_product<T>(context, call);
    return true;
}

/// The side of the sliced kernel's tiles, or 0 if other ways are faster.
[[maybe_unused]] int sliced_side(const Device& device, const TrmmCall& call) {
    const TrmmTuning& tuning = trmm_tuning.on(device);
    const auto& [alpha, a, b, beta, c, d] = call;
    const int64_t widest_step = std::max(
        {leading_dimension(a), leading_dimension(b), leading_dimension(c), leading_dimension(d)});
    if (a.rows <= tuning.unsliced_order || a.rows > tuning.sliced_order ||
        widest_step > INT32_MAX / (2 * a.rows))
        return 0;

    const auto order = static_cast<double>(a.rows);
    const double members = static_cast<double>(d.batch.count) / device.processors;
    // A symmetric matrix is read both ways round, and a mean tile of a triangle has half the terms.
    const double along_terms =
        (is_mirrored(a) ? 0.5 : int{!is_col_major(a)}) + int{is_col_major(b)};
    const double mean_terms = is_mirrored(a) ? order : order / 2;
    const double load =
        (1 + tuning.along_terms * along_terms) * (d.type == WAVEBLAS_F32 ? tuning.f32_share : 1);
    // Either the longest tile ends last, or a processor with its share of all.
    const auto terms = [&](int side) {
        const auto tiles =
            static_cast<double>(ceil_div(call.d.rows, side) * ceil_div(call.d.cols, side));
        const double share = members * tiles * (mean_terms + tuning.tile_terms) * load;
        return std::max(order, share) + tuning.exposed * std::min(order, share);
    };
    const double narrow = terms(16) * tuning.narrow_term_cycles,
                 wide = terms(32) * tuning.wide_term_cycles;
    const auto cols = static_cast<double>(at_least(tuning.least_cols, d.cols));
    const double others = tuning.launch_cycles + order * tuning.row_cycles +
                          members * order * mean_terms * cols / tuning.rate;
    if (std::min(narrow, wide) > std::min(others, tuning.most_sliced_cycles)) return 0;
    return narrow < wide ? 16 : 32;
}

/// Returns false, with nothing launched, if other ways are faster.
template <class T, bool Mirrored>
bool try_slices([[maybe_unused]] const Context& context, [[maybe_unused]] const TrmmCall& call) {
    if constexpr (platform::has_mma && !is_complex_v<T>) {
        const int side = sliced_side(context.device, call);
        if (side == 16) multiply_by_slices<T, 16, Mirrored>(context, call);
        if (side == 32) multiply_by_slices<T, 32, Mirrored>(context, call);
        return side > 0;
    }
    return false;
}

/// For a `b` that is apart from `d`.
template <class T>
void multiply_by_triangle(Context& context, const TrmmCall& call) {
    if (try_slices<T, /*Mirrored=*/false>(context, call)) return;
    const TrmmTuning& tuning = trmm_tuning.on(context.device);
    const waveblas_matrix& d = call.d;
    const bool copying_pays = d.rows <= at_most(tuning.padded_side, tuning.padded_ratio * d.cols) &&
                              d.rows * d.cols * d.batch.count >=
                                  int64_t{tuning.padded_results} * context.device.processors;
    if (!copying_pays || !multiply_by_full_copy<T>(context, call))
        multiply_by_blocks<T>(context, call);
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
        multiply_by_triangle<T>(context, {alpha, a, copy, beta, panel(c), panel(d)});
    }
}

/// Whether a symmetric or Hermitian `a` is best copied to a full matrix.
bool mirroring_pays(const Device& device, const TrmmCall& call) {
    const TrmmTuning& tuning = trmm_tuning.on(device);
    const int64_t order = call.a.rows, cols = call.d.cols;
    if (order > diagonal_block_side)
        return order < at_least(tuning.cached_side, tuning.thin_ratio * cols);
    return order > tuning.narrow_side && cols >= tuning.wide_ratio * order &&
           order * order * cols * call.d.batch.count >=
               int64_t{tuning.copied_terms} * device.processors;
}

template <class T>
void launch_trmm(Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    if (is_mirrored(a)) {
        if (try_slices<T, /*Mirrored=*/true>(context, call)) return;
        if (mirroring_pays(context.device, call) && multiply_by_full_copy<T>(context, call)) return;
    } else if (a.rows > diagonal_block_side) {
        const bool may_be_in_place = starts_at_output(b, d) || is_indirect(b) || is_indirect(d);
        return may_be_in_place ? multiply_from_copies<T>(context, call)
                               : multiply_by_triangle<T>(context, call);
    }
    multiply_by_blocks<T>(context, call);
}

}  // namespace

#include "generated/trmm_table.inc"

}  // namespace waveblas
