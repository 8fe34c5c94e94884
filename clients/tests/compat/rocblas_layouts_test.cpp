// The increments, strides and aliasing that rocBLAS accepts but the native API would not.
#include <algorithm>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::layouts {
namespace {

using BlasLayouts = NeedsDevice;

constexpr float one = 1, two = 2;

TEST_F(BlasLayouts, ScalTakesAnyStrideAndIncrement) {
    const BlasHandle h;
    const Buffer x(WAVEBLAS_F32, {1, 2, 3, 4});
    EXPECT_TRUE(gives(rocblas_sscal_strided_batched(h, 1, &two, x + 3, 1, -3, 2), x, {2, 2, 3, 8}));
    EXPECT_TRUE(gives(rocblas_sscal_strided_batched(h, 2, &two, x, 2, 1, 2), x, {4, 4, 6, 16}));
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 2, &two, x, 1, 0, 1), success);
    EXPECT_TRUE(gives(rocblas_sscal_strided_batched_64(h, 1, &two, x, 1LL << 40, INT64_MIN, 1), x,
                      {16, 8, 6, 16}));
}

TEST_F(BlasLayouts, AnInputWithAZeroIncrementRepeats) {
    const BlasHandle h;
    const Buffer x(WAVEBLAS_F32, {7});
    const Buffer y(WAVEBLAS_F32, {1, 2, 3});
    float sum = 0;
    ASSERT_EQ(rocblas_sdot(h, 3, y, 1, x, 0, &sum), success);
    EXPECT_EQ(sum, 42);
    EXPECT_TRUE(gives(rocblas_saxpy(h, 3, &two, x, 0, y, 1), y, {15, 16, 17}));
    EXPECT_TRUE(gives(rocblas_scopy(h, 3, x, 0, y, -1), y, {7, 7, 7}));
}

TEST_F(BlasLayouts, OnlyCopyTakesAnOutputWithAZeroIncrement) {
    const BlasHandle h;
    const Buffer x(WAVEBLAS_F32, {1, 2, 3});
    const Buffer y(WAVEBLAS_F32, {10});
    EXPECT_EQ(rocblas_saxpy(h, 3, &one, x, 1, y, 0), invalid_size);
    EXPECT_EQ(rocblas_saxpy(h, 2, &one, x, 1, x, 0), invalid_size);
    EXPECT_EQ(rocblas_sswap(h, 3, y, 0, x, 1), invalid_size);
    EXPECT_EQ(rocblas_sswap(h, 3, x, 1, y, 0), invalid_size);
    EXPECT_EQ(rocblas_sswap(h, 2, x, 0, x, 1), invalid_size);
    EXPECT_TRUE(x.holds({1, 2, 3}));
    EXPECT_TRUE(y.holds({10}));
    EXPECT_TRUE(gives(rocblas_saxpy(h, 1, &one, x, 0, y, 0), y, {11}));
    EXPECT_TRUE(gives(rocblas_scopy(h, 3, x, 1, y, 0), y, {3}));
    EXPECT_TRUE(
        gives(rocblas_scopy_batched(h, 3, Members(x, {0}).data(), -1, Members(y, {0}).data(), 0, 1),
              y, {1}));
}

TEST_F(BlasLayouts, ARowAndAColumnMayShareTheirFirstElement) {
    const BlasHandle h;
    const Buffer a(WAVEBLAS_F32, {1, 2, 3, 4, pad, pad, 5});
    const Members members(a, {0});
    EXPECT_TRUE(gives(rocblas_sswap(h, 3, a, 1, a, 3), a, {1, 4, 5, 2, pad, pad, 3}));
    EXPECT_TRUE(gives(rocblas_saxpy_batched(h, 3, &two, members.data(), 1, members.data(), 3, 1), a,
                      {3, 4, 5, 10, pad, pad, 13}));
    EXPECT_TRUE(gives(rocblas_scopy(h, 3, a, 0, a, 1), a, {3, 3, 3, 10, pad, pad, 13}));
}

