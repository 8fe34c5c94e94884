// The increments, strides and aliasing that rocBLAS accepts but the native API would not.
#include <numeric>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas {
namespace {

using BlasLayouts = CompatTest;

TEST_F(BlasLayouts, ScalTakesAnyStrideAndIncrement) {
    const BlasHandle h;
    const float two = 2;
    const Array x(WAVEBLAS_F32, {1, 2, 3, 4});
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 1, &two, Pointer(x.at(3)), 1, -3, 2), success);
    EXPECT_TRUE(x.holds({2, 2, 3, 8}));
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 2, &two, Pointer(x), 2, 1, 2), success);
    EXPECT_TRUE(x.holds({4, 4, 6, 16}));
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 2, &two, Pointer(x), 1, 0, 1), success);
    ASSERT_EQ(rocblas_sscal_strided_batched_64(h, 1, &two, Pointer(x), 1LL << 40, INT64_MIN, 1),
              success);
    EXPECT_TRUE(x.holds({16, 8, 6, 16}));
}

TEST_F(BlasLayouts, AnInputWithAZeroIncrementRepeats) {
    const BlasHandle h;
    const Array x(WAVEBLAS_F32, {7});
    const Array y(WAVEBLAS_F32, {1, 2, 3});
    const float two = 2;
    float sum = 0;
    ASSERT_EQ(rocblas_sdot(h, 3, Pointer(y), 1, Pointer(x), 0, &sum), success);
    EXPECT_EQ(sum, 42);
    ASSERT_EQ(rocblas_saxpy(h, 3, &two, Pointer(x), 0, Pointer(y), 1), success);
    EXPECT_TRUE(y.holds({15, 16, 17}));
    ASSERT_EQ(rocblas_scopy(h, 3, Pointer(x), 0, Pointer(y), -1), success);
    EXPECT_TRUE(y.holds({7, 7, 7}));
}

TEST_F(BlasLayouts, AnOutputWithAZeroIncrementMeetsOnlyTheLastElement) {
    const BlasHandle h;
    const Array x(WAVEBLAS_F32, {1, 2, 3});
    const Array y(WAVEBLAS_F32, {10});
    const float two = 2;
    ASSERT_EQ(rocblas_saxpy(h, 3, &two, Pointer(x), 1, Pointer(y), 0), success);
    EXPECT_TRUE(y.holds({16}));
    ASSERT_EQ(rocblas_sswap(h, 3, Pointer(y), 0, Pointer(x), 1), success);
    EXPECT_TRUE(x.holds({1, 2, 16}));
    EXPECT_TRUE(y.holds({3}));
    ASSERT_EQ(rocblas_scopy_batched(h, 3, Members(x, {0}).data(), -1, Members(y, {0}).data(), 0, 1),
              success);
    EXPECT_TRUE(y.holds({1}));
}

TEST_F(BlasLayouts, ARowAndAColumnMayShareTheirFirstElement) {
    const BlasHandle h;
    const Array a(WAVEBLAS_F32, {1, 2, 3, 4, pad, pad, 5});
    const Members members(a, {0});
    const float two = 2;
    ASSERT_EQ(rocblas_sswap(h, 3, Pointer(a), 1, Pointer(a), 3), success);
    EXPECT_TRUE(a.holds({1, 4, 5, 2, pad, pad, 3}));
    ASSERT_EQ(rocblas_saxpy_batched(h, 3, &two, members.data(), 1, members.data(), 3, 1), success);
    EXPECT_TRUE(a.holds({3, 4, 5, 10, pad, pad, 13}));
    ASSERT_EQ(rocblas_scopy(h, 3, Pointer(a), 0, Pointer(a), 1), success);
    EXPECT_TRUE(a.holds({3, 3, 3, 10, pad, pad, 13}));
}

TEST_F(BlasLayouts, StridesMayBeZeroNegativeOrUnused) {
    const BlasHandle h;
    const Array x(WAVEBLAS_F32, {1, 2});
    const Array y(WAVEBLAS_F32, {10, 20, 30, 40});
    const float two = 2;
    ASSERT_EQ(
        rocblas_saxpy_strided_batched(h, 2, &two, Pointer(x), -1, 0, Pointer(y.at(2)), 1, -2, 2),
        success);
    EXPECT_TRUE(y.holds({14, 22, 34, 42}));
    ASSERT_EQ(rocblas_sdgmm_strided_batched(h, rocblas_side_left, 2, 2, Pointer(y), 2, INT64_MAX,
                                            Pointer(x), 1, INT64_MIN, Pointer(y), 2, 5, 1),
              success);
    EXPECT_TRUE(y.holds({14, 44, 34, 84}));
}

