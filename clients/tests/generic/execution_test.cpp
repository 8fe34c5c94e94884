// What every routine promises about streams, graphs and scratch memory.
#include <chrono>
#include <memory>
#include <string_view>
#include <thread>

#include "tests/support/smoke_cases.hpp"

namespace waveblas::clients::execution_test {
namespace {

class Execution : public SmokeTest {
protected:
    Graph capture_on(Case& routine, const Stream& stream) const {
        return {stream, [&] {
                    EXPECT_TRUE(runs(waveblas_set_stream, stream));
                    EXPECT_TRUE(succeeds(routine.enqueue(handle())));
                }};
    }
};
INSTANTIATE_FOR(Execution, smoke_calls_that(/*wait=*/false));

TEST_P(Execution, CallsOfChangingSizeShareAHandle) {
    for (const int scale : {1, 3, 3, 2}) EXPECT_EQ(make(scale)->verify(handle()), std::nullopt);
}

/// Holds the streams back for a moment, so that work which is queued meanwhile starts together.
void start_together(const std::array<Stream, 2>& streams) {
    hipEvent_t start = nullptr;
    ASSERT_EQ(hipEventCreate(&start), hipSuccess);
    // Debian 12's AMD runtime declares this function, but lacks it.
    if constexpr (std::string_view(WAVEBLAS_TARGET) != "amd") {
        const auto pause = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(2)); };
        EXPECT_EQ(hipLaunchHostFunc(streams[0], pause, nullptr), hipSuccess);
    }
    EXPECT_EQ(hipEventRecord(start, streams[0]), hipSuccess);
    EXPECT_EQ(hipStreamWaitEvent(streams[1], start, 0), hipSuccess);
    EXPECT_EQ(hipEventDestroy(start), hipSuccess);
}

// The first change of stream is handled differently from later ones.
TEST_P(Execution, CallsOnDifferentStreamsDoNotDisturbEachOther) {
    const std::array routines{make(2), make(1), make(2), make(1)};
    const std::array<Stream, 2> streams;
    ASSERT_TRUE(runs(waveblas_set_stream, streams[0]));
    for (int call = 0; call < 2; ++call) ASSERT_TRUE(succeeds(routines[0]->enqueue(handle())));
    routines[0]->reset();
    start_together(streams);
    for (std::size_t i = 0; i < routines.size(); ++i) {
        ASSERT_TRUE(runs(waveblas_set_stream, streams[i % 2]));
        ASSERT_TRUE(succeeds(routines[i]->enqueue(handle())));
    }
    for (const auto& routine : routines) EXPECT_TRUE(is_right(*routine));
}

TEST_P(Execution, TheLastStreamMayHaveBeenDestroyed) {
    const auto routine = make();
    {
        const Stream stream;
        ASSERT_TRUE(runs(waveblas_set_stream, stream));
        EXPECT_EQ(routine->verify(handle()), std::nullopt);
    }
    ASSERT_TRUE(runs(waveblas_set_stream, nullptr));
    EXPECT_EQ(routine->verify(handle()), std::nullopt);
}

TEST_P(Execution, WorkOutlivesItsHandle) {
    const auto routine = make();
    const Stream stream;
    {
        const Handle brief;
        ASSERT_EQ(waveblas_set_stream(brief, stream), WAVEBLAS_SUCCESS);
        ASSERT_EQ(routine->enqueue(brief), WAVEBLAS_SUCCESS);
    }
    EXPECT_TRUE(is_right(*routine));
}

// Work that missed the stream would run during the capture, and be missing from the replay.
TEST_P(Execution, FirstCallOnAHandleCanBeCapturedAndReplayed) {
    EXPECT_TRUE(replays(*make()));
}

TEST_P(Execution, GraphOutlivesAWorkspaceThatGrowsOrIsReleased) {
    const auto routine = make();
    const Stream stream;
    for (int call = 0; call < 2; ++call) ASSERT_EQ(routine->verify(handle()), std::nullopt);
    const Graph graph = capture_on(*routine, stream);
    const auto larger = make(3);
    for (int call = 0; call < 2; ++call) ASSERT_EQ(larger->verify(handle()), std::nullopt);

    for (int replay = 0; replay < 2; ++replay) {
        routine->reset();
        graph.launch();
        EXPECT_TRUE(is_right(*routine));
        ASSERT_TRUE(runs(waveblas_release_workspace));
    }
}

