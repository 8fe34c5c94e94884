#include "dense/geam/geam.hpp"
#include "sparse/common/regroup.hpp"
#include "sparse/gemmi/gemmi_atomic.hpp"
#include "sparse/gemmi/gemmi_thin.hpp"
#include "sparse/gemmi/gemmi_wide.hpp"

namespace waveblas {
namespace {

/// `c = alpha * a * b + beta * c`, with `b` in CSC.
template <class Block, class Operands>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Block::max_threads,
                                  Block::resident_blocks) void gemmi_kernel(Operands given_operands,
                                                                            GemmiGrid given_grid) {
    const Operands& operands = platform::argument_at<0>(given_operands);
    const GemmiGrid& grid = platform::argument_at<sizeof(Operands)>(given_grid);
    // Finding its place needs no memory, so a block does that while the previous kernel ends.
    const auto [slice, index] = grid.blocks_per_slice.divide(block_index());
    if (slice >= grid.slices) return;
    await_previous_kernel();
    typename Block::Band band(operands, grid);
    Block::run(band, {slice, index});
}

template <template <class> class Kind, class Operands>
void launch_bands(Context& context, Scratch& scratch, const GemmiCall& call) {
    using Block = Kind<Operands>;
    using Sums = typename Operands::Sums;
    constexpr GemmiFootprint footprint = Block::Band::footprint;
    const GemmiSchedule schedule = Block::plan(context.device, call.c, call.b, footprint);
    const int64_t blocks_per_slice = schedule.bands + schedule.chunks;
    GemmiGrid grid{schedule, Divider(blocks_per_slice)};
    if (const int64_t pieces = grid.slices * grid.chunks; pieces > 0) {
        grid.arrivals = scratch.take_counters(pieces);
        grid.parts = scratch.take<Sums>(2 * pieces * grid.group_size());
    }
    launch(context, gemmi_kernel<Block, Operands>,
           {grid.slices * blocks_per_slice, grid.threads(),
            static_cast<size_t>(grid.shared_bytes(footprint))},
           Operands(call), grid);
}

template <class T>
bool fits_narrow_offsets(int64_t col_stride, int64_t cols) {
    return cols < UINT32_MAX && col_stride <= int64_t{UINT32_MAX / sizeof(T)};
}

template <class T>
bool is_packed(const waveblas_matrix& a) {
    return has_packed_columns<T>(a) && fits_narrow_offsets<T>(a.col_stride, a.cols);
}

/// Replaces `a` by a packed copy, if its columns are read often enough to repay that.
template <class T>
bool try_repack(Context& context, Scratch& scratch, GemmiCall& call) {
    const waveblas_matrix& a = call.a;
    const int64_t rows = round_up(a.rows, pack_width<T>);
    const int64_t reads_per_column = call.b.entries / a.cols;
    const Tuning& tuning = context.device.tuning();
    const bool pays = a.rows >= tuning.gemmi_repacked_rows
                          ? reads_per_column >= (is_col_major(a) ? tuning.gemmi_repacked_reads : 1)
                          : !is_col_major(a) && reads_per_column >= rows &&
                                call.b.entries >= tuning.gemmi_repacked_terms / a.rows;
    if (!pays || !fits_narrow_offsets<T>(rows, a.cols)) return false;
    T* const copy = scratch.try_take<T>(rows * a.cols);
    if (copy == nullptr) return false;

    if (rows > a.rows) scratch.clear(copy, sizeof(T) * rows * a.cols);
    const auto packed =
        waveblas_col_major(static_cast<waveblas_type>(a.type), copy, a.rows, a.cols, rows);
    scaled_copy(context, {.real = 1}, a, packed);
    call.a = packed;
    return true;
}

template <class T>
void launch_atomic(Context& context, const GemmiCall& call) {
    if (!call.beta.known_to_be(1)) scaled_copy(context, call.beta, call.c, call.c);
    using Tile = AtomicTile<T>;
    Grid grid = Tile::Walk::grid(call.b.entries);
    grid.shared_bytes = sizeof(Tile);
    launch(context, gemmi_atomic_kernel<T>, grid, GemmiOperands<T, false>(call), call.b.entries,
           ceil_log2(at_most(Tile::largest_team, call.c.rows)));
}

template <class T>
void launch_gemmi(Context& context, const GemmiCall& given) {
    // Narrow types must not be rounded after every term.
    if constexpr (std::is_same_v<T, Compute<T>>) {
        const Tuning& tuning = context.device.tuning();
        if (given.b.format != WAVEBLAS_CSC && given.c.rows <= tuning.gemmi_atomic_rows &&
            given.b.entries / given.b.cols <= tuning.gemmi_atomic_terms) {
            return launch_atomic<T>(context, given);
        }
    }
    GemmiCall call = given;
    Scratch scratch(context);
    if (call.b.format != WAVEBLAS_CSC) call.b = regroup_by_column(context, scratch, call.b);
    using Packed = GemmiOperands<T, true>;
    if (!is_packed<T>(call.a) && !try_repack<T>(context, scratch, call)) {
        launch_bands<WideBlock, GemmiOperands<T, false>>(context, scratch, call);
    } else if (call.c.rows == Packed::lane_rows) {
        launch_bands<ThinBlock, Packed>(context, scratch, call);
    } else {
        launch_bands<WideBlock, Packed>(context, scratch, call);
    }
}

}  // namespace

#include "generated/gemmi_table.inc"

}  // namespace waveblas
