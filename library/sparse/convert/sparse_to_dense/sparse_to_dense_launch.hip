// Two launches. The first writes tiles, or else zeros, which the second follows with the entries.
// Both ways assume sorted entries without repeats. If the first kernel sets the `needs_fallback`
// flag, the second writes the sum at each position instead.
#include "api/views.hpp"
#include "sparse/convert/sparse_to_dense/dense_entries.hpp"
#include "sparse/convert/sparse_to_dense/dense_tiles.hpp"
#include "sparse/convert/sparse_to_dense/sparse_to_dense.hpp"
#include "sparse/convert/sparse_to_dense/sparse_to_dense_tuning.hpp"
#include "sparse/primitives/offsets.hpp"

namespace waveblas {
namespace {

template <class B>
DenseTiling choose_tiling(const Device& device, const waveblas_matrix& b) {
    const SparseToDenseTuning& tuning = sparse_to_dense_tuning.on(device);
    const int capacity_log2 = ceil_log2(tuning.tile_bytes / int{sizeof(B)});
    constexpr int max_lines_log2 = ceil_log2(DenseTile::threads);
    const bool transposes = is_col_major(b);
    // Short lines leave room for more. If few enough cross the output, one tile takes them all, and
    // so writes it without gaps.
    int lines_log2 = std::clamp(capacity_log2 - ceil_log2(b.cols), 0, max_lines_log2);
    if (transposes) {
        lines_log2 = b.rows <= DenseTile::threads
                         ? ceil_log2(at_least(pack_width<B>, b.rows))
                         : at_least(lines_log2, ceil_log2(tuning.crossing_bytes / int{sizeof(B)}));
    }
    // Padding by a pack spreads a line's entries over the banks.
    const int padding = transposes && 1 << lines_log2 >= 4 * pack_width<B> ? pack_width<B> : 0;
    const int span_log2 =
        at_most(capacity_log2 - lines_log2, ceil_log2(at_least(pack_width<B>, b.cols)));
    const bool joins_lines = !transposes && b.row_stride == b.cols && b.cols < 1 << span_log2;
    const int run_log2 = transposes ? lines_log2 : span_log2;
    const int run_pitch = joins_lines ? static_cast<int>(b.cols) : (1 << run_log2) + padding;
    const bool slides =
        transposes && b.rows > DenseTile::threads && !has_aligned_lines<B>(b, sector_bytes);
    const int panel_lines = (1 << lines_log2) - (slides ? sector_bytes / int{sizeof(B)} : 0);

    // Each segment starts with a search, so cut lines only as far as it takes to balance the load.
    const int64_t panels = ceil_div(b.rows, panel_lines);
    const int64_t segments =
        ceil_div(int64_t{tuning.tasks_per_processor} * device.processors, panels);
    const int segment = at_most(1 << 30, round_up(ceil_div(b.cols, segments), 1 << span_log2));
    return {.lines_log2 = lines_log2,
            .panel_lines = panel_lines,
            .span = 1 << span_log2,
            .transposes = transposes,
            .joins_lines = joins_lines,
            .run_log2 = joins_lines ? lines_log2 + span_log2 : run_log2,
            .run_pitch = run_pitch,
            .elements = round_up(run_pitch << (lines_log2 + span_log2 - run_log2), pack_width<B>),
            .segment = segment,
            .segments = Divider(ceil_div(b.cols, segment)),
            .tasks = panels * ceil_div(b.cols, segment)};
}

/// The fewest entries whose walk fills the device, if the matrix has room for so many.
int64_t filling_entries(const Device& device, const waveblas_sparse_matrix& a) {
    return at_most(a.rows * a.cols, int64_t{8} * device.processors * Walk::tile);
}

/// Teams own lines if the longest that the count allows would not take them long, and they are not
/// too many. They are then made ample for a mean line, as far as one round of blocks allows.
Sharing choose_sharing(const Device& device, const waveblas_sparse_matrix& a) {
    const auto walk = [](int64_t entries) {
        return Sharing{.kind = Sharing::walk, .blocks = Walk::grid(entries).blocks};
    };
    if (is_coordinate(a))
        return {.kind = Sharing::entry_per_thread, .blocks = ceil_div(a.entries, place_threads)};
    if (a.entries == WAVEBLAS_UNKNOWN_ENTRIES) return walk(filling_entries(device, a));
    const SparseToDenseTuning& tuning = sparse_to_dense_tuning.on(device);
    const int64_t room = int64_t{tuning.team_threads} * device.processors / a.rows;
    const int least_log2 = ceil_log2(ceil_div(std::min(a.cols, a.entries), tuning.most_turns));
    if (int64_t{1} << least_log2 > at_most(place_threads, room)) return walk(a.entries);
    const int64_t ample =
        std::min<int64_t>({ceil_div(4 * a.entries, a.rows), a.cols, room / 4, place_threads});
    const int team_log2 = std::max(least_log2, ceil_log2(at_least(1, ample)));
    return {.kind = Sharing::line_per_team,
            .team_log2 = team_log2,
            .blocks = ceil_div(a.rows << team_log2, place_threads)};
}

/// Zeroing and then placing costs a read and a write of each sector that has left the cache and
/// holds an entry. Tiles cost a search for each segment, and need a matrix that fills them.
template <class B>
bool tiles_pay(const Device& device, const SparseToDenseCall& call, Sharing sharing) {
    const auto& [a, b] = call;
    const auto bytes = static_cast<int64_t>(sizeof(B)) * b.rows * b.cols;

    const SparseToDenseTuning& tuning = sparse_to_dense_tuning.on(device);
    const int bytes_per_entry =
        is_col_major(b) ? tuning.crossing_bytes_per_entry : tuning.bytes_per_entry;
    // COO must find its offsets first.
    const int cache_per_entry =
        is_coordinate(a) ? tuning.coordinate_cache_per_entry : tuning.cache_per_entry;
    const int least_bytes = device.l2_cache_bytes / (is_coordinate(a) ? 1 : 2);
    const int64_t break_even = bytes / bytes_per_entry + device.l2_cache_bytes / cache_per_entry;
    const bool few_entries = a.entries != WAVEBLAS_UNKNOWN_ENTRIES && a.entries < break_even;
    if (b.cols < tuning.least_line) return false;
    if (bytes > least_bytes && !few_entries) return true;
    if (is_coordinate(a) || bytes > int64_t{2} * device.l2_cache_bytes) return false;

    // A walk is also slow on many short lines, and placing is slow to spread entries across lines.
    const bool has_short_lines = sharing.kind == Sharing::walk && b.cols <= tuning.short_line &&
                                 b.rows >= int64_t{tuning.short_lines} * device.processors;
    // But a tile that takes all lines may leave each a single thread.
    const bool has_lone_threads = b.rows > DenseTile::threads / 2 && b.rows <= DenseTile::threads;
    const bool is_crowded =
        is_col_major(b) && !has_lone_threads &&
        a.entries >= std::max<int64_t>(bytes / tuning.crowded_bytes,
                                       int64_t{tuning.crowded_entries} * device.processors);
    return has_short_lines || is_crowded;
}

/// Returns false, with nothing written, if there is no memory for the scratch.
template <class B>
bool try_tiles(Context& context, const SparseToDenseCall& call, unsigned* needs_fallback) {
    SparseView<B> a(call.a);
    Scratch scratch(context);
    if (is_coordinate(call.a)) {
        auto* const offsets = scratch.try_take<int64_t>(a.lines + 1);
        if (offsets == nullptr) return false;
        compress_indices(context, a.line_indices, call.a.entries, a.lines,
                         {offsets, WAVEBLAS_I64, 0});
        a.offsets = IndexArray(offsets, WAVEBLAS_I64, 0);
    }
    const DenseTiling tiling = choose_tiling<B>(context.device, call.b);
    const bool slides = tiling.panel_lines < 1 << tiling.lines_log2;
    launch(context, slides ? dense_tile_kernel<B, true> : dense_tile_kernel<B, false>,
           {tiling.tasks, DenseTile::threads,
            tiling.elements * sizeof(B) + TileClaims::bytes(tiling.elements)},
           a, DenseView<B>(call.b), tiling, needs_fallback);
    return true;
}

template <class B>
void launch_clearing(const Context& context, SparseToDenseCall call, Sharing sharing,
                     unsigned* needs_fallback) {
    lengthen_columns({&call.b});
    const Sweep<B> sweep(call.b);
    const SparseToDenseTuning& tuning = sparse_to_dense_tuning.on(context.device);
    const int half_full = tuning.clearing_blocks * context.device.processors;
    const int64_t rounds = sweep.grid().blocks;
    const int slots_per_thread = at_most(tuning.cleared_packs, ceil_div(rounds, half_full));
    const int checking_blocks = sharing.kind == Sharing::line_per_team
                                    ? static_cast<int>(sharing.blocks)
                                    : at_most(half_full, sharing.blocks);
    launch(context, clear_kernel<B>,
           {checking_blocks + ceil_div(rounds, slots_per_thread), place_threads, sizeof(Walk)},
           SparseView<B>(call.a),
           {DenseView<B>(call.b), sweep, slots_per_thread, checking_blocks, sharing},
           needs_fallback);
}

template <class T>
void launch_sparse_to_dense(Context& context, const SparseToDenseCall& call) {
    const waveblas_sparse_matrix& a = call.a;
    if (a.entries == 0) {
        return with_bits_of<T>(nullptr, call.b.data,
                               [&]<class B>() { launch_clearing<B>(context, call, {}, nullptr); });
    }
    const int64_t elements = a.rows * a.cols;
    const Sharing sharing = choose_sharing(context.device, a);
    // Summing takes a pass for each tableful of entries, so it does not trust a low count.
    const int64_t summed =
        is_coordinate(a) ? a.entries : std::max(a.entries, filling_entries(context.device, a));
    Scratch scratch(context);
    const PositionSums<Compute<T>> sums(context, scratch, summed, elements,
                                        Walk::grid(summed).blocks,
                                        (elements + at_least(0, a.entries)) * int64_t{sizeof(T)});
    bool is_tiled = false;
    with_bits_of<T>(a.values, call.b.data, [&]<class B>() {
        is_tiled = tiles_pay<B>(context.device, call, sharing) &&
                   try_tiles<B>(context, call, sums.needs_fallback());
        if (!is_tiled) launch_clearing<B>(context, call, sharing, sums.needs_fallback());
    });
    const int64_t blocks = at_least(sums.parts(), is_tiled ? 0 : sharing.blocks);
    launch(context, finish_kernel<T>, {blocks, place_threads, sizeof(SummingTile)},
           {SparseView<T>(a), DenseView<T>(call.b), Divider(a.cols), sums, sharing, !is_tiled});
}

}  // namespace

#include "generated/sparse_to_dense_table.inc"

}  // namespace waveblas
