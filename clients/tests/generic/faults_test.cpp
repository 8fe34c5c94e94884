// Every routine when memory runs out, on the wrong architecture, and on the wrong device.
#include "tests/support/faults.hpp"

#include "platform/host/platform.hpp"
#include "tests/support/smoke_cases.hpp"

namespace waveblas::clients::faults_test {
namespace {

class Faults : public SmokeTest {
protected:
    /// Refuses each allocation in turn, of a call on a new handle that `prepare` has seen.
    template <class Prepare>
    static void expect_all_or_nothing(bool lasting, Prepare prepare) {
        const auto routine = make();
        const Snapshot before = routine->snapshot();
        for (int granted = 0; !HasFailure(); ++granted) {
            SCOPED_TRACE(testing::Message() << granted << " allocations granted");
            const std::size_t resources = hipHostCountResources();
            std::optional<Handle> fresh(std::in_place);
            prepare(*fresh, *routine);
            routine->reset();
            const Shortage shortage(granted, lasting);
            const waveblas_status status = routine->enqueue(*fresh);
            const bool refused = shortage.end();

            EXPECT_EQ(hipGetLastError(), hipSuccess);
            if (status != WAVEBLAS_SUCCESS) {
                EXPECT_EQ(status, WAVEBLAS_OUT_OF_MEMORY);
                EXPECT_TRUE(is_unchanged(*routine, before));
                EXPECT_EQ(routine->enqueue(*fresh), WAVEBLAS_SUCCESS);
            }
            EXPECT_TRUE(is_right(*routine));
            fresh.reset();
            EXPECT_EQ(hipHostCountResources(), resources);
            if (!refused) return;
        }
    }

    void SetUp() override {
        SmokeTest::SetUp();
        static_cast<void>(hipGetLastError());
    }
};
INSTANTIATE_FOR(Faults, smoke_calls());

TEST_P(Faults, MemoryRunsOutInAFirstCall) {
    expect_all_or_nothing(/*lasting=*/true, [](waveblas_handle, Case&) {});
}

TEST_P(Faults, MemoryRunsOutAsTheWorkspaceGrows) {
    expect_all_or_nothing(/*lasting=*/false, [](waveblas_handle fresh, Case&) {
        ASSERT_EQ(Case("dot", {.n = 9, .result_kind = WAVEBLAS_RESULT_HOST}).enqueue(fresh),
                  WAVEBLAS_SUCCESS);
    });
}

TEST_P(Faults, NoCodeForTheDeviceIsNamed) {
    const auto routine = make();
    for (const hipError_t error :
         {hipErrorNoBinaryForGpu, hipErrorInvalidDeviceFunction, hipErrorInvalidImage}) {
        const FailingLaunches launches(error);
        EXPECT_TRUE(refuses(routine->enqueue(handle()), WAVEBLAS_WRONG_ARCHITECTURE,
                            "not built for the GPU's architecture"));
    }
    EXPECT_EQ(routine->verify(handle()), std::nullopt);
}

TEST_P(Faults, AnotherDeviceIsCurrent) {
    const auto routine = make();
    const Snapshot before = routine->snapshot();
    const SecondDevice second;
    EXPECT_TRUE(refuses(routine->enqueue(handle()), WAVEBLAS_INVALID_VALUE,
                        "the handle belongs to device 0, but device 1 is current"));
    EXPECT_TRUE(is_unchanged(*routine, before));
}

class PlanFaults : public DeviceTest {
protected:
    [[nodiscard]] waveblas_status create(waveblas_handle on) {
        auto* plan = reinterpret_cast<waveblas_plan>(1);
        const waveblas_status status =
            waveblas_create_spmv_plan(on, routine.arguments().sparse("a"), &plan);
        EXPECT_EQ(plan != nullptr, status == WAVEBLAS_SUCCESS);
        waveblas_destroy_plan(plan);
        return status;
    }

    Case routine{"spmv", {.matrix = share(uniform_matrix(5, 6, 9)), .beta = {0}, .planned = true}};
};

TEST_F(PlanFaults, LeaveNoPlanAndNoPendingError) {
    static_cast<void>(hipGetLastError());
    const std::size_t resources = hipHostCountResources();
    {
        const Shortage shortage(0, /*lasting=*/true);
        EXPECT_EQ(create(handle()), WAVEBLAS_OUT_OF_MEMORY);
        EXPECT_EQ(hipGetLastError(), hipSuccess);
    }
    {
        const FailingLaunches launches(hipErrorNoBinaryForGpu);
        EXPECT_EQ(create(handle()), WAVEBLAS_WRONG_ARCHITECTURE);
    }
    EXPECT_EQ(hipHostCountResources(), resources);
    EXPECT_EQ(create(handle()), WAVEBLAS_SUCCESS);
}

TEST_F(PlanFaults, APlanServesOnlyItsOwnDevice) {
    const SecondDevice second;
    EXPECT_EQ(create(handle()), WAVEBLAS_INVALID_VALUE);
    const Handle other;
    EXPECT_EQ(routine.enqueue(other), WAVEBLAS_INVALID_VALUE);
    EXPECT_TRUE(contains(waveblas_last_error(other), "a.plan belongs to device 0"));
    EXPECT_TRUE(is_untouched(routine));
}

using HandleFaults = DeviceTest;

TEST_F(HandleFaults, DestroyingAHandleKeepsTheCurrentDevice) {
    Case dot("dot", {.n = 9, .result_kind = WAVEBLAS_RESULT_HOST});
    const std::size_t resources = hipHostCountResources();
    std::optional<Handle> first(std::in_place);
    for (int call = 0; call < 2; ++call) ASSERT_EQ(dot.verify(*first), std::nullopt);
    const SecondDevice second;
    first.reset();
    int current = 0;
    ASSERT_EQ(hipGetDevice(&current), hipSuccess);
    EXPECT_EQ(current, 1);
    EXPECT_EQ(hipHostCountResources(), resources);
}

TEST_F(HandleFaults, ScatterDoesWithoutItsBins) {
    const std::int64_t size = cache_bytes();
    Case scatter("scatter", {.m = size, .entries = size, .pattern = IndexPattern::shuffled});
    for (const int granted : {2, 3}) {
        const Handle fresh;
        scatter.reset();
        const Shortage shortage(granted, /*lasting=*/true);
        EXPECT_EQ(scatter.enqueue(fresh), WAVEBLAS_SUCCESS);
        EXPECT_EQ(shortage.end(), granted == 2);
        EXPECT_TRUE(is_right(scatter));
    }
}

TEST_F(HandleFaults, CheckingModeWithoutMemoryWritesNothing) {
    Case scatter("scatter", {.m = 9, .entries = 3});
    ASSERT_TRUE(runs(waveblas_set_checking, 1));
    const Shortage shortage(0, /*lasting=*/true);
    EXPECT_EQ(scatter.enqueue(handle()), WAVEBLAS_OUT_OF_MEMORY);
    EXPECT_TRUE(is_untouched(scatter));
}

TEST(KernelFaults, AKernelThatDoesNotAwaitThePreviousOneFails) {
    void (*const kernel)(bool) = [](bool awaits) {
        if (awaits) platform::await_previous_kernel();
    };
    EXPECT_EQ(platform::launch(kernel, 2, 64, 0, nullptr, true), hipSuccess);
    EXPECT_EQ(platform::launch(kernel, 2, 64, 0, nullptr, false), hipErrorLaunchFailure);
    EXPECT_TRUE(contains(hipGetErrorString(hipGetLastError()), "await_previous_kernel"));
}

}  // namespace
}  // namespace waveblas::clients::faults_test
