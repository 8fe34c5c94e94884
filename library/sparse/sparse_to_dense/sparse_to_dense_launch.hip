#include "core/views.hpp"
#include "device/elementwise.hpp"
#include "device/line_walk.hpp"
#include "device/numbers.hpp"
#include "sparse/common/offsets.hpp"
#include "sparse/sparse_to_dense/dense_tiles.hpp"
#include "sparse/sparse_to_dense/sparse_to_dense.hpp"

namespace waveblas {
namespace {

template <class B>
struct Zero {
    __device__ void operator()(const Slot<B>& b) const { b.store({}); }
};

constexpr int place_threads = 256;
using Walk = LineWalk<place_threads, 2>;

/// Copies each entry of `a` to its place in `b`, unless `*needed` is zero. Any grid covers any
/// count of entries, even one that the host does not know.
template <class B>
__global__ __launch_bounds__(place_threads) void place_kernel(SparseView<B> a, DenseView<B> b,
                                                              const int* needed) {
    await_previous_kernel();
    if (needed != nullptr && *needed == 0) return;
    const int64_t origin = a.first_entry();
    const int64_t entries = a.end_entry() - origin;
    const auto place = [&](int /*item*/, int64_t i, int64_t line) {
        const B value = a.values[origin + i];
        store_element(b.at(0, line, a.positions[origin + i]), value);
    };
    for (int64_t tile = block_index(); tile * Walk::tile < entries; tile += grid_blocks()) {
        shared_memory<Walk>()->for_each(a, entries, place, tile);
        __syncthreads();
    }
}

template <class B>
void launch_place(const Context& context, const SparseToDenseCall& call, const int* needed) {
    // A kernel that will most likely return at once gets the smallest grid that fills the device.
    const int64_t filling = int64_t{8} * context.device.processors * Walk::tile;
    const bool counted = needed == nullptr && call.a.entries != WAVEBLAS_UNKNOWN_ENTRIES;
    launch(context, place_kernel<B>, Walk::grid(counted ? call.a.entries : filling),
           SparseView<B>(call.a), DenseView<B>(call.b), needed);
}

template <class B>
DenseTiling choose_tiling(const Device& device, const waveblas_matrix& b) {
    const Tuning& tuning = device.tuning();
    const int capacity_log2 = ceil_log2(tuning.dense_tile_bytes / int{sizeof(B)});
    constexpr int max_lines_log2 = ceil_log2(DenseTile::threads);
    const bool crossed = is_col_major(b);
    // Short lines leave room for more. If few enough cross the output, one tile takes them all, and
    // so writes it without gaps.
    int lines_log2 = std::clamp(capacity_log2 - ceil_log2(b.cols), 0, max_lines_log2);
    if (crossed) {
        lines_log2 =
            b.rows <= DenseTile::threads
                ? ceil_log2(at_least(pack_width<B>, b.rows))
                : at_least(lines_log2, ceil_log2(tuning.dense_crossing_bytes / int{sizeof(B)}));
    }
    // Padding by a pack spreads a line's entries over the banks.
    const int padding = crossed && 1 << lines_log2 >= 4 * pack_width<B> ? pack_width<B> : 0;
    const int span_log2 =
        at_most(capacity_log2 - lines_log2, ceil_log2(at_least(pack_width<B>, b.cols)));
    const int run_log2 = crossed ? lines_log2 : span_log2;
    const int run_pitch = (1 << run_log2) + padding;
    const bool slides =
        crossed && b.rows > DenseTile::threads && !has_aligned_lines<B>(b, sector_bytes);
    const int band_lines = (1 << lines_log2) - (slides ? sector_bytes / int{sizeof(B)} : 0);

    // Each segment starts with a search, so cut lines only as far as it takes to balance the load.
    const int64_t bands = ceil_div(b.rows, band_lines);
    const int64_t segments =
        ceil_div(int64_t{tuning.dense_tasks_per_processor} * device.processors, bands);
    const int segment = at_most(1 << 30, round_up(ceil_div(b.cols, segments), 1 << span_log2));
    return {.lines_log2 = lines_log2,
            .band_lines = band_lines,
            .span = 1 << span_log2,
            .crossed = crossed,
            .run_log2 = run_log2,
            .run_pitch = run_pitch,
            .elements = run_pitch << (lines_log2 + span_log2 - run_log2),
            .segment = segment,
            .segments = Divider(ceil_div(b.cols, segment)),
            .tasks = bands * ceil_div(b.cols, segment)};
}

/// Zeroing and then placing costs a read and a write of each sector that has left the cache and
/// holds an entry. Tiles cost a search for each segment, and need a matrix that fills them.
template <class B>
bool tiles_pay(const Device& device, const SparseToDenseCall& call) {
    const auto& [a, b] = call;
    const auto bytes = static_cast<int64_t>(sizeof(B)) * b.rows * b.cols;

    const Tuning& tuning = device.tuning();
    const int64_t break_even =
        bytes / tuning.dense_bytes_per_entry + device.l2_cache_bytes / tuning.dense_cache_per_entry;
    const bool few_entries = a.entries != WAVEBLAS_UNKNOWN_ENTRIES && a.entries < break_even;
    return bytes > device.l2_cache_bytes / 2 && b.cols >= tuning.dense_least_line && !few_entries;
}

/// Returns false, with nothing written, if there is no memory for the scratch.
template <class B>
bool try_tiles(Context& context, const SparseToDenseCall& call) {
    SparseView<B> a(call.a);
    const bool coo = call.a.format == WAVEBLAS_COO;
    Scratch scratch(context);
    auto* const unsorted = scratch.try_take<int>(1);
    auto* const offsets = coo ? scratch.try_take<int64_t>(a.lines + 1) : nullptr;
    if (unsorted == nullptr || (coo && offsets == nullptr)) return false;

    scratch.clear(unsorted, sizeof *unsorted);
    if (coo) {
        compress_indices(context, a.line_indices, call.a.entries, a.lines,
                         {offsets, WAVEBLAS_I64, 0});
        a.offsets = IndexArray(offsets, WAVEBLAS_I64, 0);
    }
    const DenseTiling tiling = choose_tiling<B>(context.device, call.b);
    const bool slides = tiling.band_lines < 1 << tiling.lines_log2;
    launch(context, slides ? dense_tile_kernel<B, true> : dense_tile_kernel<B, false>,
           {tiling.tasks, DenseTile::threads,
            tiling.elements * sizeof(B) + TileClaims::bytes(tiling.elements)},
           a, DenseView<B>(call.b), tiling, unsorted);
    launch_place<B>(context, call, unsorted);
    return true;
}

template <class T>
void launch_sparse_to_dense(Context& context, const SparseToDenseCall& call) {
    with_bits_of<T>(call.a.values, call.b.data, [&]<class B>() {
        if (tiles_pay<B>(context.device, call) && try_tiles<B>(context, call)) return;
        launch_elementwise<B>(context, Zero<B>{}, call.b);
        if (call.a.entries != 0) launch_place<B>(context, call, nullptr);
    });
}

}  // namespace

#include "generated/sparse_to_dense_table.inc"

}  // namespace waveblas
