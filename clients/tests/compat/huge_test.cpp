// Sizes past 32 bits reach the native library whole.
#include "tests/support/huge.hpp"

#include "tests/compat/rocblas_support.hpp"
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients {
namespace {

using HugeDropIn = CompatTest;

TEST_F(HugeDropIn, SizesIncrementsAndPositionsPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(17);
    constexpr std::int64_t n = two_to_32 + 3;
    const HugeArray data(WAVEBLAS_F32, n);
    const Pointer x = data.data();
    data.fill({1});
    const float two = 2;
    const blas::BlasHandle h;
    ASSERT_EQ(rocblas_sscal_64(h, n, &two, x, 1), blas::success);
    ASSERT_EQ(rocblas_sscal_64(h, 2, &two, x, two_to_32), blas::success);
    // The last column starts at 2^31, although every argument is an int.
    ASSERT_EQ(rocblas_sgeam(h, blas::N, blas::N, 1, 3, &two, x, two_to_30, &two, x, two_to_30, x,
                            two_to_30),
              blas::success);

    using namespace sparse;
    const Array index(WAVEBLAS_I64, {n - 1});
    const Array value(WAVEBLAS_F32, {99});
    const Spvec entry(rocsparse_create_spvec_descr, n, 1, Pointer(index), Pointer(value), i64, zero,
                      f32);
    ASSERT_EQ(
        rocsparse_scatter(SparseHandle(), entry, Dnvec(rocsparse_create_dnvec_descr, n, x, f32)),
        success);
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

}  // namespace
}  // namespace waveblas::clients
