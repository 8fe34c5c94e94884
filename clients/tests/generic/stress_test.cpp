// Many threads, calls and handles.
#include <algorithm>
#include <map>
#include <sstream>
#include <thread>

#include "harness/temporary_folder.hpp"
#include "tests/support/resources.hpp"
#include "tests/support/smoke_cases.hpp"

namespace waveblas::clients::stress_test {
namespace {

constexpr int threads = 8;
constexpr int rounds = 125;
constexpr int calls_per_round = 100;

/// A round adds to a vector many times, whose length is the thread's own, and then sums it. Between
/// rounds the threads divide the smoke cases among them.
void make_calls(int thread) {
    const Handle own;
    const Stream stream;
    ASSERT_EQ(waveblas_set_stream(own, stream), WAVEBLAS_SUCCESS);
    const int n = thread + 1;
    const Array x(WAVEBLAS_F64, Values(n, 1));
    const Array y(WAVEBLAS_F64, Values(n, 0));
    const std::vector<SmokeCall> calls = smoke_calls();
    for (int round = 0; round < rounds; ++round) {
        for (int call = 1; call < calls_per_round; ++call) {
            ASSERT_EQ(waveblas_axpy(own, waveblas_real(1), x, y), WAVEBLAS_SUCCESS);
        }
        double sum = 0;
        ASSERT_EQ(waveblas_asum(own, y, waveblas_host_result(WAVEBLAS_F64, &sum)),
                  WAVEBLAS_SUCCESS);
        ASSERT_EQ(sum, n * (round + 1) * (calls_per_round - 1));
        if (const int next = round * threads + thread; next < std::ssize(calls)) {
            EXPECT_EQ(calls[next].make(1)->verify(own), std::nullopt) << calls[next].smoke.name;
        }
    }
}

using Stress = DeviceTest;

TEST_F(Stress, EightThreadsMake100000LoggedCalls) {
    const TemporaryFolder folder;
    {
        const ScopedLog log("bench", folder.path() / "log");
        std::vector<std::jthread> team;
        team.reserve(threads);
        for (int thread = 0; thread < threads; ++thread) team.emplace_back(make_calls, thread);
    }
    std::map<std::string, int> counts;
    std::istringstream lines(folder.read("log"));
    for (std::string line; std::getline(lines, line);) {
        ASSERT_EQ(line.rfind("waveblas-bench -f "), 0) << line;
        ++counts[line];
    }
    const auto lines_seen = [&](int times) {
        return std::ranges::count(counts, times, [](const auto& line) { return line.second; });
    };
    EXPECT_EQ(lines_seen(rounds * (calls_per_round - 1)), threads);
    EXPECT_EQ(lines_seen(rounds), threads);
}

TEST_F(Stress, TenThousandHandlesAndPlansLeakNothing) {
    Case small("dot", {.n = 9, .result_kind = WAVEBLAS_RESULT_HOST});
    Case with_counters("dot", {.n = 20'000});
    Case product("spmv", {.matrix = share(uniform_matrix(2, 2, 3)), .beta = {0}});
    const Stream stream;
    // Only some handles use scratch memory, which is slow. The host notices a single leak.
    const int period = std::string_view(WAVEBLAS_TARGET) == "host" ? 100 : 10;
    int made = 0;
    EXPECT_TRUE(leaks_nothing(10'000, [&] {
        const Handle brief;
        waveblas_plan plan = nullptr;
        ASSERT_EQ(waveblas_create_spmv_plan(brief, product.arguments().sparse("a"), &plan),
                  WAVEBLAS_SUCCESS);
        ASSERT_EQ(waveblas_destroy_plan(plan), WAVEBLAS_SUCCESS);
        if (made++ % period != 0) return;
        // The handle gets a workspace and counters on each stream, and an event between them.
        for (hipStream_t next : {hipStream_t{}, hipStream_t{stream}}) {
            ASSERT_EQ(waveblas_set_stream(brief, next), WAVEBLAS_SUCCESS);
            ASSERT_EQ(with_counters.enqueue(brief), WAVEBLAS_SUCCESS);
            ASSERT_EQ(small.enqueue(brief), WAVEBLAS_SUCCESS);
        }
    }));
}

}  // namespace
}  // namespace waveblas::clients::stress_test