TEST_F(BlasLayouts, StridesMayBeZeroNegativeOrUnused) {
    const BlasHandle h;
    const Buffer x(WAVEBLAS_F32, {1, 2});
    const Buffer y(WAVEBLAS_F32, {10, 20, 30, 40});
    EXPECT_TRUE(gives(rocblas_saxpy_strided_batched(h, 2, &two, x, -1, 0, y + 2, 1, -2, 2), y,
                      {14, 22, 34, 42}));
    EXPECT_TRUE(gives(rocblas_sdgmm_strided_batched(h, rocblas_side_left, 2, 2, y, 2, INT64_MAX, x,
                                                    1, INT64_MIN, y, 2, 5, 1),
                      y, {14, 44, 34, 84}));
}

TEST_F(BlasLayouts, MembersRunInOrderOnAnOutputWithAZeroStride) {
    const BlasHandle h;
    const Buffer x(WAVEBLAS_F32, {1, 2, 10, 20, 100, 200});
    const Buffer u(WAVEBLAS_F32, {1});
    const Buffer y(WAVEBLAS_F32, {0, 0});
    EXPECT_TRUE(
        gives(rocblas_saxpy_strided_batched(h, 2, &one, x, 1, 2, y, 1, 0, 3), y, {111, 222}));
    EXPECT_TRUE(gives(rocblas_sger_strided_batched(h, 2, 1, &one, x, 1, 2, u, 1, 0, y, 2, 0, 3), y,
                      {222, 444}));
    EXPECT_TRUE(
        gives(rocblas_sgemv_strided_batched(h, N, 2, 1, &one, x, 2, 2, u, 1, 0, &one, y, 1, 0, 3),
              y, {333, 666}));
    EXPECT_TRUE(gives(
        rocblas_sgeam_strided_batched(h, N, N, 2, 1, &one, x, 2, 2, &one, y, 2, 0, y, 2, 0, 3), y,
        {444, 888}));
    EXPECT_TRUE(gives(rocblas_scopy_strided_batched(h, 2, x, 1, 2, y, 1, 0, 3), y, {100, 200}));
    EXPECT_TRUE(gives(rocblas_sscal_strided_batched(h, 2, &two, y, 1, 0, 3), y, {800, 1600}));
    EXPECT_TRUE(gives(
        rocblas_sdgmm_strided_batched(h, rocblas_side_left, 2, 1, y, 2, 0, x, 1, 2, y, 2, 0, 2), y,
        {8000, 64000}));
    EXPECT_TRUE(gives(rocblas_sswap_strided_batched(h, 2, y, 1, 0, x, 1, 2, 3), y, {100, 200}));
    EXPECT_TRUE(x.holds({8000, 64000, 1, 2, 10, 20}));
    EXPECT_TRUE(gives(rocblas_sswap_strided_batched(h, 2, x, 1, 2, y, 1, 0, 3), y, {10, 20}));
    EXPECT_TRUE(x.holds({100, 200, 8000, 64000, 1, 2}));
}

TEST_F(BlasLayouts, MembersWithAStructureTakeTurnsOnASharedOutput) {
    const BlasHandle h;
    constexpr auto lower = rocblas_fill_lower;
    constexpr auto stored = rocblas_diagonal_non_unit;
    const Buffer a(WAVEBLAS_F32, {2, 4}), y(WAVEBLAS_F32, {1});
    EXPECT_TRUE(gives(rocblas_stbmv_strided_batched(h, lower, N, stored, 1, 0, a, 1, 1, y, 1, 0, 2),
                      y, {8}));
    EXPECT_TRUE(gives(rocblas_sspr_strided_batched(h, lower, 1, &one, a, 1, 1, y, 0, 2), y, {28}));
    EXPECT_TRUE(
        gives(rocblas_ssyrk_strided_batched(h, lower, N, 1, 1, &one, a, 1, 1, &one, y, 1, 0, 2), y,
              {48}));
    EXPECT_TRUE(gives(rocblas_strsm_strided_batched(h, rocblas_side_left, lower, N, stored, 1, 1,
                                                    &one, a, 1, 1, y, 1, 0, 2),
                      y, {6}));
    EXPECT_EQ(rocblas_srot(h, 2, y, 0, a, 1, &one, &one), invalid_size);
    EXPECT_TRUE(a.holds({2, 4}));
}

