// How thin matrices, and batches of small odd ones, are cut into strips.
#pragma once

#include <algorithm>

#include "dense/level3/geam/geam_strips.hpp"

namespace waveblas {

template <bool Members, class T>
void launch_strip_grid(const Context& context, const GeamOperands<T>& operands, int64_t members,
                       int rows, int cols, const StripLines& row_lines, const StripLines& col_lines,
                       int threads = GeamStrip::threads) {
    const int64_t row_strips = ceil_div(operands.rows, rows);
    const int64_t col_strips = ceil_div(operands.cols, cols);
    const StripGrid grid{.rows = rows,
                         .cols = cols,
                         .row_lines = row_lines,
                         .col_lines = col_lines,
                         .row_strips = Divider(row_strips),
                         .col_strips = Divider(col_strips),
                         .strips = row_strips * col_strips * members,
                         .staged_elements = static_cast<int>(staged_place<T>(rows * cols))};
    launch(context, geam_strip_kernel<T, Members>,
           {grid.strips, threads, staging_bytes(operands, grid.staged_elements)}, operands, grid);
}

template <class T>
void launch_strips(const Context& context, const GeamCall& call) {
    constexpr int pack = pack_width<T>;

    const auto& [alpha, a, beta, b, c] = call;
    const bool tall = c.rows > c.cols;
    const auto [thin_side, long_side] = std::minmax(c.rows, c.cols);
    const auto width = static_cast<int>(thin_side);

    // Short lines are the rows of a tall matrix, and the columns of a wide one.
    const waveblas_matrix& in_short_lines = tall ? a : c;
    const bool b_in_short_lines = !beta.known_to_be(0) && needs_transpose(beta, b) == tall;
    const bool merged = leading_dimension(in_short_lines) == width &&
                        (!b_in_short_lines || leading_dimension(b) == width);
    const bool slides = !has_aligned_lines<T>(tall ? c : a, pack_bytes);

    // As long as fits the block's packs in both layouts, and a whole number of sectors.
    const int spare = slides ? 1 : 0;
    const int fitting = std::min(
        (GeamStrip::packs / width - spare) * pack,
        merged ? GeamStrip::packs * pack / width : GeamStrip::packs / ceil_div(width, pack));
    const int length = at_most(fitting / (2 * pack) * (2 * pack), long_side);
    const StripLines long_lines{.merged = false,
                                .slides = slides,
                                .packs_per_line = TileDivider(ceil_div(length, pack) + spare),
                                .line_pitch = 1,
                                .step = width};
    const StripLines short_lines{
        .merged = merged,
        .slides = false,
        .packs_per_line = TileDivider(ceil_div(merged ? width * length : width, pack)),
        .line_pitch = width,
        .step = 1};

    const GeamOperands<T> operands(call);
    if (tall) {
        launch_strip_grid<false>(context, operands, c.batch.count, length, width, short_lines,
                                 long_lines);
    } else {
        launch_strip_grid<false>(context, operands, c.batch.count, width, length, long_lines,
                                 short_lines);
    }
}

/// Whether the call is on contiguous batches of matrices too small and odd to move in packs.
template <class T>
bool is_run_of_members(const GeamCall& call) {
    const waveblas_matrix& c = call.c;
    const auto contiguous = [&](const waveblas_matrix& a) {
        return a.batch.kind == WAVEBLAS_BATCH_STRIDED && a.batch.stride == c.rows * c.cols &&
               leading_dimension(a) == (is_col_major(a) ? c.rows : c.cols);
    };
    // Two staged inputs have to share the block's memory.
    const int packs = GeamStrip::most_threads * GeamStrip::packs_per_thread /
                      (needs_transpose(call.beta, call.b) ? 2 : 1);
    return c.rows % pack_width<T> != 0 && c.rows * c.cols <= (packs - 1) * pack_width<T> &&
           contiguous(c) && contiguous(call.a) && (call.beta.known_to_be(0) || contiguous(call.b));
}

template <class T>
void launch_run_of_members(const Context& context, const GeamCall& call) {
    const auto rows = static_cast<int>(call.c.rows);
    const auto cols = static_cast<int>(call.c.cols);
    // One pack is spare, since a run need not start at an aligned address.
    const int members = at_least(1, (2 * GeamStrip::packs - 1) * pack_width<T> / (rows * cols));
    const int length = members * rows * cols;
    const int threads =
        round_up(ceil_div(ceil_div(length, pack_width<T>) + 1, GeamStrip::packs_per_thread),
                 context.device.wavefront);
    const StripLines staged{.merged = true,
                            .slides = true,
                            .packs_per_line = TileDivider(threads * GeamStrip::packs_per_thread),
                            .line_pitch = 0,
                            .step = 1};
    StripLines written = staged;
    written.member_size = TileDivider(rows * cols);
    written.member_rows = TileDivider(rows);
    written.member_cols = cols;

    // To the kernel, the batch is one contiguous column.
    GeamOperands<T> operands(call);
    operands.rows *= cols * call.c.batch.count;
    operands.cols = operands.a.view.row_stride = operands.b.view.row_stride = 1;
    launch_strip_grid<true>(context, operands, 1, length, 1, staged, written, threads);
}

}  // namespace waveblas
