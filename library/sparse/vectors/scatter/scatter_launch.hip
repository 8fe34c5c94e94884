#include "runtime/capture.hpp"
#include "sparse/vectors/scatter/scatter.hpp"
#include "sparse/vectors/scatter/scatter_bins.hpp"
#include "sparse/vectors/scatter/scatter_tuning.hpp"

namespace waveblas {
namespace {

/// Stores the entries of `view`, or those of `binned` if the kernel before has filled its bins. A
/// thread owns a group of `Size` entries.
template <class B, int Size>
__global__ __launch_bounds__(entrywise_threads) void scatter_kernel(IndexedView<B> view,
                                                                    IndexedView<B> binned,
                                                                    const int* bins_are_used,
                                                                    bool fetches_y) {
    await_previous_kernel();
    if (bins_are_used != nullptr && *bins_are_used != 0) {
        view.indices = binned.indices;
        view.values = binned.values;
    }
    const EntryGroup<B, Size> group(view, block_index(), thread_index());
    const auto x = group.load_x();
    // A sector that is written in part must be read as well, and the cache is slow to do that by
    // itself. A run of consecutive positions fills its sectors.
    constexpr int run = 8;
    if (fetches_y &&
        view.indices[at_least(0, group.loaded_entry(0) - run)] + run != group.position(0)) {
#pragma unroll
        for (int i = 0; i < Size; ++i) platform::prefetch(view.element(group.position(i)));
    }
    group.store_y(x);
}

/// Values that are stored in halves can tear, where an index repeats. So each entry whose first
/// half is in `y` stores again; any of those is then there whole.
struct RepairTornStores {
    template <class B>
    __device__ void operator()(const EntryGroup<B, 1>& group) const {
        const auto x = group.load_x();
        if (group.load_y()[0].low == x[0].low) group.store_y(x);
    }
};

/// The call on the binned copy of its entries, and a flag on the device that says if there is one.
struct BinnedCall {
    ScatterCall call;
    const int* bins_are_used = nullptr;
};

/// If scratch memory is too short for the copy, the call does without.
template <class B>
BinnedCall launch_bins(const Context& context, Scratch& scratch, const ScatterCall& call,
                       int64_t element_bytes, int64_t least_span) {
    const int64_t entries = call.x.entries;
    auto* const counters = scratch.take_zeros<BinCounters>(1);
    int* const are_used = scratch.take<int>(1);
    const int64_t value_bytes = round_up(call.value_bytes(), pack_bytes);
    char* const memory = scratch.try_take<char>(value_bytes + entries * int{sizeof(uint32_t)});
    if (memory == nullptr) return {call};
    auto* const values = reinterpret_cast<B*>(memory);
    auto* const positions = reinterpret_cast<uint32_t*>(memory + value_bytes);

    const Device& device = context.device;
    // Indices can look random only if they reach most of the bins.
    const int region_bytes =
        at_most(device.l2_cache_bytes / scatter_tuning.on(device).regions_in_cache,
                least_span / scatter_bins);
    const BinnedEntries<B> binned{.region_log2 = ceil_log2(region_bytes / element_bytes),
                                  .positions = positions,
                                  .values = values,
                                  .are_used = are_used,
                                  .counters = counters};
    with_wavefront(context, [&]<int Lanes>() {
        using Block = BinningBlock<B, Lanes>;
        launch(context, scatter_bins_kernel<B, Lanes>,
               {resident_binning_blocks * device.processors, Block::threads, sizeof(Block)},
               IndexedView<B>(call), binned);
    });
    const auto type = static_cast<waveblas_type>(call.x.type);
    const auto copy = waveblas_indexed_vector(type, call.x.size, entries, positions, values,
                                              waveblas_indexing32(0));
    return {{copy, call.y}, binned.are_used};
}

template <class B, int Size>
void launch_stores(const Context& context, const ScatterCall& call, const BinnedCall& binned,
                   bool fetches_y, size_t ballast_bytes) {
    const int64_t tiles = ceil_div(call.x.entries, EntryGroup<B, Size>::tile_entries);
    launch(context, scatter_kernel<B, Size>,
           {tiles, entrywise_threads, Size > 1 ? ballast_bytes : 0}, IndexedView<B>(call),
           IndexedView<B>(binned.call), binned.bins_are_used, fetches_y);
}

/// By the size of a thread's group, for `share` entries on each processor.
template <class B>
auto choose_stores(const ScatterTuning& tuning, int64_t share, bool spread) {
    if constexpr (alignof(B) == sizeof(B)) {
        // A pair of bytes is no pack.
        constexpr int pair = sizeof(B) == 1 ? 4 : 2, most = sizeof(B) <= 4 ? 4 : 2;
        if (share > tuning.paired_entries && !spread) return &launch_stores<B, most>;
        if (share > tuning.single_entries) return &launch_stores<B, pair>;
    }
    return &launch_stores<B, 1>;
}

template <class T>
void launch_scatter(Context& context, const ScatterCall& call) {
    const ScatterTuning& tuning = scatter_tuning.on(context.device);
    const int64_t entries = call.x.entries;
    const int64_t element_bytes = at_least(1, std::abs(call.y.increment)) * int{sizeof(T)};
    const int64_t least_span =
        call.knows_size() ? ((call.y.size - 1) * std::abs(call.y.increment) + 1) * int{sizeof(T)}
                          : entries * element_bytes;
    const auto exceeds_cache = [&](int percent) {
        return least_span > int64_t{context.device.l2_cache_bytes} * percent / 100;
    };
    // Dense entries are bound by their loads. Entries that leave gaps in the sectors of `y` are
    // bound by their stores, which go faster the narrower the range of `y` that is in flight.
    const int dense_bytes = at_least(tuning.dense_bytes, int{sizeof(T)});
    const bool spread = call.knows_size() && least_span / entries > dense_bytes + dense_bytes / 2;
    const bool shares_sectors = least_span / entries <= tuning.shared_sector_bytes;
    const bool is_large =
        exceeds_cache(spread ? tuning.spread_cache_percent : tuning.dense_cache_percent);
    // A graph would own the copy for all its life, though the indices may be ordered.
    const bool may_bin = is_large && shares_sectors && entries <= INT32_MAX &&
                         (call.y.size <= INT32_MAX || !call.knows_size()) &&
                         !is_capturing(context.stream);

    with_bits_of<T>(call.x.values, call.y.data, [&]<class B>() {
        constexpr bool tears = alignof(B) < sizeof(B);
        Scratch scratch(context);
        BinnedCall binned{call};
        if constexpr (!tears) {
            if (may_bin) binned = launch_bins<B>(context, scratch, call, element_bytes, least_span);
        }
        // Without bins, the random sectors of a large `y` would be fetched only to be evicted.
        const bool fetches_y = spread && shares_sectors &&
                               exceeds_cache(tuning.fetched_cache_percent) &&
                               (!is_large || binned.bins_are_used != nullptr);
        const auto stores = choose_stores<B>(tuning, entries / context.device.processors, spread);
        stores(context, call, binned, fetches_y, shares_sectors ? 0 : tuning.ballast_bytes);
        if constexpr (tears) launch_entrywise<B, 1>(context, RepairTornStores{}, call);
    });
}

}  // namespace

#include "generated/scatter_table.inc"

}  // namespace waveblas
