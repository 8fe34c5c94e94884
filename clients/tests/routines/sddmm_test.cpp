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

// Rows of 0 to 2 entries are more than a wavefront looks up at once. Lanes share the terms
// otherwise if those are few, or the entries are; and in pairs if their count is even.
TEST_P(Sddmm, TermsThatAreNeighboursInBothFactors) {
    for (const auto& [k, entries] : {std::pair{3, 900},
                                     {8, 150},
                                     {15, 900},
                                     {16, 900},
                                     {19, 900},
                                     {30, 900},
                                     {37, 900},
                                     {48, 900},
                                     {65, 900},
                                     {72, 900},
                                     {71, 60}}) {
        for (const waveblas_format format : {WAVEBLAS_CSR, WAVEBLAS_COO}) {
            EXPECT_TRUE(verifies({.matrix = share(uniform_matrix(for_this_device(200), 40,
                                                                 for_this_device(entries))),
                                  .k = k,
                                  .op_a = Op::conjugate_transpose,
                                  .sparse = {.format = format}}));
        }
    }
}

TEST_P(Sddmm, LongSumsOfFewEntries) {
    for (const auto& [k, op] :
         combinations({1023, 1024, 1025}, std::array{Op::none, Op::transpose}))
        EXPECT_TRUE(verifies({.matrix = share(uniform_matrix(3, 4, 7)), .k = k, .op_a = op}));
}

TEST_P(Sddmm, AnEvenCountOfTermsThatDoNotLieInAlignedPairs) {
    const auto matrix = share(uniform_matrix(for_this_device(20), 40, for_this_device(400)));
    for (const MatrixStorage& odd : {MatrixStorage{.padding = 1}, {.misalignment = 1}}) {
        EXPECT_TRUE(verifies({.matrix = matrix, .k = 18, .op_a = Op::transpose, .a = odd}));
        EXPECT_TRUE(verifies({.matrix = matrix, .k = 18, .op_a = Op::transpose, .b = odd}));
    }
}

TEST_P(Sddmm, TheOffsetsDecideTheEntries) {
    for (const auto& [stale, op, k] :
         combinations({0, 1}, std::array{Op::none, Op::transpose}, {4, 70})) {
        Case call("sddmm",
                  typed({.matrix = share(uniform_matrix(30, 40, 600)), .k = k, .op_a = op}));
        call.arguments().sparse("c").entries = stale;
        EXPECT_EQ(call.verify(handle()), std::nullopt) << stale;
    }
}

TEST_P(Sddmm, AZeroScalarHidesTheNaNOfItsTerm) {
    for (const auto& [alpha, beta] : scalar_pairs({{0, 2}, {2, 0}, {0, 0}})) {
        for (const Op op : {Op::none, Op::transpose}) {
            EXPECT_TRUE(verifies({.matrix = share(uniform_matrix(5, 6, 9)),
                                  .k = 4,
                                  .op_a = op,
                                  .alpha = alpha,
                                  .beta = beta}));
        }
    }
}

}  // namespace
}  // namespace waveblas::clients::sddmm_test
