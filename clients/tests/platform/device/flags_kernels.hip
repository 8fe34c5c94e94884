#include "device/flags.hpp"
#include "device/wave.hpp"
#include "kernels.hpp"
#include "run.hpp"

namespace waveblas::device_tests {
namespace {

/// A block draws a ticket, each of its wavefronts takes a row, and each lane waits for one of the
/// unknowns that the row needs.
template <int Lanes>
__global__ void solve_kernel(unsigned* tickets, uint32_t* solved, uint32_t* x) {
    if constexpr (platform::targets_wavefront(Lanes)) {
        auto* const ticket = shared_memory<unsigned>();
        if (thread_index() == 0) *ticket = atomicAdd(tickets, 1U);
        __syncthreads();
        const int row =
            static_cast<int>(*ticket) * (block_threads / Lanes) + thread_index() / Lanes;
        const int lane = lane_index<Lanes>();
        uint32_t term = 0;
        if (const int col = column_of(row, lane); lane < row_entries && col >= 0) {
            wait_until([&] { return load_acquire(&solved[col]) != 0; });
            term = x[col];
        }
        const uint32_t sum = wave_sum<Lanes>(term);
        if (lane != 0) return;
        x[row] = 1 + sum;
        store_release(&solved[row], 1);
    }
}

struct Mailbox {
    uint32_t produced;
    uint32_t consumed;
    int values[64];
};

__global__ void hand_over_kernel(int producer, uint32_t rounds, int* sums) {
    Mailbox& box = *shared_memory<Mailbox>();
    if (thread_index() == 0) box.produced = box.consumed = 0;
    __syncthreads();
    const int lane = thread_index() % warpSize;
    const bool produces = thread_index() / warpSize == producer;
    for (uint32_t round = 0; round < rounds; ++round) {
        if (produces) {
            wait_until([&] { return load_acquire<Scope::block>(&box.consumed) == round; });
            box.values[lane] = static_cast<int>(round) * lane;
        } else {
            wait_until([&] { return load_acquire<Scope::block>(&box.produced) > round; });
            sums[lane] += box.values[warpSize - 1 - lane];
        }
        wave_barrier();
        if (lane == 0)
            store_release<Scope::block>(produces ? &box.produced : &box.consumed, round + 1);
    }
    __syncthreads();
}

__global__ void count_kernel(uint64_t* lock, int* count) {
    constexpr uint64_t taken = uint64_t{1} << 40;
    const bool leads = thread_index() % warpSize == 0;
    int before = 0;
    if (leads) {
        wait_until([&] { return compare_and_swap(lock, 0, taken) == 0; });
        before = *count;
    }
    wave_barrier();
    if (leads) {
        *count = before + 1;
        store_release(lock, 0);
    }
}

}  // namespace

std::string solve_by_tickets(int lanes, int blocks, unsigned* tickets, uint32_t* solved,
                             uint32_t* x) {
    return run(lanes == 32 ? solve_kernel<32> : solve_kernel<64>,
               {blocks, block_threads, sizeof(unsigned)}, tickets, solved, x);
}

std::string hand_over(int lanes, int producer, uint32_t rounds, int* sums) {
    return run(hand_over_kernel, {1, 2 * lanes, sizeof(Mailbox)}, producer, rounds, sums);
}

std::string count_under_lock(int blocks, uint64_t* lock, int* count) {
    return run(count_kernel, {blocks, block_threads}, lock, count);
}

}  // namespace waveblas::device_tests
