// Sparse vectors whose indices or count of entries do not fit in 32 bits.
#include <cstdint>

#include "tests/support/fixture.hpp"
#include "tests/support/huge.hpp"

namespace waveblas::clients::sparse_vectors_huge_test {
namespace {

using HugeSparseVectors = DeviceTest;

// Cut to 32 bits, the first index would be the last.
TEST_F(HugeSparseVectors, IndexPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t size = two_to_32 + 9;
    const HugeArray y_data(WAVEBLAS_F16, size);
    y_data.fill({0});
    const Array indices(WAVEBLAS_I64, {size, two_to_31 + 1, 9});
    const Array values(WAVEBLAS_F16, {1, 2, 3});
    const Array sum(WAVEBLAS_F32, {nan});
    const auto y = waveblas_dense_vector(WAVEBLAS_F16, y_data.data(), size, 1);
    const auto x = waveblas_indexed_vector(WAVEBLAS_F16, size, 3, indices.data(), values.data(),
                                           waveblas_indexing64(1));

    ASSERT_TRUE(succeeds(waveblas_sparse_axpy(handle(), waveblas_real(2), x, y)));
    ASSERT_TRUE(
        succeeds(waveblas_sparse_axpby(handle(), waveblas_real(1), x, waveblas_real(2), y)));
    ASSERT_TRUE(succeeds(waveblas_sparse_dot(handle(), x, y, sum.result())));
    EXPECT_TRUE(sum.holds({5 + 20 + 45}));
    ASSERT_TRUE(succeeds(waveblas_gather_zero(handle(), y, x)));
    EXPECT_TRUE(values.holds({5, 10, 15}));
    ASSERT_TRUE(succeeds(waveblas_asum(handle(), y, sum.result())));
    EXPECT_TRUE(sum.holds({0}));
}

// Nearly every entry points at a one, so the sum counts them, modulo 2^32.
TEST_F(HugeSparseVectors, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(21);
    constexpr std::int64_t entries = two_to_32 + 5;
    const HugeArray indices(WAVEBLAS_I32, entries);
    const HugeArray values(WAVEBLAS_I8, entries);
    indices.fill({0});
    values.fill({0});
    const Array y(WAVEBLAS_I8, {1, 10});
    indices.set({{two_to_31, 1}, {two_to_32 - 1, 1}, {two_to_32, 1}, {entries - 1, 1}});
    const auto x = waveblas_indexed_vector(WAVEBLAS_I8, 2, entries, indices.data(), values.data(),
                                           waveblas_indexing32(0));

    std::int32_t sum = 0;
    ASSERT_TRUE(succeeds(waveblas_gather(handle(), y.vector(), x)));
    ASSERT_TRUE(succeeds(
        waveblas_sparse_dot(handle(), x, y.vector(), waveblas_host_result(WAVEBLAS_I32, &sum))));
    EXPECT_EQ(sum, static_cast<std::int32_t>(entries - 4 + 4 * 100));
}

using HugeScatter = DeviceTest;

TEST_F(HugeScatter, IndexPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(5);
    constexpr std::int64_t size = two_to_32 + 9;
    const HugeArray y(WAVEBLAS_I8, size);
    y.fill({7});
    const Array indices(WAVEBLAS_I64, {size, two_to_31 + 1, 1});
    const Array values(WAVEBLAS_I8, {1, 2, 3});
    const auto x = waveblas_indexed_vector(WAVEBLAS_I8, size, 3, indices.data(), values.data(),
                                           waveblas_indexing64(1));
    ASSERT_TRUE(succeeds(
        waveblas_scatter(handle(), x, waveblas_dense_vector(WAVEBLAS_I8, y.data(), size, 1))));
    EXPECT_TRUE(y.repeats({7}, {{size - 1, 1}, {two_to_31, 2}, {0, 3}}));
}

// Most entries repeat a long period of indices. A few, around the 32-bit limits, have their own.
TEST_F(HugeScatter, CountPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(21);
    constexpr std::int64_t entries = two_to_32 + 5;
    constexpr std::int64_t common = 1 << 20;
    Period period(common);
    for (int i = 0; i < common; ++i) period[i] = i;
    const HugeArray indices(WAVEBLAS_I32, entries);
    const HugeArray values(WAVEBLAS_I8, entries);
    const HugeArray y(WAVEBLAS_I8, common + 4);
    indices.fill(period);
    values.fill({1});
    y.fill({0});
    indices.set({{two_to_31, common},
                 {two_to_32 - 1, common + 1},
                 {two_to_32, common + 2},
                 {entries - 1, common + 3}});
    values.set({{two_to_31, 2}, {two_to_32 - 1, 3}, {two_to_32, 4}, {entries - 1, 5}});

    const auto x = waveblas_indexed_vector(WAVEBLAS_I8, common + 4, entries, indices.data(),
                                           values.data(), waveblas_indexing32(0));
    ASSERT_TRUE(succeeds(waveblas_scatter(
        handle(), x, waveblas_dense_vector(WAVEBLAS_I8, y.data(), common + 4, 1))));
    EXPECT_TRUE(y.repeats({1}, {{common, 2}, {common + 1, 3}, {common + 2, 4}, {common + 3, 5}}));
}

}  // namespace
}  // namespace waveblas::clients::sparse_vectors_huge_test
