// Sparse products whose counts or offsets do not fit in 32 bits.
#include "tests/support/huge.hpp"

#include "tests/support/fixture.hpp"

namespace waveblas::clients::sparse_products_huge_test {
namespace {

constexpr waveblas_type f16 = WAVEBLAS_F16;

using HugeGemmi = DeviceTest;

TEST_F(HugeGemmi, LeadingDimensionsOf2To30) {
    SKIP_WITHOUT_GIBIBYTES(17);
    const HugeArray a_data(f16, 4 * two_to_30 + 2);
    const HugeArray c_data(f16, 4 * two_to_30 + 2);
    a_data.set(
        {{2 * two_to_30, 1}, {2 * two_to_30 + 1, 2}, {4 * two_to_30, 3}, {4 * two_to_30 + 1, 4}});
    const auto a = a_data.block(0, 2, 5, two_to_30);
    const auto c = c_data.block(0, 2, 5, two_to_30);
    for (const auto format : compressed_formats) {
        c_data.set({{0, nan}, {2 * two_to_30, nan}, {4 * two_to_30 + 1, nan}});
        // B is symmetric: 5 at (2, 4) and at (4, 2).
        const SparseArrays b(format, f16, 5, 5, {0, 0, 0, 1, 1, 2}, {4, 2}, {5, 5});
        ASSERT_TRUE(runs(waveblas_gemmi, one, a, b, zero, c));
        EXPECT_TRUE(c_data.has({{0, 0}, {2 * two_to_30, 15}, {4 * two_to_30 + 1, 10}}));
    }
}

TEST_F(HugeGemmi, OutputPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t m = 3 << 14;
    constexpr std::int64_t n = two_to_32 / m + 2;
    const SparseArrays b(WAVEBLAS_CSC, f16, 1, n, rising(n + 1), Values(n, 0), Values(n, 3));
    const HugeArray a(f16, m, {1, 2, 3});
    const HugeArray c(f16, m * n, {10});
    for (const auto& alpha : {zero, one})
        ASSERT_TRUE(runs(waveblas_gemmi, alpha, a.matrix(m, 1), b, two, c.matrix(m, n)));
    EXPECT_TRUE(c.repeats({43, 46, 49}));
}

// Every column is the same 4096 entries, but for one value near the end.
TEST_F(HugeGemmi, EntriesPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(14);
    constexpr std::int64_t length = 4096;
    constexpr std::int64_t n = two_to_31 / length + 2;
    const Array offsets(WAVEBLAS_I64, rising(n + 1, 0, length));
    const HugeArray indices(WAVEBLAS_I32, n * length, {0, 1});
    const HugeArray values(f16, n * length, {0.5});
    const Array a(f16, {1, 0});
    const HugeArray c(f16, n, {nan});
    values.set({{n * length - 2, 8.5}});
    const auto b = sparse_view(WAVEBLAS_CSC, 2, n, offsets, indices, values);
    ASSERT_TRUE(runs(waveblas_gemmi, one, a.matrix(1, 2), b, zero, c.matrix(1, n)));
    EXPECT_TRUE(c.repeats({1024}, {{n - 1, 1032}}));
}

TEST_F(HugeGemmi, InnerDimensionPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(13);
    constexpr std::int64_t k = two_to_31 + 2;
    const HugeArray a(f16, k);
    const HugeArray offsets(WAVEBLAS_I32, k + 1, {0});
    a.set({{k - 1, 3}});
    offsets.set({{k, 1}});
    const Array indices(WAVEBLAS_I32, {0});
    const Array values(f16, {5});
    const Array c(f16, {nan});
    const auto b = sparse_view(WAVEBLAS_CSR, k, 1, offsets, indices, values);
    ASSERT_TRUE(runs(waveblas_gemmi, one, a.matrix(1, k), b, zero, c.matrix(1, 1)));
    EXPECT_TRUE(c.holds({15}));
}

using HugeSpmv = DeviceTest;

// Rows of 4096 entries, each 0.5 and in column 0 or 1 by turns.
TEST_F(HugeSpmv, EntriesPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(26);
    constexpr std::int64_t length = 4096;
    constexpr std::int64_t m = two_to_32 / length + 2;
    const Array offsets(WAVEBLAS_I64, rising(m + 1, 0, length));
    const HugeArray indices(WAVEBLAS_I32, m * length, {0, 1});
    const HugeArray values(f16, m * length, {0.5});
    values.set({{two_to_31, 4.5}, {m * length - 2, 8.5}});
    const Exceptions changed{{two_to_31 / length, 1028}, {m - 1, 1032}};
    const auto a = sparse_view(WAVEBLAS_CSR, m, 2, offsets, indices, values);
    const Array x(f16, {1, 0});
    const HugeArray y(f16, m);
    const Plan plan(a);
    for (const auto& view : {a, waveblas_sparse_planned(a, plan)}) {
        y.fill({nan});
        ASSERT_TRUE(runs(waveblas_spmv, one, view, x, zero, y));
        EXPECT_TRUE(y.repeats({1024}, changed));
    }
    y.fill({nan});
    ASSERT_TRUE(runs(waveblas_spmm, one, a, x.matrix(2, 1), zero, y.matrix(m, 1)));
    EXPECT_TRUE(y.repeats({1024}, changed));

    // The last two rows are a slice whose offsets start at 2^32.
    const auto slice = waveblas_csr(f16, 2, 2, 2 * length, offsets.at(m - 2), indices.data(),
                                    values.data(), a.indexing);
    const Array pair(f16, {nan, nan});
    EXPECT_TRUE(gives(waveblas_spmv(handle(), one, slice, x, zero, pair), pair, {1024, 1032}));
    const Array last(f16, {0, 1});
    ASSERT_TRUE(runs(waveblas_spmv, one, waveblas_sparse_transposed(slice), last, zero, pair));
    EXPECT_TRUE(pair.holds({1032, 1024}));
}

TEST_F(HugeSpmv, OneRowPast31BitsInCsrAndCoo) {
    SKIP_WITHOUT_GIBIBYTES(11);
    constexpr std::int64_t entries = two_to_31 + 5;
    const HugeArray zeros(WAVEBLAS_I32, entries, {0});
    const HugeArray values(WAVEBLAS_I8, entries, {1});
    values.set({{entries - 1, -9}});
    const Array offsets(WAVEBLAS_I64, {0, entries});
    const Array x(WAVEBLAS_I8, {1});
    for (const auto& a : {sparse_view(WAVEBLAS_CSR, 1, 1, offsets, zeros, values),
                          sparse_view(WAVEBLAS_COO, 1, 1, zeros, zeros, values)}) {
        const Array y(WAVEBLAS_I32, {7});
        ASSERT_TRUE(runs(waveblas_spmv, one, a, x, zero, y));
        EXPECT_TRUE(y.holds({entries - 10})) << "format " << a.format;
    }
}

TEST_F(HugeSpmv, RowsPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(14);
    constexpr std::int64_t m = two_to_31 + 2;
    const HugeArray offsets(WAVEBLAS_I32, m + 1, {0});
    const HugeArray column(f16, m, {3});
    offsets.set({{m, 1}});
    const Array indices(WAVEBLAS_I32, {0});
    const Array values(f16, {5});
    const Array single(f16, {2});
    const auto a = sparse_view(WAVEBLAS_CSR, m, 1, offsets, indices, values);
    ASSERT_TRUE(runs(waveblas_spmv, one, a, single, two, column));
    ASSERT_TRUE(runs(waveblas_spmv, one, waveblas_sparse_transposed(a), column, zero, single));
    EXPECT_TRUE(single.holds({80}));
    EXPECT_TRUE(column.repeats({6}, {{m - 1, 16}}));
}

TEST_F(HugeSpmv, IncrementsAndBatchStridesOf2To31) {
    SKIP_WITHOUT_GIBIBYTES(17);
    const HugeArray x_data(f16, two_to_32 + 1);
    const HugeArray y_data(f16, two_to_32 + 1);
    x_data.set({{0, 1}, {two_to_31, 2}, {two_to_32, 3}});
    const auto x = x_data.part(0, 3, two_to_31);
    const auto y = y_data.part(0, 3, two_to_31);
    for (const auto format : sparse_formats) {
        const auto diagonal = [&](int n) {
            return SparseArrays(format, f16, n, n, rising(4), rising(4), rising(n, 5));
        };
        y_data.set({{0, nan}, {two_to_31, nan}, {two_to_32, nan}});
        ASSERT_TRUE(runs(waveblas_spmv, one, diagonal(3), x, zero, y));
        EXPECT_TRUE(y_data.has({{0, 5}, {two_to_31, 12}, {two_to_32, 21}}));

        const auto members = [&](const HugeArray& data) {
            return waveblas_batched(data.matrix(1, 1), waveblas_strided(3, two_to_31));
        };
        ASSERT_TRUE(runs(waveblas_spmm, one, diagonal(1), members(x_data), one, members(y_data)));
        EXPECT_TRUE(y_data.has({{0, 10}, {two_to_31, 22}, {two_to_32, 36}}));
    }
}

}  // namespace
}  // namespace waveblas::clients::sparse_products_huge_test
