#include "tests/support/fixture.hpp"

namespace waveblas::clients::sddmm_test {
namespace {

using Sddmm = RoutineTest<"sddmm">;
INSTANTIATE_FOR(Sddmm, full_precision_types);

TEST_P(Sddmm, ShortAndLongSumsInEachLayout) {
    for (const auto& [k, op] : combinations({0, 1, 5, 70}, ops)) {
        EXPECT_TRUE(verifies({.matrix = share(power_law_matrix(30, 40, 300)), .k = k, .op_a = op}));
    }
}

TEST_P(Sddmm, TheOffsetsDecideTheEntries) {
    for (const std::int64_t stale : {0, 1}) {
        Case call("sddmm", typed({.matrix = share(uniform_matrix(30, 40, 600)), .k = 3}));
        call.arguments().sparse("c").entries = stale;
        EXPECT_EQ(call.verify(handle()), std::nullopt) << stale;
    }
}

TEST_P(Sddmm, AZeroScalarHidesTheNaNOfItsTerm) {
    for (const auto& [alpha, beta] : scalar_pairs({{0, 2}, {2, 0}, {0, 0}})) {
        EXPECT_TRUE(verifies(
            {.matrix = share(uniform_matrix(5, 6, 9)), .k = 3, .alpha = alpha, .beta = beta}));
    }
}

}  // namespace
}  // namespace waveblas::clients::sddmm_test
