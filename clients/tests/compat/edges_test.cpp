// One call of each family of both libraries, through graphs, checking mode, threads and faults.
// Other tests show what a call computes. Here it must do the same as it does undisturbed.
#include <algorithm>
#include <latch>
#include <map>
#include <sstream>
#include <thread>

#include "tests/compat/families.hpp"
#include "tests/support/resources.hpp"

#ifdef WAVEBLAS_HIP_HOST
#include "tests/support/faults.hpp"
#endif

namespace waveblas::clients {
namespace {

Contents undisturbed_result(const Family& family, bool device_scalars = false) {
    Program program(device_scalars);
    EXPECT_EQ(family.call(program), "success");
    return program.contents();
}

class DropInEdges : public NeedsDevice, public testing::WithParamInterface<Family> {
protected:
    static std::string call(Program& program) { return GetParam().call(program); }
};
INSTANTIATE_TEST_SUITE_P(, DropInEdges, testing::ValuesIn(all_families()),
                         testing::PrintToStringParamName());

using DropInGraphs = DropInEdges;
INSTANTIATE_TEST_SUITE_P(, DropInGraphs, testing::ValuesIn(families_where([](const Family& family) {
                             return !family.has(Family::waits);
                         })),
                         testing::PrintToStringParamName());

/// rocSPARSE's can only be made to grow, by a call that needs more.
void replace_scratch_memory(const Program& p) {
    constexpr int n = 2048;
    const Buffer rows(WAVEBLAS_I32, Values(n)), cols(WAVEBLAS_I32, Values(n));
    EXPECT_EQ(rocsparse_coosort_by_row(p.sparse, n, n, n, rows, cols, nullptr, p.buffer),
              sparse::success);
    check_hip(hipDeviceSynchronize(), "waiting for the sort");
    EXPECT_EQ(rocblas_set_device_memory_size(p.blas, 1 << 20), blas::success);
}

TEST_P(DropInGraphs, AFirstCallIsCapturedAndOutlivesTheWorkspace) {
    const Contents expected = undisturbed_result(GetParam(), true);
    const Stream stream;
    Program program(true);
    const Contents before = program.contents();
    program.set_stream(stream);
    const Graph graph(stream, [&] { EXPECT_EQ(call(program), "success"); });
    EXPECT_EQ(program.contents(), before);
    for (int replay = 0; replay < 2; ++replay) {
        program.reset();
        graph.launch();
        EXPECT_EQ(program.contents(), expected);
        program.reset();
        EXPECT_EQ(call(program), "success");
        EXPECT_EQ(program.contents(), expected);
        replace_scratch_memory(program);
    }
}

using DropInChecking = DropInEdges;
INSTANTIATE_TEST_SUITE_P(, DropInChecking,
                         testing::ValuesIn(families_where([](const Family& family) {
                             return family.has(Family::indices) || family.has(Family::offsets) ||
                                    family.has(Family::rows);
                         })),
                         testing::PrintToStringParamName());

TEST_P(DropInChecking, NamesTheArrayAndPositionAndWritesNothing) {
    const Contents expected = undisturbed_result(GetParam());
    const ScopedVariable checking("WAVEBLAS_CHECK", "1");
    EXPECT_EQ(undisturbed_result(GetParam()), expected);
    const auto expect_caught = [](Buffer Program::* array, const Values& bad,
                                  const std::string& cause) {
        Program program;
        (program.*array).assign(bad);
        const Contents before = program.contents();
        const auto refused = [&] { EXPECT_EQ(call(program), "invalid_value"); };
        EXPECT_TRUE(contains(stderr_of(refused), cause));
        EXPECT_EQ(program.contents(), before);
    };
    if (GetParam().has(Family::indices)) {
        expect_caught(&Program::indices, {2, -1, 1, 0, 2}, "indices[1] is -1");
    }
    if (GetParam().has(Family::extent)) {
        expect_caught(&Program::indices, {2, 0, 4, 0, 2}, "indices[2] is 4");
    }
    if (GetParam().has(Family::rows)) {
        expect_caught(&Program::rows, {0, 0, 1, 2, 4}, "indices[4] is 4");
    }
    if (GetParam().has(Family::offsets)) {
        expect_caught(&Program::offsets, {0, 4, 3, 5}, "offsets[2] is 3");
        expect_caught(&Program::offsets, {1, 3, 4, 6}, "offsets[0] is 1, expected the base, 0");
    }
}

#ifdef WAVEBLAS_HIP_HOST
TEST_P(DropInEdges, MemoryRunsOut) {
    const Contents expected = undisturbed_result(GetParam());
    static_cast<void>(hipGetLastError());
    bool refused = true;
    for (int granted = 0; refused; ++granted) {
        Program program;
        const Contents before = program.contents();
        const Shortage shortage(granted, /*lasting=*/true);
        const std::string status = call(program);
        refused = shortage.end();
        EXPECT_EQ(hipGetLastError(), hipSuccess);
        if (status != "success") {
            EXPECT_EQ(status, "memory_error");
            EXPECT_EQ(program.contents(), before);
            EXPECT_EQ(call(program), "success");
        }
        EXPECT_EQ(program.contents(), expected) << granted << " allocations granted";
    }
}

TEST_P(DropInEdges, NoCodeForTheDevice) {
    Program program;
    const FailingLaunches launches(hipErrorNoBinaryForGpu);
    EXPECT_EQ(call(program), "arch_mismatch");
}

TEST_P(DropInEdges, AnotherDeviceIsCurrent) {
    Program program;
    const Contents before = program.contents();
    const SecondDevice second;
    EXPECT_EQ(call(program), "invalid_handle");
    EXPECT_EQ(program.contents(), before);
}
#endif

TEST_P(DropInEdges, EachCallMayHaveANewStream) {
    const Contents expected = undisturbed_result(GetParam());
    Program program;
    for (int turn = 0; turn < 3; ++turn) {
        program.reset();
        {
            const Stream stream;
            program.set_stream(stream);
            EXPECT_EQ(call(program), "success");
        }
        EXPECT_EQ(program.contents(), expected);
    }
}

using DropInStreams = NeedsDevice;

// A new stream may have the address of a destroyed one, whose work may still be running.
TEST_F(DropInStreams, AStreamAtTheSameAddressGetsOtherScratchMemory) {
    const Stream stream;
    Program program;
    const auto size_after_setting_it = [&] {
        program.set_stream(stream);
        for (int call = 0; call < 2; ++call) {
            EXPECT_EQ(rocblas_sasum(program.blas, 3, program.values, 1, program.result()),
                      blas::success);
        }
        std::size_t bytes = 0;
        EXPECT_EQ(rocblas_get_device_memory_size(program.blas, &bytes), blas::success);
        return bytes;
    };
    const std::size_t first = size_after_setting_it();
    EXPECT_GT(size_after_setting_it(), first);
}

using DropInStress = NeedsDevice;

TEST_F(DropInStress, EightThreadsMake100000LoggedCalls) {
    constexpr int threads = 8;
    constexpr int calls = 6250;  // By each thread, of each library.
    const std::vector<Family> families = all_families();
    std::vector<Contents> expected;
    expected.reserve(families.size());
    for (const Family& family : families) expected.push_back(undisturbed_result(family));

    // Addresses tell the threads' records apart, so none may be freed and used again.
    std::latch allocated(threads);
    const auto work = [&] {
        const Stream stream;
        Program program;
        program.set_stream(stream);
        for (std::size_t i = 0; i < families.size(); ++i) {
            EXPECT_EQ(families[i].call(program), "success");
            EXPECT_EQ(program.contents(), expected[i]) << families[i].name;
            program.reset();
        }
        const float one = 1;
        const Buffer ones(WAVEBLAS_F32, {1});
        const Buffer index(WAVEBLAS_I32, {0});
        const Buffer sum(WAVEBLAS_F32, {0});
        allocated.arrive_and_wait();
        for (int call = 0; call < calls; ++call) {
            ASSERT_EQ(rocblas_saxpy(program.blas, 1, &one, ones, 1, sum, 1), blas::success);
            ASSERT_EQ(rocsparse_saxpyi(program.sparse, 1, &one, ones, index, sum, sparse::zero),
                      sparse::success);
        }
        EXPECT_TRUE(sum.holds({2 * calls}));
    };
    const ScopedVariable blas_layer("ROCBLAS_LAYER", "1");
    const ScopedVariable sparse_layer("ROCSPARSE_LAYER", "1");
    const std::string log = stderr_of([&] {
        std::vector<std::jthread> team(threads);
        for (std::jthread& thread : team) thread = std::jthread(work);
    });

    // rocBLAS ends a record with a newline and rocSPARSE starts with one, so they may share a line.
    std::map<std::string, int> records;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t seam = std::min(line.find("rocblas_"), line.size());
        ++records[line.substr(0, seam)];
        ++records[line.substr(seam)];
    }
    EXPECT_EQ(std::ranges::count(records, calls, [](const auto& record) { return record.second; }),
              2 * threads);
}

TEST_F(DropInStress, TenThousandHandlesAndAnalysesLeakNothing) {
    const Program p;
    EXPECT_TRUE(leaks_nothing(10'000, [&] {
        const blas::BlasHandle dense;
        ASSERT_EQ(rocblas_set_device_memory_size(dense, 1 << 16), blas::success);
        const sparse::SparseHandle h;
        const sparse::Info info;
        ASSERT_EQ(rocsparse_scsrmv_analysis(h, sparse::N, 3, 3, 5, p.descr, p.values, p.offsets,
                                            p.indices, info),
                  sparse::success);
    }));
}

}  // namespace
}  // namespace waveblas::clients
