#include "tests/support/fixture.hpp"

namespace waveblas::clients::scal_test {
namespace {

using Scal = RoutineTest<"scal">;
INSTANTIATE_FOR(Scal, float_types);

TEST_P(Scal, EveryShortLengthAtEveryAlignment) {
    for (int misalignment = 0; misalignment < 16 / format_of(type()).part_bytes; ++misalignment) {
        for (const int n : {0, 1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 33}) {
            EXPECT_TRUE(verifies({.n = n, .x = {.misalignment = misalignment}}));
        }
    }
}

TEST_P(Scal, LongVectors) {
    for (const auto& [n, misalignment] : combinations({1023, 8192, 100'001}, {0, 1, 2})) {
        EXPECT_TRUE(verifies({.n = n, .x = {.misalignment = misalignment}}));
    }
}

TEST_P(Scal, IncrementsLeaveGapsAlone) {
    for (const auto& [increment, n] : combinations({2, 3, 4, 8, 37}, {1, 5, 3001})) {
        EXPECT_TRUE(verifies({.n = n, .x = {.increment = increment, .misalignment = n % 3}}));
    }
}

TEST_P(Scal, EveryKindAndTypeOfAlpha) {
    for (const ScalarParameters& scalar : scalars_for(type(), {-1.3, 0.7})) {
        EXPECT_TRUE(verifies({.n = 301, .alpha = scalar}));
        EXPECT_TRUE(verifies({.n = 31, .alpha = scalar, .x = {.increment = 2}}));
    }
}

TEST_P(Scal, Batches) {
    for (const auto kind : batch_kinds) {
        for (const auto& [n, count] : {std::pair{5, 0},
                                       {0, 5},
                                       {1, 1},
                                       {1, 300},
                                       {32, 301},
                                       {33, 70},
                                       {1000, 9},
                                       {9001, 3}}) {
            // Adjacent; apart and aligned; each with another alignment; from high to low.
            for (const int stride : {n, n + 16 - n % 16, n + 1, -n - 3}) {
                EXPECT_TRUE(
                    verifies({.n = n, .x = {.batch = {kind, stride, 3}}, .batch_count = count}));
            }
            EXPECT_TRUE(verifies(
                {.n = n,
                 .x = {.increment = 3, .misalignment = 1, .batch = {.kind = kind, .offset = -2}},
                 .batch_count = count}));
        }
    }
}

TEST_P(Scal, MoreMembersThanAGridAxisHolds) {
    for (const auto kind : batch_kinds) {
        EXPECT_TRUE(verifies({.n = 3, .x = {.batch = {kind, 4}}, .batch_count = 70'000}));
    }
}

TEST_P(Scal, InterleavedMembers) {
    const Array x(type(), {1, 2, 3, 4, 5, 6, 7, 8});
    const auto first = x.part(0, 3, 3);
    ASSERT_TRUE(runs(waveblas_scal, two, waveblas_vector_batched(first, waveblas_strided(2, 1))));
    EXPECT_TRUE(x.holds({2, 4, 3, 8, 10, 6, 14, 16}));
}

TEST_P(Scal, ZeroAlphaMultiplies) {
    const Array device_zero(real_type(type()), {0});
    for (const auto alpha : {zero, device_zero.scalar()}) {
        const Array x(type(), {nan, inf, -1});
        EXPECT_TRUE(gives(waveblas_scal(handle(), alpha, x), x, {nan, nan, -0.0}));
    }
}

TEST_P(Scal, AlphaOfOneKeepsEveryBit) {
    const Format format = format_of(type());
    const std::vector<Element> bits{Random(1).poison(format, 0), format.encode({inf, -0.0})};
    const Array device_one(type(), {1});
    for (const auto alpha : {one, device_one.scalar()}) {
        const auto x = Array::from_bits(type(), bits);
        ASSERT_TRUE(runs(waveblas_scal, alpha, x));
        EXPECT_TRUE(x.bits() == bits);
    }
}

TEST_P(Scal, SubnormalsAreNotFlushed) {
    const auto x = Array::from_bits(type(), {{.real = 1}, {.real = 3}});
    ASSERT_TRUE(runs(waveblas_scal, two, x));
    EXPECT_TRUE(x.bits() == std::vector<Element>({{.real = 2}, {.real = 6}}));
}

TEST_P(Scal, EmptyVectorMayBeNull) {
    EXPECT_TRUE(runs(waveblas_scal, two, waveblas_dense_vector(type(), nullptr, 0, 1)));
}

}  // namespace
}  // namespace waveblas::clients::scal_test
