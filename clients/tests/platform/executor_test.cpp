// The host executor is the only way to run wave64 code here, so it must catch what a GPU may hide.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <thread>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::executor_test {
namespace {

constexpr int threads = 256;

template <class Kernel>
hipError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes, Kernel kernel) {
    return hipHostLaunch(grid, block, shared_bytes, nullptr, kernel);
}

template <class Kernel>
void expect_divergence(Kernel kernel) {
    ASSERT_EQ(launch(2, threads, 0, kernel), hipErrorLaunchFailure);
    const std::string message = hipGetErrorString(hipGetLastError());
    EXPECT_TRUE(contains(message, "divergent barrier"));
    EXPECT_TRUE(contains(message, "executor_test.cpp:"));
}

/// Each thread stores its number and reads that of the thread before it. Tells whether all did.
bool neighbours_agree(const char* lane_order, bool with_barrier) {
    const ScopedVariable order("WAVEBLAS_HOST_LANE_ORDER", lane_order);
    std::vector<int> seen(threads - 1);
    const auto kernel = [out = seen.data(), with_barrier] {
        HIP_DYNAMIC_SHARED(int, numbers)
        numbers[threadIdx.x] = static_cast<int>(threadIdx.x);
        if (with_barrier) __syncthreads();
        if (threadIdx.x > 0) out[threadIdx.x - 1] = numbers[threadIdx.x - 1];
    };
    EXPECT_EQ(launch(1, threads, threads * sizeof(int), kernel), hipSuccess);
    std::vector<int> expected(threads - 1);
    std::iota(expected.begin(), expected.end(), 0);
    return seen == expected;
}

TEST(Executor, RunsEveryThreadOnce) {
    const dim3 grid(5, 3, 2);
    const dim3 block(33, 4, 2);
    std::vector<int> visits(30 * 264);
    const auto kernel = [counts = visits.data()] {
        const auto flat = [](dim3 at, dim3 size) { return at.x + size.x * (at.y + size.y * at.z); };
        atomicAdd(&counts[flat(blockIdx, gridDim) * 264 + flat(threadIdx, blockDim)], 1);
    };
    ASSERT_EQ(launch(grid, block, 0, kernel), hipSuccess);
    EXPECT_EQ(std::ranges::count(visits, 1), std::ssize(visits));
}

TEST(Executor, WavefrontsHaveTheChosenWidth) {
    for (const int lanes : {32, 64}) {
        const ScopedVariable profile("WAVEBLAS_HOST_PROFILE", "");
        const ScopedVariable width("WAVEBLAS_HOST_WAVEFRONT", std::to_string(lanes).c_str());
        std::vector<int> leaders(threads);
        std::vector<std::uint64_t> masks(threads);
        const auto kernel = [leader = leaders.data(), mask = masks.data()] {
            leader[threadIdx.x] = __shfl(static_cast<int>(threadIdx.x), 0);
            mask[threadIdx.x] = __ballot(static_cast<int>(threadIdx.x % 2));
        };
        ASSERT_EQ(launch(1, threads, 0, kernel), hipSuccess);
        for (int thread = 0; thread < threads; ++thread) {
            ASSERT_EQ(leaders[thread], thread - thread % lanes);
            ASSERT_EQ(masks[thread], 0xAAAAAAAAAAAAAAAA >> (64 - lanes));
        }
    }
}

TEST(Executor, CatchesABarrierThatSomeThreadsSkip) {
    expect_divergence([] {
        if (threadIdx.x != 77) __syncthreads();
    });
}

TEST(Executor, CatchesABarrierInALoopOfUnevenLength) {
    expect_divergence([] {
        for (unsigned step = 0; step <= threadIdx.x / 64; ++step) __syncthreads();
    });
}

TEST(Executor, CatchesThreadsAtDifferentBarriers) {
    expect_divergence([] {
        if (threadIdx.x < 128) {
            __syncthreads();
            return;
        }
        __syncthreads();
    });
}

TEST(Executor, CatchesAShuffleThatSomeLanesSkip) {
    const auto kernel = [] {
        if (threadIdx.x % 2 == 0) __shfl(1, 0);
    };
    ASSERT_EQ(launch(1, threads, 0, kernel), hipErrorLaunchFailure);
    EXPECT_TRUE(contains(hipGetErrorString(hipGetLastError()), "divergent barrier"));
}

TEST(Executor, ReverseLaneOrderExposesAMissingBarrier) {
    EXPECT_TRUE(neighbours_agree("forward", true));
    EXPECT_TRUE(neighbours_agree("reverse", true));
    EXPECT_TRUE(neighbours_agree("forward", false)) << "the race should hide in this order";
    EXPECT_FALSE(neighbours_agree("reverse", false));
}

TEST(Executor, EveryBlockFindsItsSharedMemoryPoisoned) {
    std::vector<float> found(8);
    const auto kernel = [out = found.data()] {
        HIP_DYNAMIC_SHARED(float, shared)
        out[blockIdx.x] = shared[0];
        shared[0] = 1;
    };
    ASSERT_EQ(launch(8, 1, sizeof(float), kernel), hipSuccess);
    EXPECT_TRUE(std::ranges::all_of(found, [](float value) { return std::isnan(value); }));
}

