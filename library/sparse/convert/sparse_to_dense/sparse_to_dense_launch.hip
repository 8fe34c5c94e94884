// Two launches. The first writes tiles, or else zeros, which the second follows with the entries.
// Both ways assume sorted entries without repeats. If the first kernel sets the `needs_fallback`
// flag, the second writes the sum at each position instead.
#include "api/views.hpp"
#include "device/elementwise.hpp"
#include "device/line_walk.hpp"
#include "device/numbers.hpp"
#include "sparse/convert/sparse_to_dense/dense_tiles.hpp"
#include "sparse/convert/sparse_to_dense/sparse_to_dense.hpp"
#include "sparse/convert/sparse_to_dense/sparse_to_dense_tuning.hpp"
#include "sparse/primitives/offsets.hpp"
#include "sparse/primitives/position_sums.hpp"

namespace waveblas {
namespace {

constexpr int place_threads = 256;
using Walk = LineWalk<place_threads, 2>;

/// Calls `body(entry, line)` for the entries in every `step`th tile from `first` on. So any grid
/// covers any count of entries, even one that the host does not know.
template <class T, class Body>
__device__ void for_each_entry(Walk& walk, const SparseView<T>& a, int64_t first, int64_t step,
                               Body body) {
    const int64_t origin = a.first_entry();
    const int64_t entries = a.end_entry() - origin;
    for (int64_t tile = first; tile * Walk::tile < entries; tile += step) {
        walk.for_each(
            a, entries, [&](int /*item*/, int64_t i, int64_t line) { body(origin + i, line); },
            tile);
        __syncthreads();
    }
}

/// Whether an entry comes strictly after the one before it, by line and then by position.
template <class T>
__device__ bool is_in_order(const SparseView<T>& a, int64_t entry, int64_t line, int64_t position) {
    if (a.offsets.exists()) return entry == a.offsets[line] || a.positions[entry - 1] < position;
    if (entry == 0) return true;
    const int64_t previous = a.line_indices[entry - 1];
    return previous < line || (previous == line && a.positions[entry - 1] < position);
}

template <class B>
struct Clearing {
    DenseView<B> b;
    Sweep<B> sweep;
    int slots_per_thread;
    int checking_blocks;
};

/// Fills `b` with zeros, while the first blocks check the order of the entries of `a`.
template <class B>
__global__ WAVEBLAS_LAUNCH_BOUNDS(place_threads, platform::from_blackwell(5)) void clear_kernel(
    SparseView<B> a, Clearing<B> clearing, unsigned* needs_fallback) {
    await_previous_kernel();
    const auto& [b, sweep, slots_per_thread, checking_blocks] = clearing;
    if (block_index() < checking_blocks) {
        return for_each_entry(*shared_memory<Walk>(), a, block_index(), checking_blocks,
                              [&](int64_t entry, int64_t line) {
                                  if (!is_in_order(a, entry, line, a.positions[entry]))
                                      *needs_fallback = 1;
                              });
    }
    int64_t slot =
        (block_index() - checking_blocks) * slots_per_thread * place_threads + thread_index();
#pragma unroll 1
    for (int i = 0; i < slots_per_thread && sweep.has_slot(slot); ++i, slot += place_threads)
        sweep.slot(sweep.place(slot), b).store({});
}

struct SummingTile {
    Walk walk;
    unsigned ticket;
};

template <class T>
struct Summing {
    SparseView<T> a;
    DenseView<T> b;
    Divider cols;
    PositionSums<Compute<T>> sums;
    bool is_cleared;  ///< Else tiles have written `b`.
};

/// Copies each entry to its place, unless they are out of order. This follows clear_kernel, which
/// leaves `a` alone and has waited for whatever wrote it. So the first entries are found early.
template <class T>
__device__ void place_entries(Walk& walk, const Summing<T>& summing) {
    const SparseView<T>& a = summing.a;
    if (thread_index() == 0) platform::prefetch(summing.sums.needs_fallback());
    const int64_t origin = a.first_entry();
    const int64_t entries = a.end_entry() - origin;
    for (int64_t tile = block_index(); tile * Walk::tile < entries; tile += grid_blocks()) {
        using Word = Unsigned<alignof(T)>;  // Clang would keep an array of c64 in memory.
        constexpr int parts = sizeof(T) / alignof(T);
        T* places[Walk::items] = {};
        Word words[Walk::items][parts] = {};
        const auto fetch = [&](int item, int64_t i, int64_t line) {
            places[item] = summing.b.at(0, line, a.positions[origin + i]);
#pragma unroll
            for (int part = 0; part < parts; ++part)
                words[item][part] = reinterpret_cast<const Word*>(a.values + origin + i)[part];
        };
        walk.for_each(a, entries, fetch, tile);
        await_previous_kernel();
        if (__syncthreads_or(*summing.sums.needs_fallback() != 0 ? 1 : 0) != 0) return;
#pragma unroll
        for (int i = 0; i < Walk::items * parts; ++i) {
            if (auto* const place = reinterpret_cast<Word*>(places[i / parts]))
                platform::in_device_memory(place)[i % parts] = words[i / parts][i % parts];
        }
    }
}

/// The fallback writes every position that has entries. One that has just one gets its bits.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(place_threads, 4) void finish_kernel(Summing<T> given) {
    const Summing<T>& summing = platform::argument_at<0>(given);
    SummingTile& tile = *shared_memory<SummingTile>();
    if (summing.is_cleared) place_entries(tile.walk, summing);
    await_previous_kernel();
    if (*summing.sums.needs_fallback() == 0) return;
    const SparseView<T>& a = summing.a;
    summing.sums.run(
        a.end_entry() - a.first_entry(), tile.ticket,
        [&](int part, auto add) {
            for_each_entry(tile.walk, a, part, summing.sums.parts(),
                           [&](int64_t entry, int64_t line) {
                               const int64_t position = a.positions[entry];
                               add(line * a.line_length + position, [&](bool is_first) {
                                   const T value = a.values[entry];
                                   if (is_first) *summing.b.at(0, line, position) = value;
                                   return widen(value);
                               });
                           });
        },
        [&](int64_t element, Compute<T> sum, bool is_repeated) {
            const auto [line, position] = summing.cols.divide(element);
            if (is_repeated) *summing.b.at(0, line, position) = narrow<T>(sum);
        });
}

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
    const int run_log2 = transposes ? lines_log2 : span_log2;
    const int run_pitch = (1 << run_log2) + padding;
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
            .run_log2 = run_log2,
            .run_pitch = run_pitch,
            .elements = run_pitch << (lines_log2 + span_log2 - run_log2),
            .segment = segment,
            .segments = Divider(ceil_div(b.cols, segment)),
            .tasks = panels * ceil_div(b.cols, segment)};
}

