// Conversions whose positions or count of entries do not fit in 32 bits.

#include "tests/support/fixture.hpp"
#include "tests/support/huge.hpp"

namespace waveblas::clients::conversions_huge_test {
namespace {

using HugeConversions = DeviceTest;

TEST_F(HugeConversions, DenseElementsPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(6);
    constexpr std::int64_t cols = two_to_31 + 5;
    const HugeArray a_data(WAVEBLAS_I8, 2 * cols, {0});
    a_data.set({{0, 1}, {2 * cols - 1, 2}});
    for (const auto& a :
         {waveblas_row_major(WAVEBLAS_I8, a_data.data(), 2, cols, cols), a_data.matrix(2, cols)}) {
        const Array counts(WAVEBLAS_I64, {9, 9});
        const Array total(WAVEBLAS_I32, {9});
        const SparseArrays b(WAVEBLAS_CSR, WAVEBLAS_I8, 2, cols, {9, 9, 9}, {9, 9}, {9, 9}, 0,
                             WAVEBLAS_I64);
        ASSERT_TRUE(
            gives(waveblas_count_nonzeros(handle(), a, counts, total.result()), total, {2}));
        EXPECT_TRUE(gives(waveblas_dense_to_sparse(handle(), a, counts, b), b.values, {1, 2}));
        EXPECT_TRUE(b.major.holds({0, 1, 2}));
        EXPECT_TRUE(b.minor.holds({0, cols - 1.0}));
    }
}

TEST_F(HugeConversions, TotalPast31BitsNeedsI64) {
    SKIP_WITHOUT_GIBIBYTES(13);
    constexpr std::int64_t side = 46341;
    const HugeArray ones(WAVEBLAS_I8, side * side, {1});
    const auto matrix = waveblas_row_major(WAVEBLAS_I8, ones.data(), side, side, side);
    const auto count = [&](waveblas_type type, void* total) {
        return waveblas_count_nonzeros(handle(), matrix, no_counts,
                                       waveblas_host_result(type, total));
    };
    std::int64_t total = 0;
    EXPECT_TRUE(refuses(count(WAVEBLAS_I32, &total), WAVEBLAS_INVALID_SIZE, "too much for i32"));
    const Array counts(WAVEBLAS_I32, Values(side, 7));
    const Array narrow(WAVEBLAS_I32, {0});
    EXPECT_EQ(waveblas_count_nonzeros(handle(), matrix, counts,
                                      waveblas_host_result(WAVEBLAS_I32, &total)),
              WAVEBLAS_INVALID_SIZE);
    EXPECT_TRUE(counts.holds(Values(side, 7)));
    EXPECT_TRUE(runs(waveblas_count_nonzeros, matrix, counts, narrow.result()));
    EXPECT_TRUE(narrow.holds({-1}));
    EXPECT_TRUE(succeeds(count(WAVEBLAS_I64, &total)));
    ASSERT_EQ(total, side * side);

    ones.set({{total - 1, 7}});
    const HugeArray offsets(WAVEBLAS_I64, side + 1);
    const HugeArray cols(WAVEBLAS_I32, total);
    const HugeArray values(WAVEBLAS_I8, total);
    const auto b = sparse_view(WAVEBLAS_CSR, side, side, offsets, cols, values);
    ASSERT_TRUE(runs(waveblas_dense_to_sparse, matrix, no_counts, b));
    EXPECT_TRUE(offsets.has({{side, side * side}}));
    EXPECT_TRUE(cols.has({{two_to_31, two_to_31 % side}, {total - 1, side - 1}}));
    EXPECT_TRUE(values.repeats({1}, {{total - 1, 7}}));
}

// All entries are in column 0 but the first, which therefore becomes the last.
TEST_F(HugeConversions, EntriesPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(40);
    constexpr std::int64_t entries = two_to_31 + 9;
    const Array offsets(WAVEBLAS_I64, {0, entries - 1.0, static_cast<double>(entries)});
    const Array new_offsets(WAVEBLAS_I64, {9, 9, 9});
    const HugeArray cols(WAVEBLAS_I32, entries, {0});
    const HugeArray rows(WAVEBLAS_I32, entries);
    const HugeArray values(WAVEBLAS_I8, entries, {0});
    const HugeArray new_values(WAVEBLAS_I8, entries);
    cols.set({{0, 1}});
    values.set({{0, 5}, {entries - 1, 7}});
    const auto a = sparse_view(WAVEBLAS_CSR, 2, 2, offsets, cols, values);
    const auto b = sparse_view(WAVEBLAS_CSC, 2, 2, new_offsets, rows, new_values);
    ASSERT_TRUE(runs(waveblas_sparse_convert, a, b));
    EXPECT_TRUE(new_offsets.holds({0, entries - 1.0, static_cast<double>(entries)}));
    EXPECT_TRUE(new_values.repeats({0}, {{entries - 2, 7}, {entries - 1, 5}}));
    EXPECT_TRUE(rows.has({{entries - 3, 0}, {entries - 2, 1}, {entries - 1, 0}}));
}

/// Rows of 4096 entries, in columns 1 and 0 by turns, past position 2^31.
struct AlternatingRows {
    static constexpr std::int64_t length = 4096;
    static constexpr std::int64_t rows = two_to_31 / length + 2;
    static constexpr std::int64_t entries = rows * length;

