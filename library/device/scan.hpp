// A prefix sum over a device array.
#pragma once

#include "device/block.hpp"

namespace waveblas {

constexpr int scan_threads = 256;

/// The first step of the scan: a block adds up one chunk.
template <class Int, int Lanes>
__global__ __launch_bounds__(scan_threads) void chunk_totals_kernel(const Int* values,
                                                                    int64_t count, int64_t chunk,
                                                                    int64_t* totals) {
    await_previous_kernel();
    if constexpr (platform::targets_wavefront(Lanes)) {
        const int64_t end = at_most(count, (blockIdx.x + 1) * chunk);
        int64_t sum = 0;
        for (int64_t i = blockIdx.x * chunk + thread_index(); i < end; i += scan_threads) {
            sum += values[i];
        }
        sum = shared_memory<BlockScan<scan_threads, Lanes>>()->sum(sum).total;
        if (thread_index() == 0) totals[blockIdx.x] = sum;
    } else {
        __builtin_trap();
    }
}

/// The second: a block scans its chunk, starting from the totals of those before it.
template <class Int, int Lanes>
__global__ __launch_bounds__(scan_threads) void chunk_scan_kernel(Int* values, int64_t count,
                                                                  int64_t chunk,
                                                                  const int64_t* totals) {
    await_previous_kernel();
    if constexpr (platform::targets_wavefront(Lanes)) {
        auto& scan = *shared_memory<BlockScan<scan_threads, Lanes>>();
        int64_t carry = scan.sum(threadIdx.x < blockIdx.x ? totals[threadIdx.x] : 0).total;
        const int64_t end = at_most(count, (blockIdx.x + 1) * chunk);
        for (int64_t first = blockIdx.x * chunk; first < end; first += scan_threads) {
            const int64_t i = first + thread_index();
            __syncthreads();
            const PrefixSum sum = scan.sum(i < end ? values[i] : 0);
            const int64_t before = carry + sum.before;
            if (i < end) values[i] = static_cast<Int>(before);
            carry += sum.total;
        }
    } else {
        __builtin_trap();
    }
}

/// Replaces each of `count > 0` values by the sum of those before it.
template <class Int>
void exclusive_scan(const Context& context, Scratch& scratch, Int* values, int64_t count) {
    // No more chunks than threads, so that a block reads all their totals at once.
    const int64_t chunk = round_up(ceil_div(count, scan_threads), int64_t{4} * scan_threads);
    const int64_t chunks = ceil_div(count, chunk);
    auto* totals = scratch.take<int64_t>(chunks);
    with_wavefront(context, [&]<int Lanes>() {
        const Grid grid{chunks, scan_threads, sizeof(BlockScan<scan_threads, Lanes>)};
        if (chunks > 1) {
            launch(context, chunk_totals_kernel<Int, Lanes>, grid, values, count, chunk, totals);
        }
        launch(context, chunk_scan_kernel<Int, Lanes>, grid, values, count, chunk, totals);
    });
}

}  // namespace waveblas
