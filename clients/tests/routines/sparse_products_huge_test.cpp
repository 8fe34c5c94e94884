// Sparse products whose counts or offsets do not fit in 32 bits.
#include "tests/support/huge.hpp"

#include <vector>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::sparse_products_huge_test {
namespace {

constexpr waveblas_type f16 = WAVEBLAS_F16;
const waveblas_scalar zero = waveblas_real(0);
const waveblas_scalar one = waveblas_real(1);
const waveblas_scalar two = waveblas_real(2);

using HugeGemmi = DeviceTest;

TEST_F(HugeGemmi, LeadingDimensionsOf2To30) {
    SKIP_WITHOUT_GIBIBYTES(17);
    const HugeArray a_data(f16, 4 * two_to_30 + 2);
    const HugeArray c_data(f16, 4 * two_to_30 + 2);
    a_data.set(
        {{2 * two_to_30, 1}, {2 * two_to_30 + 1, 2}, {4 * two_to_30, 3}, {4 * two_to_30 + 1, 4}});
    const auto a = waveblas_col_major(f16, a_data.data(), 2, 5, two_to_30);
    const auto c = waveblas_col_major(f16, c_data.data(), 2, 5, two_to_30);
    // B is symmetric: 5 at (2, 4) and at (4, 2).
    const Array offsets(WAVEBLAS_I32, {0, 0, 0, 1, 1, 2});
    const Array indices(WAVEBLAS_I32, {4, 2});
    const Array values(f16, {5, 5});
    for (const auto make : {waveblas_csc, waveblas_csr}) {
        c_data.set({{0, nan}, {2 * two_to_30, nan}, {4 * two_to_30 + 1, nan}});
        const auto b = make(f16, 5, 5, 2, offsets.data(), indices.data(), values.data(),
                            waveblas_indexing32(0));
        ASSERT_TRUE(succeeds(waveblas_gemmi(handle(), one, a, b, zero, c)));
        EXPECT_TRUE(c_data.has({{0, 0}, {2 * two_to_30, 15}, {4 * two_to_30 + 1, 10}}));
    }
}

TEST_F(HugeGemmi, OutputPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr std::int64_t m = 3 << 14;
    constexpr std::int64_t n = two_to_32 / m + 2;
    std::vector<Value> rising(n + 1);
    for (int i = 0; i <= n; ++i) rising[i] = i;
    const Array offsets(WAVEBLAS_I32, rising);
    const Array indices(WAVEBLAS_I32, std::vector<Value>(n, 0));
    const Array values(f16, std::vector<Value>(n, 3));
    const HugeArray a(f16, m);
    const HugeArray c(f16, m * n);
    a.fill({1, 2, 3});
    c.fill({10});
    const auto b = waveblas_csc(f16, 1, n, n, offsets.data(), indices.data(), values.data(),
                                waveblas_indexing32(0));
    const auto product = [&](waveblas_scalar alpha) {
        return waveblas_gemmi(handle(), alpha, waveblas_col_major(f16, a.data(), m, 1, m), b, two,
                              waveblas_col_major(f16, c.data(), m, n, m));
    };
    ASSERT_TRUE(succeeds(product(zero)));
    ASSERT_TRUE(succeeds(product(one)));
    EXPECT_TRUE(c.repeats({43, 46, 49}));
}

// Every column is the same 4096 entries, but for one value near the end.
TEST_F(HugeGemmi, EntriesPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(14);
    constexpr std::int64_t length = 4096;
    constexpr std::int64_t n = two_to_31 / length + 2;
    std::vector<Value> rising(n + 1);
    for (int i = 0; i <= n; ++i) rising[i] = static_cast<double>(i * length);
    const Array offsets(WAVEBLAS_I64, rising);
    const HugeArray indices(WAVEBLAS_I32, n * length);
    const HugeArray values(f16, n * length);
    const Array a(f16, {1, 0});
    const HugeArray c(f16, n);
    indices.fill({0, 1});
    values.fill({0.5});
    values.set({{n * length - 2, 8.5}});
    c.fill({nan});
    const auto b = waveblas_csc(f16, 2, n, n * length, offsets.data(), indices.data(),
                                values.data(), waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 0));
    ASSERT_TRUE(succeeds(waveblas_gemmi(handle(), one, a.matrix(1, 2), b, zero,
                                        waveblas_col_major(f16, c.data(), 1, n, 1))));
    EXPECT_TRUE(c.repeats({1024}, {{n - 1, 1032}}));
}

