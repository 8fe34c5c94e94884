#include <algorithm>
#include <utility>

#include "dense/geam/geam_strips.hpp"
#include "dense/geam/geam_tiles.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

/// `c = alpha * a + beta * b`, straight from memory. A thread owns one slot.
template <class T>
__global__ __launch_bounds__(elementwise_threads) void geam_stream_kernel(GeamOperands<T> operands,
                                                                          Sweep<T> sweep,
                                                                          bool a_is_c) {
    await_previous_kernel();
    if (!sweep.has_slot()) return;
    const Combination<T> combine(operands);
    if (a_is_c && combine.is_just_a()) return;
    const SlotPlace place = sweep.place();
    const T* const a_base = operands.a.view.base(place.member, combine.reads_a());
    const T* const b_base = operands.b.view.base(place.member, combine.reads_b());
    const Slot<T> slot = sweep.slot(place, operands.c);
    const Pack<T> a = combine.reads_a() ? slot.load(operands.a.view, a_base) : Pack<T>{};
    const Pack<T> b = combine.reads_b() ? slot.load(operands.b.view, b_base) : Pack<T>{};
    slot.store(combine(a, b));
}

template <class T>
void launch_stream(const Context& context, GeamCall call) {
    const bool a_is_c = starts_at_output(call.a, call.c) && !is_conjugated(call.a);
    // A hidden input's layout must not stop the others from being merged into one vector.
    if (call.alpha.known_to_be(0)) call.a = call.c;
    if (call.beta.known_to_be(0)) call.b = call.c;
    lengthen_columns({&call.c, &call.a, &call.b});
    const Sweep<T> sweep(call.c);
    launch(context, geam_stream_kernel<T>, sweep.grid(), GeamOperands<T>(call), sweep, a_is_c);
}

template <class T>
size_t staging_bytes(const GeamOperands<T>& operands, int staged_elements) {
    return (operands.b.crossed ? 2 : 1) * sizeof(T) * staged_elements;
}

/// Whether every line starts on a boundary of `bytes`. The host cannot see a batch's pointers, and
/// takes them to be aligned; that decides only speed.
template <class T>
bool has_aligned_lines(const waveblas_matrix& a, int bytes) {
    const uintptr_t start =
        a.batch.kind == WAVEBLAS_BATCH_POINTERS ? 0 : reinterpret_cast<uintptr_t>(a.data);
    const uintptr_t steps = (leading_dimension(a) | a.batch.stride | a.batch.offset) * sizeof(T);
    return (start | steps) % bytes == 0;
}

template <class T, bool StagesB>
void launch_tiles(const Context& context, const GeamCall& call) {
    using Tile = GeamTile<T, StagesB>;
    const waveblas_matrix& c = call.c;
    // Short columns share their sectors with their neighbours, which the same block writes.
    const bool slides = !has_aligned_lines<T>(c, Tile::sector_bytes) && c.rows > 2 * Tile::rows;
    const int halo = slides ? Tile::max_halo : 0;

    const int64_t row_tiles = ceil_div(c.rows + halo, Tile::rows);
    const int64_t col_tiles = ceil_div(c.cols, Tile::cols);
    const TileGrid grid{Divider(row_tiles), Divider(col_tiles),
                        row_tiles * col_tiles * c.batch.count, halo};
    const GeamOperands<T> operands(call);
    launch(context, geam_tile_kernel<T, StagesB>,
           {grid.tiles, Tile::threads, staging_bytes(operands, Tile::staged_elements)}, operands,
           grid);
}

template <class T>
void launch_strip_grid(const Context& context, const GeamOperands<T>& operands, int64_t members,
                       int rows, int cols, const StripLines& row_lines,
                       const StripLines& col_lines) {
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
    launch(context,
           col_lines.member_cols > 1 ? geam_strip_kernel<T, true> : geam_strip_kernel<T, false>,
           {grid.strips, GeamStrip::threads, staging_bytes(operands, grid.staged_elements)},
           operands, grid);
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
    const bool b_in_short_lines = !beta.known_to_be(0) && is_crossed(beta, b) == tall;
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
        launch_strip_grid(context, operands, c.batch.count, length, width, short_lines, long_lines);
    } else {
        launch_strip_grid(context, operands, c.batch.count, width, length, long_lines, short_lines);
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
    return c.rows % pack_width<T> != 0 &&
           c.rows * c.cols <= GeamStrip::packs * pack_width<T> / 2 - pack_width<T> &&
           contiguous(c) && contiguous(call.a) && (call.beta.known_to_be(0) || contiguous(call.b));
}

template <class T>
void launch_run_of_members(const Context& context, const GeamCall& call) {
    const auto rows = static_cast<int>(call.c.rows);
    const auto cols = static_cast<int>(call.c.cols);
    const int length = (GeamStrip::packs - 1) * pack_width<T> / (rows * cols) * (rows * cols);
    const StripLines staged{.merged = true,
                            .slides = true,
                            .packs_per_line = TileDivider(GeamStrip::packs),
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
    launch_strip_grid(context, operands, 1, length, 1, staged, written);
}

template <class Tile>
bool fills_tiles(const waveblas_matrix& c) {
    const auto filled = [](int64_t extent, int tile) {
        return static_cast<double>(extent) / static_cast<double>(round_up(extent, tile));
    };
    return filled(c.rows, Tile::rows) * filled(c.cols, Tile::cols) >= 0.6;
}

template <class T>
void launch_geam(Context& context, const GeamCall& given) {
    // The staging kernels expect a crossed input to come first.
    GeamCall call = given;
    if (!is_crossed(call.alpha, call.a) && is_crossed(call.beta, call.b)) {
        std::swap(call.alpha, call.beta);
        std::swap(call.a, call.b);
    }
    const waveblas_matrix& c = call.c;
    if (!is_crossed(call.alpha, call.a) || c.rows == 1 || c.cols == 1)
        return launch_stream<T>(context, call);

    const bool stages_b = is_crossed(call.beta, call.b);
    const bool tiled =
        stages_b ? fills_tiles<GeamTile<T, true>>(c) : fills_tiles<GeamTile<T, false>>(c);
    // A small matrix is read whole by neighbouring threads, so the cache can do the transposing.
    const Tuning& tuning = context.device.tuning();
    const int cached = tiled ? tuning.geam_cached_elements : tuning.geam_cached_ragged_elements;
    if (is_run_of_members<T>(call)) {
        launch_run_of_members<T>(context, call);
    } else if (c.rows * c.cols <= cached) {
        launch_stream<T>(context, call);
    } else if (tiled || std::min(c.rows, c.cols) > GeamStrip::widest) {
        stages_b ? launch_tiles<T, true>(context, call) : launch_tiles<T, false>(context, call);
    } else {
        launch_strips<T>(context, call);
    }
}

}  // namespace

#include "generated/geam_table.inc"

}  // namespace waveblas
