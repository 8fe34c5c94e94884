// Random stores to a `y` beyond the cache cost a read and a write of a sector each. So the entries
// are first partitioned into *bins*, each of which covers a part of `y` small enough for the
// stores to one sector to meet in the cache.
#pragma once

#include "device/phases.hpp"
#include "sparse/primitives/entrywise.hpp"

namespace waveblas {

constexpr int scatter_bins_log2 = 7;
constexpr int scatter_bins = 1 << scatter_bins_log2;

/// Zero before the launch, and after it.
struct BinCounters {
    PhaseCounters phases;
    unsigned sizes[scatter_bins];
    unsigned filled[scatter_bins];
};

/// A copy of the entries, bin after bin.
template <class B>
struct BinnedEntries {
    /// *Regions* of `y` take turns among the bins, so the range of the indices need not be known.
    [[nodiscard]] __device__ int bin_of(uint32_t position) const {
        return static_cast<int>((position >> region_log2) % scatter_bins);
    }

    int region_log2;
    uint32_t* positions;
    B* values;
    int* are_used;  ///< Set by the device, which alone can tell whether the indices are random.
    BinCounters* counters;
};

/// The block's shared memory. It sorts a tile of entries there, so that each bin gets a run of
/// them.
template <class B, int Lanes>
struct BinningBlock {
    static constexpr int threads = 512;
    static constexpr int items = sizeof(B) <= 4 ? 8 : 4;
    static constexpr int tile = threads * items;

    B values[tile];
    uint32_t positions[tile];
    unsigned counts[scatter_bins];
    unsigned starts[scatter_bins];  ///< Of each bin's run in the tile,
    unsigned shifts[scatter_bins];  ///< and from there to its place in the copy.
    BlockScan<threads, Lanes> scan;
    unsigned ticket;

    /// Each wavefront samples some consecutive entries. Most of them are alone in their bins if the
    /// indices are random, and none if they follow a few ordered streams. All blocks sample the
    /// same entries, so all or none go on to the phases.
    __device__ static bool looks_random(const IndexedView<B>& x, const BinnedEntries<B>& binned) {
        const int64_t window = x.entries / (threads / Lanes) * (thread_index() / Lanes);
        const int64_t entry = at_most(x.entries - 1, window + thread_index() % Lanes);
        const int bin = binned.bin_of(position_of(x, entry));
        const auto alike = wave_match<Lanes, scatter_bins_log2>(bin, scatter_bins);
        return __syncthreads_count(__builtin_popcountll(alike) == 1 ? 1 : 0) > threads / 4;
    }

    /// Adds the entries of every `step`th tile to the sizes of the bins.
    __device__ void count(const IndexedView<B>& x, const BinnedEntries<B>& binned, int first_tile,
                          unsigned step) {
        if (owns_bin()) counts[thread_index()] = 0;
        __syncthreads();
        for (int64_t first = first_tile * tile; first < x.entries; first += step * tile) {
            const auto loaded = load_positions(x, first);
            for_each_item(x, first,
                          [&](int i, int) { atomicAdd(&counts[binned.bin_of(loaded[i])], 1U); });
        }
        __syncthreads();
        if (owns_bin()) atomicAdd(&binned.counters->sizes[thread_index()], counts[thread_index()]);
    }

    /// Moves the entries of the same tiles to their bins.
    __device__ void distribute(const IndexedView<B>& x, const BinnedEntries<B>& binned,
                               int first_tile, unsigned step) {
        if (owns_bin()) counts[thread_index()] = 0;
        const auto bin_start = sum_before(binned.counters->sizes);
        for (int64_t first = first_tile * tile; first < x.entries; first += step * tile) {
            sort_tile(x, binned, first, bin_start);
            for_each_item(x, first, [&](int, int slot) {
                const unsigned place = shifts[binned.bin_of(positions[slot])] + slot;
                platform::in_device_memory(binned.positions)[place] = positions[slot];
                platform::in_device_memory(binned.values)[place] = values[slot];
            });
        }
    }

private:
    __device__ static bool owns_bin() { return thread_index() < scatter_bins; }

    /// Places past the end load the last entry again.
    __device__ static int64_t entry_of(const IndexedView<B>& x, int64_t first, int item) {
        return at_most(x.entries - 1, first + item * threads + thread_index());
    }

    __device__ static uint32_t position_of(const IndexedView<B>& x, int64_t entry) {
        return x.indices.template stored<uint32_t>(entry) - x.indices.base();
    }

    __device__ static Pack<uint32_t, items> load_positions(const IndexedView<B>& x, int64_t first) {
        return make_pack<items>([&](int i) { return position_of(x, entry_of(x, first, i)); });
    }

    /// Calls `body(item, slot)` for the thread's slots in the tile that starts at `first`.
    template <class Body>
    __device__ static void for_each_item(const IndexedView<B>& x, int64_t first, Body body) {
        const int length = at_most(tile, x.entries - first);
#pragma unroll
        for (int i = 0; i < items; ++i) {
            if (const int slot = i * threads + thread_index(); slot < length) body(i, slot);
        }
    }

    /// The total of the bins before the thread's own. It is also a barrier.
    __device__ unsigned sum_before(const unsigned* sizes) {
        return static_cast<unsigned>(scan.sum(owns_bin() ? sizes[thread_index()] : 0).before);
    }

    /// Also reserves room for the runs, and leaves `counts` zero again.
    __device__ void sort_tile(const IndexedView<B>& x, const BinnedEntries<B>& binned,
                              int64_t first, unsigned bin_start) {
        const auto loaded = load_positions(x, first);
        const auto loaded_values = make_pack<items>(
            [&](int i) { return platform::in_device_memory(x.values)[entry_of(x, first, i)]; });
        unsigned ranks[items] = {};
        for_each_item(x, first, [&](int i, int) {
            ranks[i] = atomicAdd(&counts[binned.bin_of(loaded[i])], 1U);
        });
        __syncthreads();

        const unsigned start = sum_before(counts);
        if (const int bin = thread_index(); owns_bin()) {
            starts[bin] = start;
            shifts[bin] = bin_start + atomicAdd(&binned.counters->filled[bin], counts[bin]) - start;
            counts[bin] = 0;
        }
        __syncthreads();

        for_each_item(x, first, [&](int i, int) {
            const unsigned slot = starts[binned.bin_of(loaded[i])] + ranks[i];
            positions[slot] = loaded[i];
            values[slot] = loaded_values[i];
        });
        __syncthreads();
    }
};

constexpr int resident_binning_blocks = 2;

/// Fills `binned` if the indices of `x` look random, and says whether it did. Positions and the
/// count of entries fit an `int`.
template <class B, int Lanes, class Block = BinningBlock<B, Lanes>>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Block::threads, resident_binning_blocks) void scatter_bins_kernel(
    IndexedView<B> x, BinnedEntries<B> binned) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const bool is_random = Block::looks_random(x, binned);
    if (grid_index() == 0) *binned.are_used = is_random ? 1 : 0;
    if (!is_random) return;

    Block& block = *shared_memory<Block>();
    const unsigned parts = gridDim.x;
    const auto step = [&](int phase, int part) {
        phase == 0 ? block.count(x, binned, part, parts) : block.distribute(x, binned, part, parts);
        return phase == 0;
    };
    if (run_phases(binned.counters->phases, parts, block.ticket, step)) *binned.counters = {};
}

}  // namespace waveblas