TEST_F(HugeGemmi, InnerDimensionPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(13);
    constexpr std::int64_t k = two_to_31 + 2;
    const HugeArray a(f16, k);
    const HugeArray offsets(WAVEBLAS_I32, k + 1);
    a.set({{k - 1, 3}});
    offsets.fill({0});
    offsets.set({{k, 1}});
    const Array indices(WAVEBLAS_I32, {0});
    const Array values(f16, {5});
    const Array c(f16, {nan});
    const auto b = waveblas_csr(f16, k, 1, 1, offsets.data(), indices.data(), values.data(),
                                waveblas_indexing32(0));
    ASSERT_TRUE(succeeds(waveblas_gemmi(handle(), one, waveblas_col_major(f16, a.data(), 1, k, 1),
                                        b, zero, c.matrix(1, 1))));
    EXPECT_TRUE(c.holds({15}));
}

using HugeSpmv = DeviceTest;

/// Rows of 4096 entries, each 0.5 and in column 0 or 1 by turns, past position 2^32.
struct PeriodicRows {
    static constexpr std::int64_t length = 4096;
    static constexpr std::int64_t rows = two_to_32 / length + 2;

    PeriodicRows() {
        indices.fill({0, 1});
        values.fill({0.5});
    }

    static std::vector<Value> starts() {
        std::vector<Value> rising(rows + 1);
        for (int row = 0; row <= rows; ++row) rising[row] = static_cast<double>(row * length);
        return rising;
    }

    /// The rows from `first` on.
    [[nodiscard]] waveblas_sparse_matrix from(std::int64_t first) const {
        return waveblas_csr(f16, rows - first, 2, (rows - first) * length, offsets.at(first),
                            indices.data(), values.data(),
                            waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 0));
    }

    Array offsets{WAVEBLAS_I64, starts()};
    HugeArray indices{WAVEBLAS_I32, rows* length};
    HugeArray values{f16, rows* length};
};

TEST_F(HugeSpmv, EntriesPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(26);
    const PeriodicRows matrix;
    constexpr std::int64_t m = PeriodicRows::rows;
    matrix.values.set({{two_to_31, 4.5}, {m * PeriodicRows::length - 2, 8.5}});
    const Exceptions changed{{two_to_31 / PeriodicRows::length, 1028}, {m - 1, 1032}};
    const waveblas_sparse_matrix a = matrix.from(0);
    const Array x(f16, {1, 0});
    const HugeArray y(f16, m);
    const Plan plan(a);
    for (const auto& view : {a, waveblas_sparse_planned(a, plan)}) {
        y.fill({nan});
        ASSERT_TRUE(succeeds(waveblas_spmv(handle(), one, view, x.vector(), zero,
                                           waveblas_dense_vector(f16, y.data(), m, 1))));
        EXPECT_TRUE(y.repeats({1024}, changed));
    }
    y.fill({nan});
    ASSERT_TRUE(succeeds(waveblas_spmm(handle(), one, a, x.matrix(2, 1), zero,
                                       waveblas_col_major(f16, y.data(), m, 1, m))));
    EXPECT_TRUE(y.repeats({1024}, changed));

    // The last two rows are a slice whose offsets start at 2^32.
    const waveblas_sparse_matrix slice = matrix.from(m - 2);
    const Array pair(f16, {nan, nan});
    ASSERT_TRUE(succeeds(waveblas_spmv(handle(), one, slice, x.vector(), zero, pair.vector())));
    EXPECT_TRUE(pair.holds({1024, 1032}));
    const Array last(f16, {0, 1});
    ASSERT_TRUE(succeeds(waveblas_spmv(handle(), one, waveblas_sparse_transposed(slice),
                                       last.vector(), zero, pair.vector())));
    EXPECT_TRUE(pair.holds({1032, 1024}));
}

