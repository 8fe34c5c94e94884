// The skeleton of kernels that run in *phases*, each of which must end on all blocks before the
// next begins. It suits work that only the device knows to be needed, or how often: the host pays
// for one launch, however many phases follow.
//
// A phase has as many *parts* as blocks take part. Parts are handed out in order, by tickets, so a
// block only waits for parts that running blocks hold. The blocks need not all be resident.
#pragma once

#include "device/block.hpp"
#include "device/flags.hpp"

namespace waveblas {

/// Zero before the launch, and after it.
struct PhaseCounters {
    unsigned tickets;
    unsigned finished;
    unsigned departed;
};

/// Calls `step(phase, part)` with all threads of a block, until it returns false, as it must for
/// every part of the last phase. `ticket` is in shared memory. All blocks of the grid call this,
/// and the first `parts` of them work. Returns true in one thread, once all the others are done.
template <class Step>
__device__ bool run_phases(PhaseCounters& counters, unsigned parts, unsigned& ticket, Step step) {
    for (bool more = block_index() < parts; more;) {
        if (thread_index() == 0) {
            ticket = atomicAdd(&counters.tickets, 1U);
            const unsigned earlier_parts = ticket - ticket % parts;
            wait_until([&] { return load_acquire(&counters.finished) >= earlier_parts; });
        }
        __syncthreads();
        more = step(static_cast<int>(ticket / parts), static_cast<int>(ticket % parts));
        block_release();
        if (thread_index() == 0) platform::atomic_inc_release(&counters.finished);
    }
    if (!block_arrives_last(&counters.departed, grid_blocks()) || thread_index() != 0) return false;
    counters = {};
    return true;
}

/// Calls `body(i)` for this thread's indices in `[0, count)`, in one part of a phase.
template <class Body>
__device__ void for_each_in_part(int part, unsigned parts, int64_t count, Body body) {
#pragma unroll 1
    for (int64_t i = int64_t{part} * blockDim.x + threadIdx.x; i < count; i += parts * blockDim.x)
        body(i);
}

}  // namespace waveblas