TEST_F(BlasLayouts, ARefusedBatchWritesNothing) {
    const BlasHandle h;
    const Values numbers{1, 2, 3, 4, 5, 6, 7, 8};
    const Buffer x(WAVEBLAS_F32, numbers);
    // Only the last member meets the output.
    EXPECT_EQ(rocblas_saxpy_strided_batched(h, 2, &one, x, 1, 2, x + 5, 1, 0, 3), invalid_value);
    EXPECT_EQ(rocblas_scopy_strided_batched_64(h, 1, x, 1, INT64_MAX, x, 1, 0, 3), invalid_size);
    EXPECT_EQ(rocblas_scopy_strided_batched(h, 2, x, 1, 2, x, 3, 3, 2), invalid_value);
    EXPECT_EQ(rocblas_sswap_strided_batched(h, 2, x, 1, 2, x, 3, 4, 2), invalid_value);
    EXPECT_EQ(
        rocblas_sgeam_strided_batched(h, N, N, 2, 1, &one, x, 2, 0, &one, x, 2, 3, x, 2, 3, 2),
        invalid_value);
    EXPECT_TRUE(x.holds(numbers));
}

TEST_F(BlasLayouts, ASharedOutputMayInterleaveWithItsInputsButNotHoldItsScalar) {
    const BlasHandle h;
    const Buffer a(WAVEBLAS_F32, {1, 2, 3, 10, 20, 30});
    // Adds the other two rows of a 3 x 2 matrix to its first.
    EXPECT_EQ(rocblas_saxpy_strided_batched(h, 2, &one, a + 1, 3, 1, a, 3, 0, 2), success);
    ASSERT_EQ(rocblas_set_pointer_mode(h, rocblas_pointer_mode_device), success);
    EXPECT_EQ(rocblas_sscal_strided_batched(h, 2, a + 3, a, 3, 0, 2), invalid_value);
    EXPECT_EQ(rocblas_sscal_strided_batched(h, 2, a + 1, a, 3, 0, 2), success);
    EXPECT_TRUE(a.holds({24, 2, 3, 240, 20, 30}));
}

TEST_F(BlasLayouts, CopyAndAxpyReadAnOverlappingInputFirst) {
    constexpr int n = 10'000;
    const BlasHandle h;
    const double unit = 1;
    const Values numbers = rising(n + 1);
    const Buffer x(WAVEBLAS_F64, numbers);
    Values expected = rising(n, 1);
    expected.emplace_back(n);
    EXPECT_TRUE(gives(rocblas_dcopy(h, n, x + 1, 1, x, 1), x, expected));
    x.assign(numbers);
    ASSERT_EQ(rocblas_daxpy(h, n, &unit, x, 1, x + 1, 1), success);
    for (int i = 0; i <= n; ++i) expected[i] = std::max(2 * i - 1, 0);
    EXPECT_TRUE(x.holds(expected));

    const Buffer y(WAVEBLAS_F32, {1, 2, 3, 4, 5, 6, 7, 8});
    EXPECT_TRUE(gives(rocblas_scopy_strided_batched(h, 2, y, 1, 2, y, 3, 4, 2), y,
                      {1, 2, 3, 2, 3, 6, 7, 4}));
}

