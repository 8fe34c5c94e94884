// Two launches: each block adds up a chunk, and then scans it from the totals of those before.
#include "device/block.hpp"
#include "sparse/primitives/scan.hpp"

namespace waveblas {
namespace {

constexpr int scan_threads = 256;
constexpr int scan_items = 7;  // Odd, so that the threads' runs start in different banks.
constexpr int scan_tile = scan_threads * scan_items;
constexpr int most_chunks = 4 * scan_threads;

template <int Lanes>
struct ScanTile {
    BlockScan<scan_threads, Lanes> scan;
    int64_t values[scan_tile];
};

template <int Lanes>
__global__ __launch_bounds__(scan_threads) void chunk_totals_kernel(IndexArray counts,
                                                                    int64_t count, int64_t chunk,
                                                                    int64_t* totals) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const int64_t end = at_most(count, (block_index() + 1) * chunk);
    int64_t sum = 0;
#pragma unroll 7
    for (int64_t i = block_index() * chunk + thread_index(); i < end; i += scan_threads) {
        sum += counts[i];
    }
    sum = shared_memory<BlockScan<scan_threads, Lanes>>()->sum(sum).total;
    if (thread_index() == 0) totals[block_index()] = sum;
}

/// A thread sums a run of each tile, which passes through shared memory on its way in and out.
template <int Lanes>
__global__ __launch_bounds__(scan_threads) void chunk_scan_kernel(IndexArray counts, int64_t count,
                                                                  int64_t chunk,
                                                                  const int64_t* totals,
                                                                  IndexBuffer offsets) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    auto& [scan, values] = *shared_memory<ScanTile<Lanes>>();
    int64_t carry = 0;
    if (block_index() > 0) {
        for (int i = thread_index(); i < block_index(); i += scan_threads) carry += totals[i];
        carry = scan.sum(carry).total;
    }
    int64_t* const run = values + thread_index() * scan_items;
    const int64_t end = at_most(count + 1, (block_index() + 1) * chunk);
    for (int64_t first = block_index() * chunk; first < end; first += scan_tile) {
#pragma unroll
        for (int item = 0; item < scan_items; ++item) {
            const int i = item * scan_threads + thread_index();
            values[i] = first + i < count ? counts[first + i] : 0;
        }
        __syncthreads();
        int64_t sum = 0;
        for (int item = 0; item < scan_items; ++item) sum += run[item];
        const PrefixSum runs = scan.sum(sum);
        sum += carry + runs.before;
        for (int item = scan_items - 1; item >= 0; --item) run[item] = sum -= run[item];
        carry += runs.total;
        __syncthreads();
        for (int i = thread_index(); i < at_most(scan_tile, end - first); i += scan_threads) {
            offsets.set(first + i, values[i]);
        }
    }
}

}  // namespace

Scan::Scan(const Context& context, Scratch& scratch)
    : context_(context), totals_(scratch.take<int64_t>(most_chunks)) {}

void Scan::operator()(IndexArray counts, int64_t count, IndexBuffer offsets) const {
    const int filling = at_most(most_chunks, 8 * context_.device.processors);
    // One block scans a few tiles in less time than a second launch takes.
    constexpr int lone_tiles = 3;
    const int64_t chunk =
        round_up(ceil_div(count + 1, count < lone_tiles * scan_tile ? 1 : filling), scan_tile);
    const int64_t chunks = ceil_div(count + 1, chunk);
    with_wavefront(context_, [&]<int Lanes>() {
        if (chunks > 1) {
            launch(context_, chunk_totals_kernel<Lanes>,
                   {chunks - 1, scan_threads, sizeof(BlockScan<scan_threads, Lanes>)}, counts,
                   count, chunk, totals_);
        }
        launch(context_, chunk_scan_kernel<Lanes>, {chunks, scan_threads, sizeof(ScanTile<Lanes>)},
               counts, count, chunk, totals_, offsets);
    });
}

}  // namespace waveblas
