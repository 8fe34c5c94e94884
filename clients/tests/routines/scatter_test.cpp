#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"

namespace waveblas::clients::scatter_test {
namespace {

constexpr std::array patterns{IndexPattern::consecutive, IndexPattern::sorted,
                              IndexPattern::shuffled, IndexPattern::repeating};

using Scatter = RoutineTest<"scatter">;
INSTANTIATE_FOR(Scatter, movable_types);

TEST_P(Scatter, EveryPatternIndexTypeAndBase) {
    for (const IndexPattern pattern : patterns) {
        for (const auto index_type : {WAVEBLAS_I32, WAVEBLAS_I64}) {
            for (const int base : {0, 1}) {
                EXPECT_TRUE(verifies({.m = 5000,
                                      .entries = 2501,
                                      .pattern = pattern,
                                      .sparse = {.index_type = index_type, .base = base}}));
            }
        }
    }
}

TEST_P(Scatter, CountsAroundABlock) {
    for (const int entries : {0, 1, 2, 3, 4, 5, 17, 255, 256, 257, 1023, 1024, 1025, 4097}) {
        EXPECT_TRUE(
            verifies({.m = entries, .entries = entries, .pattern = IndexPattern::shuffled}));
    }
}

TEST_P(Scatter, OutputLargerThanTheCache) {
    const std::int64_t size = 2 * cache_bytes() / format_of(type()).bytes();
    for (const IndexPattern pattern : patterns) {
        EXPECT_TRUE(verifies({.m = size, .entries = size / 4 + 1, .pattern = pattern}));
    }
}

// Entries that seldom share a sector of y go one to a thread.
TEST_P(Scatter, EntriesFarApart) {
    for (const int entries : {1, 255, 256, 257, 700}) {
        for (const int misalignment : {0, 1}) {
            EXPECT_TRUE(verifies({.m = 20'000,
                                  .entries = entries,
                                  .pattern = IndexPattern::shuffled,
                                  .sparse = {.base = 1},
                                  .y = {.increment = 2, .misalignment = misalignment}}));
        }
    }
}

TEST_P(Scatter, MisalignedArrays) {
    for (const auto& [values, indices, y] :
         {std::array{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {3, 2, 1}}) {
        for (const IndexPattern pattern : {IndexPattern::consecutive, IndexPattern::shuffled}) {
            EXPECT_TRUE(
                verifies({.m = 1500,
                          .entries = 1203,
                          .pattern = pattern,
                          .sparse = {.value_misalignment = values, .index_misalignment = indices},
                          .y = {.misalignment = y}}));
        }
    }
}

TEST_P(Scatter, IncrementsLeaveGapsAlone) {
    for (const IndexPattern pattern : patterns) {
        EXPECT_TRUE(verifies({.m = 700,
                              .entries = 699,
                              .pattern = pattern,
                              .sparse = {.base = 1},
                              .y = {.increment = 3}}));
    }
}

// An element that is moved in two halves could be put together from two entries.
TEST_P(Scatter, OneWholeEntryLandsOnARepeatedIndex) {
    for (const int misalignment : {0, 1}) {
        EXPECT_TRUE(verifies({.m = 50,
                              .entries = 20'000,
                              .pattern = IndexPattern::repeating,
                              .y = {.misalignment = misalignment}}));
    }
}

TEST_P(Scatter, KeepsTheBitsOfNaNNegativeZeroAndSubnormals) {
    const Format format = format_of(type());
    const Element signalling = Random(1).poison(format, 0);
    const Element negative_zero{.real = format.sign_mask()};
    const Element subnormal{.real = 1};
    const auto values = Array::from_bits(type(), {signalling, negative_zero, subnormal});
    const Array indices(WAVEBLAS_I32, {2, 0, 1});
    const Array y(type(), {7, 7, 7});
    const auto x = waveblas_indexed_vector(type(), 3, 3, indices.data(), values.data(),
                                           waveblas_indexing32(0));
    ASSERT_TRUE(succeeds(waveblas_scatter(handle(), x, y.vector())));
    EXPECT_TRUE(y.bits() == std::vector({negative_zero, subnormal, signalling}));
}

}  // namespace
}  // namespace waveblas::clients::scatter_test
