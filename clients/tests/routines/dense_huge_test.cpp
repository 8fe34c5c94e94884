// Dense routines whose counts or offsets do not fit in 32 bits.
#include "tests/support/huge.hpp"

#include "tests/support/fixture.hpp"

namespace waveblas::clients::dense_huge_test {
namespace {

constexpr waveblas_type f16 = WAVEBLAS_F16;

using HugeScal = DeviceTest;

TEST_F(HugeScal, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t n = two_to_32 + 14;
    const HugeArray x(f16, n + 1, {1, 2, 3});
    ASSERT_TRUE(runs(waveblas_scal, two, x.part(0, n)));
    EXPECT_TRUE(x.repeats({2, 4, 6}, {{n, 1}}));
}

TEST_F(HugeScal, BatchOfMoreElementsThan32BitsCount) {
    SKIP_WITHOUT_GIBIBYTES(11);
    constexpr std::int64_t members = two_to_30 + 1;
    const HugeArray x(f16, 5 * members, {1, 2, 3, 4, 5});
    const auto batch = waveblas_vector_batched(x.part(0, 4), waveblas_strided(members, 5));
    ASSERT_TRUE(runs(waveblas_scal, two, batch));
    EXPECT_TRUE(x.repeats({2, 4, 6, 8, 5}));
}

TEST_F(HugeScal, IncrementAndBatchStrideOf2To31) {
    SKIP_WITHOUT_GIBIBYTES(9);
    const HugeArray x(f16, two_to_32 + 1);
    x.set({{0, 1}, {two_to_31, 2}, {two_to_32, 3}});
    const auto batch = waveblas_vector_batched(x.part(0, 1), waveblas_strided(3, two_to_31));
    ASSERT_TRUE(runs(waveblas_scal, two, x.part(0, 3, two_to_31)));
    ASSERT_TRUE(runs(waveblas_scal, two, batch));
    EXPECT_TRUE(x.has({{0, 4}, {two_to_31, 8}, {two_to_32, 12}}));
}

using HugeLevel1 = DeviceTest;

TEST_F(HugeLevel1, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(17);
    constexpr std::int64_t n = two_to_32 + 14;
    const HugeArray x(f16, n + 1, {1, 2, 3});
    const HugeArray y(f16, n + 1, {10});
    ASSERT_TRUE(runs(waveblas_axpy, two, x.part(0, n), y.part(0, n)));
    ASSERT_TRUE(runs(waveblas_swap, x.part(0, n), y.part(0, n)));
    EXPECT_TRUE(x.repeats({12, 14, 16}, {{n, 1}}));
    ASSERT_TRUE(runs(waveblas_copy, x.part(n - 1, n, -1), y.part(0, n)));
    EXPECT_TRUE(y.repeats({16, 14, 12}, {{n, 10}}));
}

TEST_F(HugeLevel1, ReductionsPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t n = two_to_32 + 14;
    const HugeArray x(f16, n, {0});
    x.set({{0, 3}, {two_to_31 + 1, -4}, {n - 1, 12}});
    const Array sum(WAVEBLAS_F32, {nan});
    EXPECT_TRUE(gives(waveblas_dot(handle(), x, x, sum.result()), sum, {169}));
    EXPECT_TRUE(gives(waveblas_nrm2(handle(), x, sum.result()), sum, {13}));
    EXPECT_TRUE(gives(waveblas_asum(handle(), x, sum.result()), sum, {19}));

    x.fill({2, -3});
    x.set({{two_to_32 + 3, 1}, {two_to_32 + 5, 4}, {n - 1, 4}});
    const Array position(WAVEBLAS_I64, {0});
    ASSERT_TRUE(runs(waveblas_iamax, x, 0, position.result()));
    EXPECT_TRUE(position.holds({two_to_32 + 5}));
    ASSERT_TRUE(runs(waveblas_iamin, x, 1, position.result()));
    EXPECT_TRUE(position.holds({two_to_32 + 4}));
}

using HugeLevel2 = DeviceTest;

TEST_F(HugeLevel2, MatrixPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t side = 65538;  // A multiple of the period.
    const HugeArray data(f16, side * side, {1});
    const HugeArray x(f16, side, {1, 2, 3});
    const HugeArray ones(f16, side, {1});
    const HugeArray sums(WAVEBLAS_F32, side);
    const auto a = data.matrix(side, side);

    ASSERT_TRUE(runs(waveblas_ger, one, x, ones, a));
    ASSERT_TRUE(runs(waveblas_dgmm, x, a, a));
    EXPECT_TRUE(data.repeats({2, 6, 12}));
    data.set({{side * side - 1, 13}});
    ASSERT_TRUE(runs(waveblas_gemv, one, a, ones, zero, sums));
    EXPECT_TRUE(sums.repeats({2 * side, 6 * side, 12 * side}, {{side - 1, 12 * side + 1}}));
    ASSERT_TRUE(runs(waveblas_gemv, one, waveblas_transposed(a), ones, zero, sums));
    constexpr double column_sum = (2 + 6 + 12) * side / 3.0;
    EXPECT_TRUE(sums.repeats({column_sum}, {{side - 1, column_sum + 1}}));
}

TEST_F(HugeLevel2, GemvWithRowsPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(17);
    constexpr std::int64_t m = two_to_32 + 14;
    const HugeArray column(f16, m, {1, 2, 3});
    const HugeArray y(f16, m, {nan});
    const Array x(f16, {2});
    ASSERT_TRUE(runs(waveblas_gemv, one, column.matrix(m, 1), x, zero, y));
    EXPECT_TRUE(y.repeats({2, 4, 6}));
}

using HugeClassify = DeviceTest;

TEST_F(HugeClassify, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t n = two_to_32 + 3;
    const HugeArray x(f16, n, {1});
    x.set({{two_to_31, inf}, {n - 1, nan}});
    std::uint32_t found = 0;
    ASSERT_TRUE(runs(waveblas_classify, x.matrix(n, 1), &found));
    EXPECT_EQ(found, WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN);
}

using HugeGeam = DeviceTest;

TEST_F(HugeGeam, LeadingDimensionOf2To30) {
    SKIP_WITHOUT_GIBIBYTES(9);
    const HugeArray wide(f16, 4 * two_to_30 + 2);
    const auto far = wide.block(0, 2, 5, two_to_30);
    const Array near(f16, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
    const auto along = near.matrix(2, 5);
    const auto across = waveblas_transposed(near.matrix(5, 2));

    ASSERT_TRUE(runs(waveblas_geam, one, along, zero, along, far));
    EXPECT_TRUE(
        wide.has({{1, 2}, {2 * two_to_30, 5}, {4 * two_to_30, 9}, {4 * two_to_30 + 1, 10}}));
    ASSERT_TRUE(runs(waveblas_geam, one, across, one, far, far));
    EXPECT_TRUE(
        wide.has({{1, 8}, {2 * two_to_30, 8}, {4 * two_to_30, 14}, {4 * two_to_30 + 1, 20}}));
    ASSERT_TRUE(runs(waveblas_geam, one, far, zero, far, across));
    EXPECT_TRUE(near.holds({2, 5, 8, 11, 14, 8, 11, 14, 17, 20}));
}

// 65536 leaves 1 when divided by 3, so a period of 3 makes a symmetric matrix.
TEST_F(HugeGeam, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(17);
    constexpr std::int64_t n = 65536;
    const HugeArray a_data(f16, n * n, {1, 2, 3});
    const HugeArray c_data(f16, n * n, {nan});
    const auto a = a_data.matrix(n, n);
    const auto c = c_data.matrix(n, n);
    constexpr std::int64_t corner = (n - 1) * n;
    a_data.set({{corner, 10}});

    ASSERT_TRUE(runs(waveblas_geam, two, a, zero, a, c));
    ASSERT_TRUE(runs(waveblas_geam, one, waveblas_transposed(a), one, c, c));
    EXPECT_TRUE(c_data.repeats({3, 6, 9}, {{corner, 21}, {n - 1, 12}}));
}

}  // namespace
}  // namespace waveblas::clients::dense_huge_test