TEST_F(BlasLayouts, GerAndGemvRefuseAnOverlapButTakeInterleavedOperands) {
    const BlasHandle h;
    const Buffer a(WAVEBLAS_F32, {1, 2, 3, 4}), x(WAVEBLAS_F32, {1, 1});
    const Pointer second_row = a + 1;
    EXPECT_EQ(rocblas_sger(h, 2, 2, &one, a, 1, x, 1, a, 2), invalid_value);
    EXPECT_EQ(rocblas_sgemv(h, N, 2, 2, &one, a, 2, x, 1, &one, second_row, 2), invalid_value);
    EXPECT_TRUE(a.holds({1, 2, 3, 4}));
    EXPECT_TRUE(gives(rocblas_sger(h, 1, 2, &one, x, 1, a, 2, second_row, 2), a, {1, 3, 3, 7}));
    EXPECT_TRUE(gives(rocblas_sswap(h, 2, a, 2, second_row, 2), a, {3, 1, 7, 3}));
}

TEST_F(BlasLayouts, ADeviceAlphaMayLieInTheOutput) {
    constexpr int n = 10'000;
    const BlasHandle h(true);
    const Buffer x(WAVEBLAS_F32, Values(n, 2)), ones(WAVEBLAS_F32, Values(n, 1));
    const Pointer alpha = x + n / 2;
    EXPECT_TRUE(gives(rocblas_sscal(h, n, alpha, x, 1), x, Values(n, 4)));
    EXPECT_TRUE(gives(rocblas_saxpy(h, n, alpha, ones, 1, x, 1), x, Values(n, 8)));
}

TEST_F(BlasLayouts, GeamInPlaceThroughAnotherArrayOfPointers) {
    // The larger is staged in tiles, which overlap where columns are misaligned.
    for (const int n : {3, 131}) {
        const int ldc = n + 2;
        const Values numbers = rising(2 * ldc * n, 1);
        const Buffer b(WAVEBLAS_F32, numbers);
        const Buffer c(WAVEBLAS_F32, numbers);
        const Members in_b(b, {0, n * n}), in_c(c, {0, ldc * n}), same(c, {0, ldc * n});
        ASSERT_EQ(rocblas_sgeam_batched(BlasHandle(), N, T, n, n, &one, same.data(), ldc, &one,
                                        in_b.data(), n, in_c.data(), ldc, 2),
                  success);
        Values expected = numbers;
        for (int i = 0; i < 2 * n * n; ++i) {
            const int member = i / n / n, row = i / n % n, col = i % n;
            expected[(member * n + col) * ldc + row] += numbers[i];
        }
        EXPECT_TRUE(c.holds(expected));
    }
}

TEST_F(BlasLayouts, GeamTakesZeroAndNegativeStrides) {
    const Buffer a(WAVEBLAS_F32, {1, 2, 3, 4});
    const Buffer b(WAVEBLAS_F32, {10, 20, 30, 40, 50, 60, 70, 80});
    const Buffer c(WAVEBLAS_F32, Values(8, nan));
    const BlasHandle h;
    EXPECT_TRUE(gives(
        rocblas_sgeam_strided_batched(h, T, N, 2, 2, &one, a, 2, 0, &one, b + 4, 2, -4, c, 2, 4, 2),
        c, {51, 63, 72, 84, 11, 23, 32, 44}));
    EXPECT_TRUE(gives(
        rocblas_sgeam_strided_batched(h, N, T, 2, 2, &one, a, 2, 0, &one, b, 2, 4, c + 4, 2, -4, 2),
        c, {51, 72, 63, 84, 11, 32, 23, 44}));
}

TEST_F(BlasLayouts, GeamOfSingleRowsAndColumns) {
    const Buffer a(WAVEBLAS_F32, {1, 2, 3});
    const Buffer c(WAVEBLAS_F32, Values(3, nan));
    const BlasHandle h;
    EXPECT_TRUE(gives(rocblas_sgeam(h, T, N, 3, 1, &one, a, 1, &one, a, 3, c, 3), c, {2, 4, 6}));
    EXPECT_TRUE(gives(rocblas_sgeam(h, T, N, 1, 3, &one, a, 3, &one, c, 1, c, 1), c, {3, 6, 9}));
}

}  // namespace
}  // namespace waveblas::clients::blas::layouts