TEST(Executor, EnforcesTheLimitsOfRealDevices) {
    struct Launch {
        const char* what;
        dim3 grid;
        dim3 block;
        std::size_t shared_bytes = 0;
    };
    int runs = 0;
    const auto kernel = [count = &runs] { atomicAdd(count, 1); };
    for (const auto& [what, grid, block, shared_bytes] : {
             Launch{"empty grid", 0, 1},
             Launch{"wide grid", 1U << 31, 1},
             Launch{"tall grid", {1, 65536}, 1},
             Launch{"deep grid", {1, 1, 65536}, 1},
             Launch{"2^32 threads on an axis", 1U << 22, 1024},
             Launch{"empty block", 1, 0},
             Launch{"wide block", 1, 1025},
             Launch{"deep block", 1, {1, 1, 65}},
             Launch{"large block", 1, {32, 33}},
             Launch{"shared memory", 1, 1, (64 << 10) + 1},
         }) {
        EXPECT_EQ(launch(grid, block, shared_bytes, kernel), hipErrorInvalidConfiguration) << what;
    }
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidConfiguration);
    EXPECT_EQ(runs, 0);

    EXPECT_EQ(launch(1, 1024, 48 << 10, kernel), hipSuccess);
    EXPECT_EQ(launch({1, 65535}, 1, 0, kernel), hipSuccess);
    EXPECT_EQ(runs, 1024 + 65535);
}

TEST(Executor, AProfileChoosesTheDeviceAndItsLimits) {
    struct Choice {
        const char* profile;
        const char* width;
        int lanes;
        int major;
        std::size_t shared_bytes;
    };
    for (const Choice& choice : {
             Choice{"", "", 64, 9, 64 << 10},
             Choice{"", "64", 64, 9, 64 << 10},
             Choice{"", "32", 32, 9, 48 << 10},
             Choice{"cdna", "", 64, 9, 64 << 10},
             Choice{"hopper", "", 32, 9, 48 << 10},
             Choice{"rdna", "", 32, 11, 64 << 10},
             Choice{"rdna", "32", 32, 11, 64 << 10},
         }) {
        SCOPED_TRACE(std::string(choice.profile) + "/" + choice.width);
        const ScopedVariable profile("WAVEBLAS_HOST_PROFILE", choice.profile);
        const ScopedVariable width("WAVEBLAS_HOST_WAVEFRONT", choice.width);
        hipDeviceProp_t device{};
        ASSERT_EQ(hipGetDeviceProperties(&device, 0), hipSuccess);
        EXPECT_EQ(device.warpSize, choice.lanes);
        EXPECT_EQ(device.major, choice.major);
        EXPECT_EQ(device.minor, 0);
        EXPECT_EQ(device.sharedMemPerBlock, choice.shared_bytes);

        int lanes = 0;
        EXPECT_EQ(launch(1, 1, choice.shared_bytes, [out = &lanes] { *out = warpSize; }),
                  hipSuccess);
        EXPECT_EQ(lanes, choice.lanes);
        EXPECT_EQ(launch(1, 1, choice.shared_bytes + 1, [] {}), hipErrorInvalidConfiguration);
        hipGetLastError();
    }
}

TEST(Executor, RefusesAWidthThatItsProfileDoesNotHave) {
    const ScopedVariable profile("WAVEBLAS_HOST_PROFILE", "hopper");
    const ScopedVariable width("WAVEBLAS_HOST_WAVEFRONT", "64");
    EXPECT_EQ(launch(1, 1, 0, [] {}), hipErrorInvalidValue);
    EXPECT_TRUE(contains(hipGetErrorString(hipGetLastError()),
                         "expected 32, since WAVEBLAS_HOST_PROFILE is hopper"));
}

TEST(Executor, OmpNumThreadsLimitsTheCpuThreads) {
    for (const unsigned limit : {1, 3}) {
        const ScopedVariable variable("OMP_NUM_THREADS", std::to_string(limit).c_str());
        std::vector<std::thread::id> runners(512);
        const auto kernel = [out = runners.data()] {
            __syncthreads();
            out[blockIdx.x] = std::this_thread::get_id();
        };
        ASSERT_EQ(launch(runners.size(), threads, 0, kernel), hipSuccess);
        EXPECT_LE(std::set(runners.begin(), runners.end()).size(), limit);
    }
}

TEST(Executor, RefusesASettingThatItDoesNotUnderstand) {
    for (const char* name :
         {"WAVEBLAS_HOST_PROFILE", "WAVEBLAS_HOST_WAVEFRONT", "WAVEBLAS_HOST_LANE_ORDER"}) {
        const ScopedVariable variable(name, "48");
        EXPECT_EQ(launch(1, 1, 0, [] {}), hipErrorInvalidValue);
        EXPECT_TRUE(contains(hipGetErrorString(hipGetLastError()), name));
    }
}

TEST(Executor, AFailedLaunchBecomesTheStatusOfTheCall) {
    const Handle handle;
    Case scal("scal", {.n = 9});
    const ScopedVariable order("WAVEBLAS_HOST_LANE_ORDER", "sideways");
    EXPECT_EQ(scal.enqueue(handle), WAVEBLAS_RUNTIME_ERROR);
    EXPECT_TRUE(contains(waveblas_last_error(handle), "scal: launching a kernel"));
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidValue);
}

}  // namespace
}  // namespace waveblas::clients::executor_test
