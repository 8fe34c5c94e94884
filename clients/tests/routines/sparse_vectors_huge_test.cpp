// Sparse vectors whose indices or count of entries do not fit in 32 bits.

#include "tests/support/fixture.hpp"
#include "tests/support/huge.hpp"

namespace waveblas::clients::sparse_vectors_huge_test {
namespace {

using HugeSparseVectors = DeviceTest;

// Cut to 32 bits, the first index would be the last.
TEST_F(HugeSparseVectors, IndexPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t size = two_to_32 + 9;
    const HugeArray y(WAVEBLAS_F16, size, {0});
    const Array indices(WAVEBLAS_I64, {size, two_to_31 + 1, 9});
    const Array values(WAVEBLAS_F16, {1, 2, 3});
    const Array sum(WAVEBLAS_F32, {nan});
    const auto x = sparse_view(size, indices, values, /*base=*/1);

    ASSERT_TRUE(runs(waveblas_sparse_axpy, two, x, y));
    ASSERT_TRUE(runs(waveblas_sparse_axpby, one, x, two, y));
    EXPECT_TRUE(gives(waveblas_sparse_dot(handle(), x, y, sum.result()), sum, {5 + 20 + 45}));
    EXPECT_TRUE(gives(waveblas_gather_zero(handle(), y, x), values, {5, 10, 15}));
    EXPECT_TRUE(gives(waveblas_asum(handle(), y, sum.result()), sum, {0}));
}

// Nearly every entry points at a one, so the sum counts them, modulo 2^32.
TEST_F(HugeSparseVectors, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(21);
    constexpr std::int64_t entries = two_to_32 + 5;
    const HugeArray indices(WAVEBLAS_I32, entries, {0});
    const HugeArray values(WAVEBLAS_I8, entries, {0});
    const Array y(WAVEBLAS_I8, {1, 10});
    indices.set({{two_to_31, 1}, {two_to_32 - 1, 1}, {two_to_32, 1}, {entries - 1, 1}});
    const auto x = sparse_view(2, indices, values);

    std::int32_t sum = 0;
    ASSERT_TRUE(runs(waveblas_gather, y, x));
    ASSERT_TRUE(runs(waveblas_sparse_dot, x, y, waveblas_host_result(WAVEBLAS_I32, &sum)));
    EXPECT_EQ(sum, static_cast<std::int32_t>(entries - 4 + 4 * 100));
}

using HugeScatter = DeviceTest;

TEST_F(HugeScatter, IndexPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(5);
    constexpr std::int64_t size = two_to_32 + 9;
    const HugeArray y(WAVEBLAS_I8, size, {7});
    const Array indices(WAVEBLAS_I64, {size, two_to_31 + 1, 1});
    const Array values(WAVEBLAS_I8, {1, 2, 3});
    ASSERT_TRUE(runs(waveblas_scatter, sparse_view(size, indices, values, 1), y));
    EXPECT_TRUE(y.repeats({7}, {{size - 1, 1}, {two_to_31, 2}, {0, 3}}));
}

// Most entries repeat a long period of indices. A few, around the 32-bit limits, have their own.
TEST_F(HugeScatter, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(21);
    constexpr std::int64_t entries = two_to_32 + 5;
    constexpr std::int64_t common = 1 << 20;
    const HugeArray indices(WAVEBLAS_I32, entries, rising(common));
    const HugeArray values(WAVEBLAS_I8, entries, {1});
    const HugeArray y(WAVEBLAS_I8, common + 4, {0});
    indices.set({{two_to_31, common},
                 {two_to_32 - 1, common + 1},
                 {two_to_32, common + 2},
                 {entries - 1, common + 3}});
    values.set({{two_to_31, 2}, {two_to_32 - 1, 3}, {two_to_32, 4}, {entries - 1, 5}});

    ASSERT_TRUE(runs(waveblas_scatter, sparse_view(common + 4, indices, values), y));
    EXPECT_TRUE(y.repeats({1}, {{common, 2}, {common + 1, 3}, {common + 2, 4}, {common + 3, 5}}));
}

}  // namespace
}  // namespace waveblas::clients::sparse_vectors_huge_test
