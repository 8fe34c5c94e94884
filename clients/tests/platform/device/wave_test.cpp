// Operations across a wavefront, against plain loops and against their portable forms.
#include <array>
#include <cmath>
#include <random>

#include "fixture.hpp"

namespace waveblas::device_tests {
namespace {

using Wave = KernelTest;

constexpr int wave_blocks = 4;

/// Flags range from none in a wavefront to all. `exact` values add up without rounding.
std::vector<Operands> random_operands(bool exact) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): tests must repeat.
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    const auto number = [&] {
        return exact ? below(1000) - 500 : std::ldexp(below(1 << 30) / 7.0 - 7e7, below(40));
    };
    std::vector<Operands> operands(wave_blocks * block_threads);
    for (int i = 0; i < std::ssize(operands); ++i) {
        const int flag = below(64) < i / 64 * (i / 64) / 3 ? 1 : 0;
        operands[i] = {{number(), number()},
                       int64_t{below(1000)} << 30,
                       below(200) - 100,
                       below(key_limit),
                       flag};
    }
    return operands;
}

std::vector<Results> results_of(const std::vector<Operands>& operands, int lanes,
                                bool portable_forms) {
    const DeviceArray<Operands> in(operands);
    const DeviceArray<Results> out(operands.size());
    EXPECT_EQ(apply_wave_operations(lanes, portable_forms, wave_blocks, in.data(), out.data()), "");
    return out.values();
}

Results by_plain_loops(const Operands* wave, int lanes, int lane) {
    Results results{};
    results.shuffled = wave[(wave[lane].from % lanes + lanes) % lanes].value;
    for (int other = 0; other < lanes; ++other) {
        results.sum = results.sum + wave[other].value;
        results.ballot |= static_cast<uint64_t>(wave[other].flag) << other;
        results.peers |= static_cast<uint64_t>(wave[other].key == wave[lane].key) << other;
        results.any |= wave[other].flag;
        results.count += wave[other].flag;
        if (other > lane) continue;
        if (wave[other].flag != 0) results.segmented_sum = {};
        results.segmented_sum = results.segmented_sum + wave[other].value;
        results.inclusive_sum += wave[other].integer;
    }
    return results;
}

auto bits_of(const Results& results) {
    return __builtin_bit_cast(std::array<uint64_t, sizeof results / 8>, results);
}

TEST_F(Wave, OperationsAgreeWithPlainLoops) {
    const auto operands = random_operands(/*exact=*/true);
    const auto results = results_of(operands, device.warpSize, /*portable_forms=*/false);
    for (int i = 0; i < std::ssize(operands); ++i) {
        const int lane = i % device.warpSize;
        const Results expected = by_plain_loops(&operands[i - lane], device.warpSize, lane);
        ASSERT_EQ(bits_of(results[i]), bits_of(expected)) << "thread " << i;
    }
}

TEST_F(Wave, CollectivesRoundAsThePortableFormsDo) {
    const auto operands = random_operands(/*exact=*/false);
    const auto results = results_of(operands, device.warpSize, /*portable_forms=*/false);
    const auto expected = results_of(operands, device.warpSize, /*portable_forms=*/true);
    for (size_t i = 0; i < operands.size(); ++i)
        ASSERT_EQ(bits_of(results[i]), bits_of(expected[i])) << "thread " << i;
}

}  // namespace
}  // namespace waveblas::device_tests