/// Zeroing and then placing costs a read and a write of each sector that has left the cache and
/// holds an entry. Tiles cost a search for each segment, and need a matrix that fills them.
template <class B>
bool tiles_pay(const Device& device, const SparseToDenseCall& call) {
    const auto& [a, b] = call;
    const auto bytes = static_cast<int64_t>(sizeof(B)) * b.rows * b.cols;

    const SparseToDenseTuning& tuning = sparse_to_dense_tuning.on(device);
    const int64_t break_even =
        bytes / tuning.bytes_per_entry + device.l2_cache_bytes / tuning.cache_per_entry;
    const bool few_entries = a.entries != WAVEBLAS_UNKNOWN_ENTRIES && a.entries < break_even;
    if (b.cols < tuning.least_line) return false;
    if (bytes > device.l2_cache_bytes / 2 && !few_entries) return true;
    if (is_coordinate(a) || bytes > int64_t{2} * device.l2_cache_bytes) return false;

    // Placing is also slow to find the entries of many short lines, or to spread many across them.
    const bool has_short_lines =
        b.cols <= tuning.short_line && b.rows >= int64_t{tuning.short_lines} * device.processors;
    const bool is_crowded =
        is_col_major(b) &&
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
void launch_clearing(const Context& context, SparseToDenseCall call, int64_t tiles_of_entries,
                     unsigned* needs_fallback) {
    lengthen_columns({&call.b});
    const Sweep<B> sweep(call.b);
    const SparseToDenseTuning& tuning = sparse_to_dense_tuning.on(context.device);
    const int half_full = tuning.clearing_blocks * context.device.processors;
    const int64_t rounds = sweep.grid().blocks;
    const int slots_per_thread = at_most(tuning.cleared_packs, ceil_div(rounds, half_full));
    const int checking_blocks = at_most(half_full, tiles_of_entries);
    launch(context, clear_kernel<B>,
           {checking_blocks + ceil_div(rounds, slots_per_thread), place_threads, sizeof(Walk)},
           SparseView<B>(call.a), {DenseView<B>(call.b), sweep, slots_per_thread, checking_blocks},
           needs_fallback);
}

template <class T>
void launch_sparse_to_dense(Context& context, const SparseToDenseCall& call) {
    const waveblas_sparse_matrix& a = call.a;
    if (a.entries == 0) {
        return with_bits_of<T>(nullptr, call.b.data,
                               [&]<class B>() { launch_clearing<B>(context, call, 0, nullptr); });
    }
    // Without a count, the grids are the smallest that fill the device. Summing takes a pass for
    // each tableful of entries, so it does not trust a low count either.
    const int64_t elements = a.rows * a.cols;
    const int64_t filling = at_most(elements, int64_t{8} * context.device.processors * Walk::tile);
    const Grid grid = Walk::grid(a.entries != WAVEBLAS_UNKNOWN_ENTRIES ? a.entries : filling);
    const int64_t summed = is_coordinate(a) ? a.entries : std::max(a.entries, filling);
    Scratch scratch(context);
    const PositionSums<Compute<T>> sums(context, scratch, summed, elements,
                                        Walk::grid(summed).blocks,
                                        (elements + at_least(0, a.entries)) * int64_t{sizeof(T)});
    bool is_tiled = false;
    with_bits_of<T>(a.values, call.b.data, [&]<class B>() {
        is_tiled = tiles_pay<B>(context.device, call) &&
                   try_tiles<B>(context, call, sums.needs_fallback());
        if (!is_tiled) launch_clearing<B>(context, call, grid.blocks, sums.needs_fallback());
    });
    const int64_t blocks = at_least(sums.parts(), is_tiled ? 0 : grid.blocks);
    launch(context, finish_kernel<T>, {blocks, place_threads, sizeof(SummingTile)},
           {SparseView<T>(a), DenseView<T>(call.b), Divider(a.cols), sums, !is_tiled});
}

}  // namespace

#include "generated/sparse_to_dense_table.inc"

}  // namespace waveblas
