#include "fixture.hpp"

namespace {

/// Adds a second stream and two events.
class Streams : public HipTest {
protected:
    void SetUp() override {
        HipTest::SetUp();
        if (stream == nullptr) return;
        ASSERT_OK(hipStreamCreate(&other));
        ASSERT_OK(hipEventCreate(&first));
        ASSERT_OK(hipEventCreate(&second));
    }

    void TearDown() override {
        if (stream == nullptr) return;
        EXPECT_OK(hipEventDestroy(second));
        EXPECT_OK(hipEventDestroy(first));
        EXPECT_OK(hipStreamDestroy(other));
        HipTest::TearDown();
    }

    /// Fills `words` with 3 on `stream`, then their front with 4 on `other`, and joins the two.
    void fork_and_join() {
        ASSERT_OK(hipMemsetD32Async(words, 3, count, stream));
        ASSERT_OK(hipEventRecord(first, stream));
        ASSERT_OK(hipStreamWaitEvent(other, first));
        ASSERT_OK(hipMemsetD32Async(words, 4, 2, other));
        ASSERT_OK(hipEventRecord(second, other));
        ASSERT_OK(hipStreamWaitEvent(stream, second, 0));
    }

    static hipStreamCaptureStatus status_of(hipStream_t queried) {
        hipStreamCaptureStatus status{};
        EXPECT_OK(hipStreamIsCapturing(queried, &status));
        return status;
    }

    const Words joined{4, 4, 3, 3, 3, 3, 3, 3};
    hipStream_t other = nullptr;
    hipEvent_t first = nullptr, second = nullptr;
};

using Events = Streams;
using Capture = Streams;
using StreamRefusal = Streams;

TEST_F(Streams, KeepTheirFlags) {
    unsigned flags = 99;
    ASSERT_OK(hipStreamGetFlags(stream, &flags));
    EXPECT_EQ(flags, unsigned{hipStreamNonBlocking});
    ASSERT_OK(hipStreamGetFlags(other, &flags));
    EXPECT_EQ(flags, unsigned{hipStreamDefault});
}

TEST_F(Streams, HaveTheirPrioritiesClamped) {
    int least = 1, greatest = 1, priority = 1;
    hipStream_t urgent = nullptr;
    ASSERT_OK(hipDeviceGetStreamPriorityRange(&least, &greatest));
    EXPECT_LE(greatest, least);
    ASSERT_OK(hipStreamCreateWithPriority(&urgent, hipStreamDefault, greatest - 10));
    ASSERT_OK(hipStreamGetPriority(urgent, &priority));
    EXPECT_EQ(priority, greatest);
    EXPECT_OK(hipStreamDestroy(urgent));
}

TEST_F(Streams, TheImplicitOnesNeedNoCreating) {
    int value = 0;
    for (hipStream_t implicit : {hipStream_t{}, hipStreamPerThread}) {
        ASSERT_OK(hipMemsetD32Async(words, ++value, count, implicit));
        ASSERT_OK(hipStreamSynchronize(implicit));
        EXPECT_OK(hipStreamQuery(implicit));
        EXPECT_EQ(contents(), Words(count, value));
    }
}

TEST_F(Streams, CallTheHostInOrder) {
    Words calls;
    const auto function = [](void* data) { static_cast<Words*>(data)->push_back(1); };
    const auto callback = [](hipStream_t, hipError_t status, void* data) {
        static_cast<Words*>(data)->push_back(status == hipSuccess ? 2 : -1);
    };
    ASSERT_OK(hipLaunchHostFunc(stream, function, &calls));
    ASSERT_OK(hipStreamAddCallback(stream, callback, &calls, 0));
    ASSERT_OK(hipStreamSynchronize(stream));
    EXPECT_EQ(calls, (Words{1, 2}));
}

TEST_F(Events, OrderStreamsAndTimeThem) {
    fork_and_join();
    EXPECT_EQ(contents(), joined);
    ASSERT_OK(hipEventSynchronize(second));
    EXPECT_OK(hipEventQuery(first));
    float milliseconds = -1;
    ASSERT_OK(hipEventElapsedTime(&milliseconds, first, second));
    EXPECT_GE(milliseconds, 0);
}

TEST_F(Capture, DefersTheWorkOfForkedStreamsToo) {
    hipGraph_t graph = nullptr;
    hipGraphExec_t executable = nullptr;
    ASSERT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    fork_and_join();
    EXPECT_EQ(status_of(other), hipStreamCaptureStatusActive);
    ASSERT_OK(hipStreamEndCapture(stream, &graph));
    EXPECT_EQ(status_of(other), hipStreamCaptureStatusNone);
    ASSERT_OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    ASSERT_OK(hipGraphDestroy(graph));

    for (int launch = 0; launch < 2; ++launch) {
        EXPECT_EQ(contents(), Words(count, 0));
        ASSERT_OK(hipGraphLaunch(executable, stream));
        EXPECT_EQ(contents(), joined);
        ASSERT_OK(hipMemsetAsync(words, 0, bytes, stream));
    }
    EXPECT_OK(hipGraphExecDestroy(executable));
}

TEST_F(StreamRefusal, ToWaitDuringCaptureSpoilsIt) {
    hipGraph_t graph = nullptr;
    ASSERT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
    EXPECT_EQ(hipStreamSynchronize(stream), hipErrorStreamCaptureUnsupported);
    EXPECT_EQ(status_of(stream), hipStreamCaptureStatusInvalidated);
    EXPECT_EQ(hipMemsetAsync(words, 1, bytes, stream), hipErrorStreamCaptureInvalidated);
    EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
    EXPECT_EQ(graph, nullptr);
    EXPECT_EQ(contents(), Words(count, 0));
}

TEST_F(StreamRefusal, ToTimeAnEventWithoutATime) {
    float milliseconds = 0;
    hipEvent_t untimed = nullptr;
    ASSERT_OK(hipEventCreateWithFlags(&untimed, hipEventDisableTiming | hipEventReleaseToDevice));
    ASSERT_OK(hipEventRecord(first));
    ASSERT_OK(hipEventRecord(untimed));
    ASSERT_OK(hipDeviceSynchronize());
    EXPECT_EQ(hipEventElapsedTime(&milliseconds, first, untimed), hipErrorInvalidHandle);
    EXPECT_EQ(hipEventElapsedTime(&milliseconds, first, second), hipErrorInvalidHandle);
    EXPECT_OK(hipEventDestroy(untimed));
}

}  // namespace
