// Sizes past 32 bits reach the native library whole.
#include "tests/support/huge.hpp"

#include "tests/compat/rocblas_support.hpp"
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients {
namespace {

using HugeDropIn = NeedsDevice;

TEST_F(HugeDropIn, SizesIncrementsAndPositionsPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(17);
    constexpr std::int64_t n = two_to_32 + 3;
    const HugeArray data(WAVEBLAS_F32, n, {1});
    const Pointer x = data;
    const float two = 2;
    const blas::BlasHandle h;
    ASSERT_EQ(rocblas_sscal_64(h, n, &two, x, 1), blas::success);
    ASSERT_EQ(rocblas_sscal_64(h, 2, &two, x, two_to_32), blas::success);
    // The last column starts at 2^31, although every argument is an int.
    ASSERT_EQ(rocblas_sgeam(h, blas::N, blas::N, 1, 3, &two, x, two_to_30, &two, x, two_to_30, x,
                            two_to_30),
              blas::success);

    using namespace sparse;
    const Buffer index(WAVEBLAS_I64, {n - 1});
    const Buffer value(WAVEBLAS_F32, {99});
    const Spvec entry(n, 1, index, value, i64);
    ASSERT_EQ(rocsparse_scatter(SparseHandle(), entry, Dnvec(n, x)), success);
    std::int64_t position = 0;
    ASSERT_EQ(rocblas_isamax_64(h, n, x, 1, &position), blas::success);
    EXPECT_EQ(position, n);
    EXPECT_TRUE(data.has({{0, 16},
                          {1, 2},
                          {two_to_30, 8},
                          {two_to_31, 8},
                          {two_to_32, 4},
                          {n - 2, 2},
                          {n - 1, 99}}));
}

TEST_F(HugeDropIn, ScalAndGeamReachEveryElementPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(17);
    const float zero = 0, two = 2;
    const blas::BlasHandle h;
    {
        constexpr std::int64_t n = two_to_32 + 14;
        const HugeArray x(WAVEBLAS_F16, n + 1, {1, 2, 3});
        ASSERT_EQ(
            rocblas_scal_ex_64(h, n, &two, blas::f32, Pointer(x.data()), blas::f16, 1, blas::f32),
            blas::success);
        EXPECT_TRUE(x.repeats({2, 4, 6}, {{n, 1}}));
    }
    // With a zero alpha and contiguous matrices, upstream counts their elements in 32 bits.
    constexpr int side = 1 << 16;
    const HugeArray data(WAVEBLAS_F32, two_to_32, {1, 2, 3});
    const Pointer c = data;
    ASSERT_EQ(rocblas_sgeam(h, blas::N, blas::N, side, side, &zero, nullptr, side, &two, c, side, c,
                            side),
              blas::success);
    EXPECT_TRUE(data.repeats({2, 4, 6}));
}

TEST_F(HugeDropIn, GemmReachesAColumnAt2To31) {
    SKIP_WITHOUT_GIBIBYTES(5);
    using namespace blas;
    const HugeArray a(WAVEBLAS_F16, two_to_31 + 1, {nan});
    a.set({{0, 1}, {two_to_30, 2}, {two_to_31, 3}});
    const Buffer b(WAVEBLAS_F16, {1, 10, 100}), c(WAVEBLAS_F16, {nan});
    const rocblas_half one{0x3c00}, zero{0};
    EXPECT_TRUE(gives(rocblas_hgemm(BlasHandle(), N, N, 1, 1, 3, &one, Pointer(a.data()), two_to_30,
                                    b, 3, &zero, c, 1),
                      c, {321}));
}

TEST_F(HugeDropIn, ScatterOfMoreThan2To32Entries) {
    SKIP_WITHOUT_GIBIBYTES(25);
    using namespace sparse;
    constexpr std::int64_t entries = two_to_32 + 1;
    constexpr int common = 1 << 20;
    const HugeArray positions(WAVEBLAS_I32, entries, rising(common));
    const HugeArray values(WAVEBLAS_I8, entries, {1}), y(WAVEBLAS_I8, entries, {1});
    ASSERT_EQ(hipMemset(const_cast<void*>(y.data()), 0, common + 1), hipSuccess);
    positions.set({{entries - 1, common}});
    values.set({{entries - 1, 2}});
    const Spvec x(entries, entries, positions, values, i32, zero, i8_r);
    ASSERT_EQ(rocsparse_scatter(SparseHandle(), x, Dnvec(entries, y, i8_r)), success);
    EXPECT_TRUE(y.repeats({1}, {{common, 2}}));
}

TEST_F(HugeDropIn, GemmiAndZeroFillPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    using namespace sparse;
    constexpr int side = 46341;
    const HugeArray a(WAVEBLAS_F32, std::int64_t{side} * side, {nan});
    const Buffer offsets = indices({0, 1}), column = indices({2}), last = indices({side - 1});
    const Buffer value(WAVEBLAS_F32, {5}), c(WAVEBLAS_F32, {nan});
    const float alpha = 1, beta = 0;
    const SparseHandle h;
    a.set({{two_to_31, 3}});
    EXPECT_TRUE(gives(rocsparse_sgemmi(h, N, T, 1, 1, 3, 1, &alpha, Pointer(a.data()), two_to_30,
                                       Descr(), value, offsets, column, &beta, c, 1),
                      c, {15}));
    ASSERT_EQ(
        rocsparse_scoo2dense(h, side, side, 1, Descr(), value, last, last, Pointer(a.data()), side),
        success);
    EXPECT_TRUE(a.repeats({0}, {{std::int64_t{side} * side - 1, 5}}));
}

}  // namespace
}  // namespace waveblas::clients
