// What would hang a GPU or give it wrong results, and the host executor reports.
#include <chrono>
#include <thread>

#include "device/flags.hpp"
#include "device/matrix_product.hpp"
#include "fixture.hpp"
#include "run.hpp"

namespace waveblas::device_tests {
namespace {

using clients::contains;
using clients::ScopedVariable;
using Deadlock = KernelTest;

TEST(WaveMisuse, ACollectiveThatALaneSkipsIsReportedWithItsLine) {
    const std::string line = "misuse_test.hip:" + std::to_string(__LINE__ + 2);
    void (*const kernel)() = [] {
        if (threadIdx.x != 7) wave_count(true);
    };
    const std::string fault = run(kernel, {1, block_threads});
    EXPECT_TRUE(contains(fault, "divergent barrier"));
    EXPECT_TRUE(contains(fault, line + ", but thread 7 has returned"));
}

TEST(WaveMisuse, LanesAtDifferentCollectivesOfOneLineAreReported) {
    void (*const kernel)() = [] { threadIdx.x < 9 ? wave_shuffle(1, 0) : wave_count(true); };
    EXPECT_TRUE(contains(run(kernel, {1, block_threads}), "divergent barrier"));
}

TEST(WaveMisuse, ASumForAnotherWidthIsReported) {
    void (*const kernel)() = [] { warpSize == 32 ? wave_sum<64>(1) : wave_sum<32>(1); };
    EXPECT_TRUE(contains(run(kernel, {1, block_threads}), "lacks the lanes"));
}

constexpr int line_of_the_wait = __LINE__ + 6;

/// No block ends until all have begun.
__global__ void meet(uint32_t* arrived) {
    *shared_memory<unsigned>() = blockIdx.x;
    if (thread_index() == 0) atomicAdd(arrived, 1U);
    if (thread_index() == 70) wait_until([&] { return load_acquire(arrived) == gridDim.x; });
    __syncthreads();
    if (*shared_memory<unsigned>() != blockIdx.x) hipHostReportFault("blocks share their memory");
}

std::string run_meeting(int blocks) {
    const DeviceArray<uint32_t> arrived(1);
    return run(meet, {blocks, block_threads, sizeof(unsigned)}, arrived.data());
}

TEST_F(Deadlock, EachProcessorHoldsABlock) {
    const ScopedVariable workers("OMP_NUM_THREADS", "1");
    EXPECT_EQ(run_meeting(device.multiProcessorCount), "");
    EXPECT_TRUE(contains(run_meeting(device.multiProcessorCount + 1), "1 not yet started"));
}

TEST_F(Deadlock, ADeadlockIsReportedWithTheLineOfItsWait) {
    for (const char* cpu_threads : {"1", "2", "7"}) {
        const ScopedVariable workers("OMP_NUM_THREADS", cpu_threads);
        const std::string fault = run_meeting(1000);
        EXPECT_TRUE(contains(fault, "deadlock: thread 70 waits at"));
        EXPECT_TRUE(contains(fault, "misuse_test.hip:" + std::to_string(line_of_the_wait) + ","));
        EXPECT_EQ(run_meeting(2), "") << "the next launch should be unharmed";
    }
}

TEST_F(Deadlock, AConditionThatVotesCanStillDeadlock) {
    void (*const kernel)() = [] { wait_until([] { return wave_any(false); }); };
    EXPECT_TRUE(contains(run(kernel, {1, block_threads}), "deadlock"));
}

TEST_F(Deadlock, LanesThatWaitForEachOtherDeadlockAsInLockstep) {
    void (*const kernel)(uint32_t*) = [](uint32_t* turn) {
        wait_until([&] { return load_acquire(turn) == threadIdx.x; });
        store_release(turn, threadIdx.x + 1);
    };
    const DeviceArray<uint32_t> turn(1);
    EXPECT_TRUE(contains(run(kernel, {1, 2}, turn.data()), "deadlock"));
}

TEST_F(Deadlock, WaitingForASlowBlockOnAnotherCoreIsNoDeadlock) {
    void (*const kernel)(uint32_t*) = [](uint32_t* words) {
        if (thread_index() != 0) return;
        if (atomicAdd(&words[0], 1U) > 0)
            return wait_until([&] { return load_acquire(&words[1]) != 0; });
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        store_release(&words[1], 1);
    };
    const ScopedVariable workers("OMP_NUM_THREADS", "3");
    const DeviceArray<uint32_t> words(2);
    EXPECT_EQ(run(kernel, {64, block_threads}, words.data()), "");
    EXPECT_EQ(words.values(), (std::vector<uint32_t>{64, 1}));
}

/// Runs an instruction under `profile`, with the first item of each lane's A set to its number.
template <class Instruction>
std::string run_with_numbered_lanes(const char* profile) {
    const ScopedVariable chosen("WAVEBLAS_HOST_PROFILE", profile);
    const ScopedVariable width("WAVEBLAS_HOST_WAVEFRONT", "");
    void (*const kernel)() = [] {
        typename Instruction::C sums{};
        wave_multiply_add<Instruction>({{static_cast<int8_t>(threadIdx.x)}}, {}, sums);
    };
    return run(kernel, {1, Instruction::C::lanes});
}

TEST(MatrixMisuse, AnInstructionOfAnotherChipIsReported) {
    EXPECT_EQ(run_with_numbered_lanes<Mma16x8<int8_t>>("hopper"), "");
    EXPECT_TRUE(contains(run_with_numbered_lanes<Mma16x8<int8_t>>("rdna"), "another profile"));
}

TEST(MatrixMisuse, CopiesOfAnOperandThatDifferAreReported) {
    EXPECT_TRUE(
        contains(run_with_numbered_lanes<Wmma16x16x16<int8_t>>("rdna"), "different copies"));
}

}  // namespace
}  // namespace waveblas::device_tests
