// Kernels whose wavefronts wait for each other.
#include "fixture.hpp"

namespace waveblas::device_tests {
namespace {

using Flags = KernelTest;

TEST_F(Flags, ATicketedSolveRunsWithARowForEachWavefront) {
    constexpr int blocks = 100;
    const int rows = blocks * block_threads / device.warpSize;
    std::vector<uint32_t> expected(rows, 1);
    for (int row = 0; row < rows; ++row) {
        for (int entry = 0; entry < row_entries && column_of(row, entry) >= 0; ++entry)
            expected[row] += expected[column_of(row, entry)];
    }
    for (const char* cpu_threads : {"1", "2", "7"}) {
        const clients::ScopedVariable workers("OMP_NUM_THREADS", cpu_threads);
        const DeviceArray<unsigned> tickets(1);
        const DeviceArray<uint32_t> solved(rows);
        const DeviceArray<uint32_t> x(rows);
        ASSERT_EQ(
            solve_by_tickets(device.warpSize, blocks, tickets.data(), solved.data(), x.data()), "");
        EXPECT_EQ(x.values(), expected);
    }
}

TEST_F(Flags, AConsumerWavefrontWaitsForItsProducer) {
    const int lanes = device.warpSize;
    std::vector<int> expected(lanes);
    for (int lane = 0; lane < lanes; ++lane) expected[lane] = 45 * (lanes - 1 - lane);
    for (const int producer : {0, 1}) {
        const DeviceArray<int> sums(lanes);
        ASSERT_EQ(hand_over(lanes, producer, 10, sums.data()), "");
        EXPECT_EQ(sums.values(), expected);
    }
}

TEST_F(Flags, CompareAndSwapMakesALock) {
    constexpr int blocks = 64;
    const DeviceArray<uint64_t> lock(1);
    const DeviceArray<int> count(1);
    ASSERT_EQ(count_under_lock(blocks, lock.data(), count.data()), "");
    EXPECT_EQ(count.values()[0], blocks * block_threads / device.warpSize);
}

}  // namespace
}  // namespace waveblas::device_tests
