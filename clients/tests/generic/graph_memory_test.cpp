// The life of the memory that graphs own, counted by the host runtime.
#include <hip/target/faults.h>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::graph_memory_test {
namespace {

class GraphMemory : public DeviceTest {
protected:
    void SetUp() override {
        DeviceTest::SetUp();
        ASSERT_TRUE(runs(waveblas_release_workspace));
        ASSERT_TRUE(runs(waveblas_set_stream, stream));
        before_ = hipHostCountResources();
    }

    [[nodiscard]] std::size_t allocations() const { return hipHostCountResources() - before_; }

    [[nodiscard]] Graph capture_dots(int calls) {
        return {stream, [&] {
                    for (int call = 0; call < calls; ++call) {
                        EXPECT_TRUE(runs(waveblas_set_stream, stream));
                        EXPECT_TRUE(succeeds(dot.enqueue(handle())));
                    }
                }};
    }

    Stream stream;
    Case dot{"dot", {.n = 100'000, .result_kind = WAVEBLAS_RESULT_DEVICE}};

private:
    std::size_t before_ = 0;
};

TEST_F(GraphMemory, IsSharedByTheCallsOfACaptureButNotByCaptures) {
    const Graph single = capture_dots(1);
    const std::size_t for_one = allocations();
    EXPECT_GT(for_one, 0);
    const Graph many = capture_dots(20);
    EXPECT_EQ(allocations(), 2 * for_one);
}

TEST_F(GraphMemory, ServesLaterCapturesAndIsFreedWithTheWorkspace) {
    capture_dots(1).launch();
    const std::size_t for_one = allocations();
    for (int round = 0; round < 5; ++round) {
        dot.reset();
        capture_dots(1).launch();
        EXPECT_TRUE(is_right(dot));
    }
    EXPECT_EQ(allocations(), for_one);
    ASSERT_TRUE(runs(waveblas_release_workspace));
    EXPECT_EQ(allocations(), 0);
}

TEST_F(GraphMemory, KeepsAPlanThatIsDestroyed) {
    Case spmv("spmv", {.matrix = share(power_law_matrix(500, 700, 9000)), .beta = {0}});
    const std::size_t operands = allocations();
    {
        Arguments arguments = spmv.arguments();
        ASSERT_TRUE(
            runs(waveblas_create_spmv_plan, arguments.sparse("a"), &arguments.sparse("a").plan));
        const Graph graph(stream, [&] { EXPECT_TRUE(succeeds(arguments.call(handle()))); });
        const std::size_t with_plan = allocations();
        ASSERT_EQ(waveblas_destroy_plan(arguments.sparse("a").plan), WAVEBLAS_SUCCESS);
        EXPECT_EQ(allocations(), with_plan);
        graph.launch();
        EXPECT_TRUE(is_right(spmv));
    }
    ASSERT_TRUE(runs(waveblas_release_workspace));
    EXPECT_EQ(allocations(), operands);
}

TEST(GraphMemoryAfterAReset, IsNeitherUsedNorFreedAgain) {
    for (int life = 0; life < 2; ++life) {
        {
            const Stream stream;
            Case dot("dot", {.n = 100'000, .result_kind = WAVEBLAS_RESULT_DEVICE});
            std::optional<Handle> handle(std::in_place);
            ASSERT_EQ(waveblas_set_stream(*handle, stream), WAVEBLAS_SUCCESS);
            const Graph graph(stream, [&] { EXPECT_EQ(dot.enqueue(*handle), WAVEBLAS_SUCCESS); });
            handle.reset();
            graph.launch();
            EXPECT_TRUE(is_right(dot));
        }
        ASSERT_EQ(hipDeviceReset(), hipSuccess);
    }
    static_cast<void>(hipGetLastError());
    static_cast<void>(Handle());
    EXPECT_EQ(hipGetLastError(), hipSuccess);
}

}  // namespace
}  // namespace waveblas::clients::graph_memory_test