TEST_P(Execution, GraphCanBeClonedAndInstantiatedTwiceAndOutlivesItsHandle) {
    const auto routine = make();
    const Stream stream;
    hipGraph_t graph = nullptr;
    {
        const Handle brief;
        ASSERT_EQ(waveblas_set_stream(brief, stream), WAVEBLAS_SUCCESS);
        graph = captured(stream, [&] { EXPECT_EQ(routine->enqueue(brief), WAVEBLAS_SUCCESS); });
    }
    hipGraph_t clone = nullptr;
    ASSERT_EQ(hipGraphClone(&clone, graph), hipSuccess);
    ASSERT_EQ(hipGraphDestroy(graph), hipSuccess);
    const std::array<Graph, 2> copies{Graph(clone, stream), Graph(clone, stream)};
    ASSERT_EQ(hipGraphDestroy(clone), hipSuccess);
    ASSERT_TRUE(runs(waveblas_release_workspace));
    for (const Graph& copy : copies) {
        routine->reset();
        copy.launch();
        EXPECT_TRUE(is_right(*routine));
    }
}

TEST_P(Execution, GraphsOfSeparateCapturesMayRunTogether) {
    const std::array routines{make(2), make(2)};
    const std::array<Stream, 2> streams;
    const std::array graphs{capture_on(*routines[0], streams[0]),
                            capture_on(*routines[1], streams[1])};
    start_together(streams);
    for (const Graph& graph : graphs) graph.launch();
    for (const auto& routine : routines) EXPECT_TRUE(is_right(*routine));
}

TEST_P(Execution, AHandleLivesAndDiesWhileAnotherThreadCaptures) {
    const auto routine = make();
    const std::array<Stream, 2> streams;
    const Array marker(WAVEBLAS_I32, {1});
    const Graph bystander(streams[0], [&] {
        std::jthread([&] {
            const Handle fresh;
            EXPECT_EQ(waveblas_set_stream(fresh, streams[1]), WAVEBLAS_SUCCESS);
            EXPECT_EQ(waveblas_set_checking(fresh, 1), WAVEBLAS_SUCCESS);  // It waits.
            EXPECT_EQ(routine->enqueue(fresh), WAVEBLAS_SUCCESS) << waveblas_last_error(fresh);
        }).join();
        EXPECT_EQ(hipMemsetAsync(const_cast<void*>(marker.data()), 0, 4, streams[0]), hipSuccess);
    });
    bystander.launch();
    EXPECT_TRUE(marker.holds({0}));
    EXPECT_TRUE(is_right(*routine));
}

TEST_P(Execution, CheckingModeStandsAsideDuringCapture) {
    ASSERT_TRUE(runs(waveblas_set_checking, 1));
    EXPECT_TRUE(replays(*make()));
}