TEST_F(HugeSpmv, OneRowPast31BitsInCsrAndCoo) {
    SKIP_WITHOUT_GIBIBYTES(11);
    constexpr std::int64_t entries = two_to_31 + 5;
    const HugeArray zeros(WAVEBLAS_I32, entries);
    const HugeArray values(WAVEBLAS_I8, entries);
    zeros.fill({0});
    values.fill({1});
    values.set({{entries - 1, -9}});
    const Array offsets(WAVEBLAS_I64, {0, entries});
    const Array x(WAVEBLAS_I8, {1});
    for (const auto& a :
         {waveblas_csr(WAVEBLAS_I8, 1, 1, entries, offsets.data(), zeros.data(), values.data(),
                       waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 0)),
          waveblas_coo(WAVEBLAS_I8, 1, 1, entries, zeros.data(), zeros.data(), values.data(),
                       waveblas_indexing32(0))}) {
        const Array y(WAVEBLAS_I32, {7});
        ASSERT_TRUE(succeeds(waveblas_spmv(handle(), one, a, x.vector(), zero, y.vector())));
        EXPECT_TRUE(y.holds({entries - 10})) << "format " << a.format;
    }
}

TEST_F(HugeSpmv, RowsPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(14);
    constexpr std::int64_t m = two_to_31 + 2;
    const HugeArray offsets(WAVEBLAS_I32, m + 1);
    const HugeArray long_data(f16, m);
    offsets.fill({0});
    offsets.set({{m, 1}});
    long_data.fill({3});
    const Array indices(WAVEBLAS_I32, {0});
    const Array values(f16, {5});
    const Array single(f16, {2});
    const auto a = waveblas_csr(f16, m, 1, 1, offsets.data(), indices.data(), values.data(),
                                waveblas_indexing32(0));
    const auto column = waveblas_dense_vector(f16, long_data.data(), m, 1);
    ASSERT_TRUE(succeeds(waveblas_spmv(handle(), one, a, single.vector(), two, column)));
    ASSERT_TRUE(succeeds(waveblas_spmv(handle(), one, waveblas_sparse_transposed(a), column, zero,
                                       single.vector())));
    EXPECT_TRUE(single.holds({80}));
    EXPECT_TRUE(long_data.repeats({6}, {{m - 1, 16}}));
}

TEST_F(HugeSpmv, IncrementsAndBatchStridesOf2To31) {
    SKIP_WITHOUT_GIBIBYTES(17);
    const HugeArray x_data(f16, two_to_32 + 1);
    const HugeArray y_data(f16, two_to_32 + 1);
    x_data.set({{0, 1}, {two_to_31, 2}, {two_to_32, 3}});
    const auto x = waveblas_dense_vector(f16, x_data.data(), 3, two_to_31);
    const auto y = waveblas_dense_vector(f16, y_data.data(), 3, two_to_31);
    const Array rising(WAVEBLAS_I32, {0, 1, 2, 3});
    const Array values(f16, {5, 6, 7});
    for (const auto make : {waveblas_csr, waveblas_csc, waveblas_coo}) {
        const auto diagonal = [&](int n) {
            return make(f16, n, n, n, rising.data(), rising.data(), values.data(),
                        waveblas_indexing32(0));
        };
        y_data.set({{0, nan}, {two_to_31, nan}, {two_to_32, nan}});
        ASSERT_TRUE(succeeds(waveblas_spmv(handle(), one, diagonal(3), x, zero, y)));
        EXPECT_TRUE(y_data.has({{0, 5}, {two_to_31, 12}, {two_to_32, 21}}));

        const auto members = [&](const HugeArray& data) {
            return waveblas_batched(waveblas_col_major(f16, data.data(), 1, 1, 1),
                                    waveblas_strided(3, two_to_31));
        };
        ASSERT_TRUE(succeeds(
            waveblas_spmm(handle(), one, diagonal(1), members(x_data), one, members(y_data))));
        EXPECT_TRUE(y_data.has({{0, 10}, {two_to_31, 22}, {two_to_32, 36}}));
    }
}

}  // namespace
}  // namespace waveblas::clients::sparse_products_huge_test
