// Operations across a thread block. Every thread must take part in each.
#pragma once

#include "device/wave.hpp"

namespace waveblas {

struct PrefixSum {
    int64_t before;  ///< Over the threads before this one.
    int64_t total;
};

/// Lives in shared memory. A barrier must separate one use from the next.
template <int Threads, int Lanes>
struct BlockScan {
    int64_t wave_totals[Threads / Lanes];

    __device__ PrefixSum sum(int64_t value) {
        const int wave = thread_index() / Lanes;
        const int64_t inclusive = wave_inclusive_sum<Lanes>(value);
        if (thread_index() % Lanes == Lanes - 1) wave_totals[wave] = inclusive;
        __syncthreads();
        PrefixSum result{inclusive - value, 0};
        for (int other = 0; other < Threads / Lanes; ++other) {
            if (other < wave) result.before += wave_totals[other];
            result.total += wave_totals[other];
        }
        return result;
    }
};

/// The first of `[0, count)` for which `precedes` is false, given that it is false from there on.
/// The threads probe together, so each round of loads narrows the range by their number.
template <class Predicate>
__device__ int64_t block_partition_point(int threads_log2, int64_t count, Predicate precedes) {
    int64_t begin = 0;
    int64_t end = count;
    while (begin < end) {
        const int64_t step = ((end - begin - 1) >> threads_log2) + 1;
        const int64_t probe = begin + (thread_index() + 1) * step - 1;
        begin += step * __syncthreads_count(probe < end && precedes(probe) ? 1 : 0);
        end = at_most(end, begin + step - 1);
    }
    return begin;
}

/// Puts the writes of all threads before a count that any of them then makes.
__device__ inline void block_release() {
    platform::release_before_barrier();
    __syncthreads();
}

/// Tells the last of `blocks` blocks to arrive at `counter` that it is the last, and lets it see
/// what the others wrote before they arrived. That block leaves the counter at zero again.
__device__ inline bool block_arrives_last(unsigned* counter, unsigned blocks) {
    block_release();
    const bool last = thread_index() == 0 && platform::atomic_inc_release(counter) == blocks - 1;
    if (last) {
        *counter = 0;
        platform::acquire();
    }
    return __syncthreads_or(last ? 1 : 0) != 0;
}

}  // namespace waveblas