TEST_P(Execution, LentWorkspaceOfAnySizeIsEnoughAndIsNotOverrun) {
    const auto routine = make();
    for (const std::int64_t bytes : {1, 4096, 100'000, 1 << 19}) {
        // Misaligned, dirty, and between guard zones.
        const DenseOperand workspace(WAVEBLAS_I8, {bytes, 1}, {.misalignment = 1}, Access::update,
                                     Random(1));
        ASSERT_TRUE(
            runs(waveblas_set_workspace, const_cast<void*>(workspace.vector().data), bytes));
        EXPECT_EQ(routine->verify(handle()), std::nullopt) << bytes << " bytes";
        EXPECT_EQ(Snapshot(workspace).changed_gap(), std::nullopt) << bytes << " bytes";
    }
    ASSERT_TRUE(runs(waveblas_set_workspace, nullptr, 0));
    EXPECT_EQ(routine->verify(handle()), std::nullopt);
}

using AnswerForTheHost = SmokeTest;
INSTANTIATE_FOR(AnswerForTheHost, smoke_calls_that(/*wait=*/true));

TEST_P(AnswerForTheHost, IsRefusedDuringCaptureAndSpoilsNothing) {
    const auto routine = make();
    const Snapshot before = routine->snapshot();
    Case next("dense_to_sparse", {.matrix = long_rows(1).matrix, .counts = Counts::counted_first});
    EXPECT_TRUE(replays(next, [&] {
        EXPECT_TRUE(refuses(routine->enqueue(handle()), WAVEBLAS_INVALID_VALUE, "captured"));
    }));
    EXPECT_TRUE(is_unchanged(*routine, before));
}

class Workspace : public DeviceTest {
protected:
    [[nodiscard]] size_t size() const {
        size_t bytes = 1;
        EXPECT_TRUE(runs(waveblas_get_workspace_size, &bytes));
        return bytes;
    }
};

std::unique_ptr<Case> regrouping_gemmi() {
    return std::make_unique<Case>("gemmi",
                                  Parameters{.matrix = share(uniform_matrix(100, 600, 2000)),
                                             .m = 40,
                                             .beta = {0},
                                             .sparse = {.format = WAVEBLAS_CSC}});
}

// A thread has a default stream of its own, though it may inherit the id of one that has ended.
TEST_F(Workspace, IsNotSharedByThreadsThatFollowEachOther) {
    const auto routine = regrouping_gemmi();
    ASSERT_TRUE(runs(waveblas_set_stream, hipStreamPerThread));
    const auto size_after_a_thread = [&] {
        std::jthread([&] {
            for (int call = 0; call < 2; ++call) EXPECT_EQ(routine->verify(handle()), std::nullopt);
        }).join();
        return size();
    };
    const size_t first = size_after_a_thread();
    EXPECT_GT(size_after_a_thread(), first);
}

TEST_F(Workspace, StaysWithinAFewTimesANeedThatCreepsUp) {
    constexpr std::int64_t most = 1 << 20;
    const Array memory(WAVEBLAS_I8, Values(most + 1));
    for (std::int64_t n = most / 16; n <= most; n += n / 7) {
        // A copy between overlapping vectors goes through scratch memory.
        ASSERT_TRUE(runs(waveblas_copy, memory.part(1, n), memory.part(0, n)));
        EXPECT_GE(size(), n);
        EXPECT_LE(size(), 4 * n);
    }
}

TEST_F(Workspace, IsUsedWhileLentAndNotAfter) {
    const auto routine = regrouping_gemmi();
    const std::vector<std::byte> blank(2 << 20);
    const DeviceBuffer workspace(blank);
    const auto call_writes_to_it = [&] {
        workspace.write(blank);
        EXPECT_EQ(routine->verify(handle()), std::nullopt);
        std::vector<std::byte> contents(blank.size());
        workspace.read(contents);
        return contents != blank;
    };
    ASSERT_TRUE(runs(waveblas_set_workspace, workspace.data(), blank.size()));
    EXPECT_TRUE(call_writes_to_it());
    ASSERT_TRUE(runs(waveblas_set_workspace, nullptr, 0));
    EXPECT_FALSE(call_writes_to_it());
}

TEST_F(Workspace, ReportsItsSizeAndGrowsAgainOnceReleased) {
    const auto routine = regrouping_gemmi();
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(size(), 0);
        for (int call = 0; call < 2; ++call) EXPECT_EQ(routine->verify(handle()), std::nullopt);
        EXPECT_GT(size(), 0);
        ASSERT_TRUE(runs(waveblas_release_workspace));
    }
    const DeviceBuffer lent(std::vector<std::byte>(1000));
    ASSERT_TRUE(runs(waveblas_set_workspace, lent.data(), 1000));
    EXPECT_EQ(size(), 1000);
    EXPECT_EQ(waveblas_get_workspace_size(handle(), nullptr), WAVEBLAS_INVALID_POINTER);
}

using Graphs = DeviceTest;

TEST_F(Graphs, ReadDeviceScalarsAtReplayAndHostScalarsAtCapture) {
    const Array device(WAVEBLAS_F32, {2});
    float host = 5;
    const SparseArrays b(WAVEBLAS_CSC, WAVEBLAS_F32, 1, 1, {0, 1}, {0}, {1});
    const Array results(WAVEBLAS_F32, {1, 1, 1});
    const auto a = b.values.matrix(1, 1);
    const auto c = [&](int index) { return results.block(index, 1, 1, 1); };
    const auto alpha = device.scalar();
    const auto beta = waveblas_host_scalar(WAVEBLAS_F32, &host);

    const Graph graph = capture([&] {
        EXPECT_TRUE(runs(waveblas_scal, alpha, results.part(0, 1)));
        EXPECT_TRUE(runs(waveblas_geam, alpha, a, beta, a, c(1)));
        EXPECT_TRUE(runs(waveblas_gemmi, alpha, a, b, beta, c(2)));
    });
    device.assign({3});
    host = 100;
    graph.launch();
    EXPECT_TRUE(results.holds({3, 8, 8}));
}

}  // namespace
}  // namespace waveblas::clients::execution_test