TEST_F(BlasLayouts, OnlyTheFirstMemberWritesAnOutputWithAZeroStride) {
    const BlasHandle h;
    const float two = 2;
    const Array input(WAVEBLAS_F32, {3, 5});
    const Array output(WAVEBLAS_F32, {1});
    const Pointer x = input;
    const Pointer y = output;
    const auto gives = [&](rocblas_status status, double value) {
        return status == success && output.holds({value});
    };
    EXPECT_TRUE(gives(rocblas_sscal_strided_batched(h, 1, &two, y, 1, 0, 2), 2));
    EXPECT_TRUE(gives(rocblas_saxpy_strided_batched(h, 1, &two, x, 1, 1, y, 1, 0, 2), 8));
    EXPECT_TRUE(gives(rocblas_scopy_strided_batched(h, 1, x, 1, 1, y, 1, 0, 2), 3));
    EXPECT_TRUE(
        gives(rocblas_sger_strided_batched(h, 1, 1, &two, x, 1, 1, x, 1, 1, y, 1, 0, 2), 21));
    EXPECT_TRUE(gives(
        rocblas_sgemv_strided_batched(h, N, 1, 1, &two, x, 1, 1, x, 1, 1, &two, y, 1, 0, 2), 60));
    EXPECT_TRUE(gives(
        rocblas_sgeam_strided_batched(h, N, N, 1, 1, &two, x, 1, 1, &two, x, 1, 1, y, 1, 0, 2),
        12));
    EXPECT_TRUE(gives(
        rocblas_sdgmm_strided_batched(h, rocblas_side_left, 1, 1, x, 1, 1, x, 1, 1, y, 1, 0, 2),
        9));
    EXPECT_TRUE(gives(rocblas_sswap_strided_batched(h, 1, y, 1, 0, x, 1, 1, 2), 3));
    EXPECT_TRUE(input.holds({9, 5}));
}

TEST_F(BlasLayouts, GeamInPlaceWalksWithTheStrideOfC) {
    const float two = 2;
    const float three = 3;
    const Array c(WAVEBLAS_F32, {1, 2, pad, 3, 4});
    const Pointer all = c;
    ASSERT_EQ(rocblas_sgeam_strided_batched(BlasHandle(), N, N, 2, 1, &two, all, 2, 0, &three, all,
                                            2, -7, all, 2, 3, 2),
              success);
    EXPECT_TRUE(c.holds({5, 10, pad, 15, 20}));
}

TEST_F(BlasLayouts, GeamInPlaceThroughAnotherArrayOfPointers) {
    const float one = 1;
    // The larger is staged in tiles, which overlap where columns are misaligned.
    for (const int n : {3, 131}) {
        const int ldc = n + 2;
        Values numbers(2 * ldc * n);
        std::iota(numbers.begin(), numbers.end(), 1.0);
        const Array b(WAVEBLAS_F32, numbers);
        const Array c(WAVEBLAS_F32, numbers);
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
    const float one = 1;
    const Array a(WAVEBLAS_F32, {1, 2, 3, 4});
    const Array b(WAVEBLAS_F32, {10, 20, 30, 40, 50, 60, 70, 80});
    const Array c(WAVEBLAS_F32, Values(8, nan));
    const BlasHandle h;
    ASSERT_EQ(rocblas_sgeam_strided_batched(h, T, N, 2, 2, &one, Pointer(a), 2, 0, &one,
                                            Pointer(b.at(4)), 2, -4, Pointer(c), 2, 4, 2),
              success);
    EXPECT_TRUE(c.holds({51, 63, 72, 84, 11, 23, 32, 44}));
    ASSERT_EQ(rocblas_sgeam_strided_batched(h, N, T, 2, 2, &one, Pointer(a), 2, 0, &one, Pointer(b),
                                            2, 4, Pointer(c.at(4)), 2, -4, 2),
              success);
    EXPECT_TRUE(c.holds({51, 72, 63, 84, 11, 32, 23, 44}));
}

TEST_F(BlasLayouts, GeamOfSingleRowsAndColumns) {
    const float one = 1;
    const Array a(WAVEBLAS_F32, {1, 2, 3});
    const Array c(WAVEBLAS_F32, Values(3, nan));
    const BlasHandle h;
    ASSERT_EQ(rocblas_sgeam(h, T, N, 3, 1, &one, Pointer(a), 1, &one, Pointer(a), 3, Pointer(c), 3),
              success);
    EXPECT_TRUE(c.holds({2, 4, 6}));
    ASSERT_EQ(rocblas_sgeam(h, T, N, 1, 3, &one, Pointer(a), 3, &one, Pointer(c), 1, Pointer(c), 1),
              success);
    EXPECT_TRUE(c.holds({3, 6, 9}));
}

}  // namespace
}  // namespace waveblas::clients::blas