    [[nodiscard]] testing::AssertionResult is_sorted() const {
        Values sorted_row(length / 2, 7);
        sorted_row.resize(length, 5);
        if (auto result = values.repeats(sorted_row); !result) return result;
        return cols.has({{two_to_31, 0}, {entries - length / 2 - 1, 0}, {entries - 1, 1}});
    }

    Array offsets{WAVEBLAS_I64, rising(rows + 1, 0, length)};
    HugeArray cols{WAVEBLAS_I32, entries, {1, 0}};
    HugeArray values{WAVEBLAS_I8, entries, {5, 7}};
};

TEST_F(HugeConversions, CsrSortAndValidationPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(32);
    const AlternatingRows matrix;
    const auto a = sparse_view(WAVEBLAS_CSR, AlternatingRows::rows, 2, matrix.offsets, matrix.cols,
                               matrix.values);
    const auto findings = [&] {
        std::uint32_t found = ~0U;
        EXPECT_TRUE(runs(waveblas_sparse_validate, a, WAVEBLAS_FOUND_UNSORTED_LINE, &found));
        return found;
    };
    ASSERT_TRUE(runs(waveblas_sparse_sort, a));
    EXPECT_TRUE(matrix.is_sorted());
    EXPECT_EQ(findings(), 0);
    matrix.cols.set({{a.entries - 1, 0}});
    EXPECT_EQ(findings(), WAVEBLAS_FOUND_UNSORTED_LINE);
    matrix.cols.set({{a.entries - 1, 2}});
    EXPECT_EQ(findings(), WAVEBLAS_FOUND_BAD_INDEX);
    ASSERT_TRUE(runs(waveblas_set_checking, 1));
    EXPECT_TRUE(refuses(waveblas_sparse_sort(handle(), a), WAVEBLAS_INVALID_INDEX,
                        "a.col_indices[2147491839] is 2"));
}

TEST_F(HugeConversions, RowIndicesAndCooSortPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(48);
    const AlternatingRows matrix;
    constexpr std::int64_t m = AlternatingRows::rows;
    constexpr std::int64_t entries = AlternatingRows::entries;
    const HugeArray rows(WAVEBLAS_I32, entries);
    ASSERT_TRUE(runs(waveblas_offsets_to_indices, matrix.offsets, 0, rows));
    EXPECT_TRUE(rows.has({{two_to_31 - 1, m - 3}, {two_to_31, m - 2}, {entries - 1, m - 1}}));

    const auto coo = sparse_view(WAVEBLAS_COO, m, 2, rows, matrix.cols, matrix.values);
    ASSERT_TRUE(runs(waveblas_sparse_sort, coo));
    EXPECT_TRUE(matrix.is_sorted());

    const Array offsets(WAVEBLAS_I64, Values(m + 1, 9));
    ASSERT_TRUE(runs(waveblas_indices_to_offsets, rows, 0, offsets));
    EXPECT_TRUE(offsets.bits() == matrix.offsets.bits());
}

TEST_F(HugeConversions, IdentityPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(33);
    constexpr std::int64_t n = two_to_32 + 3;
    const HugeArray p(WAVEBLAS_I64, n + 1, {-1});
    ASSERT_TRUE(runs(waveblas_identity_permutation, p.part(0, n)));
    EXPECT_TRUE(p.has({{2, 2}, {two_to_31, two_to_31}, {n - 1, n - 1}, {n, -1}}));
}

class HugeSparseToDense : public DeviceTest {
protected:
    /// Converts an n x n matrix with entries at (0, n - 1) and (n - 1, 1) from every format.
    void expect_corners_land(std::int64_t n, std::int64_t ld, bool check_the_rest) const {
        constexpr waveblas_type i8 = WAVEBLAS_I8;
        const auto last = static_cast<double>(n - 1);
        Values starts(n + 1, 1);
        starts.front() = 0;
        starts.back() = 2;
        const Array offsets(WAVEBLAS_I32, starts);
        const Array rows(WAVEBLAS_I32, {0, last});
        const Array cols(WAVEBLAS_I32, {last, 1});
        const Array values(i8, {5, 6});
        const auto csr = sparse_view(WAVEBLAS_CSR, n, n, offsets, cols, values);
        const auto coo = sparse_view(WAVEBLAS_COO, n, n, rows, cols, values);

        const HugeArray b(i8, (n - 1) * ld + n);
        const Exceptions plain{{(n - 1) * ld, 5}, {n - 1 + ld, 6}};
        const Exceptions transposed{{n - 1, 5}, {(n - 1) * ld + 1, 6}};
        for (const auto& [a, entries] :
             {std::pair{csr, plain}, {waveblas_sparse_transposed(csr), transposed}, {coo, plain}}) {
            b.fill({9});
            ASSERT_TRUE(runs(waveblas_sparse_to_dense, a, b.block(0, n, n, ld)));
            EXPECT_TRUE(b.has({{(n - 1) * ld + n - 1, 0}}));
            EXPECT_TRUE(check_the_rest ? b.repeats({0}, entries) : b.has(entries))
                << "format " << a.format;
        }
    }
};

TEST_F(HugeSparseToDense, ZeroFillPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(3);
    expect_corners_land(46341, 46341, true);
}

TEST_F(HugeSparseToDense, ZeroFillPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(5);
    expect_corners_land(65537, 65537, true);
}

TEST_F(HugeSparseToDense, LeadingDimensionOf2To30) {
    SKIP_WITHOUT_GIBIBYTES(5);
    expect_corners_land(5, two_to_30, false);
}

}  // namespace
}  // namespace waveblas::clients::conversions_huge_test
