// Conversions whose positions or count of entries do not fit in 32 bits.
#include <cstdint>
#include <vector>

#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/huge.hpp"

namespace waveblas::clients::conversions_huge_test {
namespace {

using HugeConversions = DeviceTest;

TEST_F(HugeConversions, DenseElementsPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(6);
    constexpr std::int64_t cols = two_to_31 + 5;
    const HugeArray a_data(WAVEBLAS_I8, 2 * cols);
    a_data.fill({0});
    a_data.set({{0, 1}, {2 * cols - 1, 2}});
    for (const auto& a : {waveblas_row_major(WAVEBLAS_I8, a_data.data(), 2, cols, cols),
                          waveblas_col_major(WAVEBLAS_I8, a_data.data(), 2, cols, 2)}) {
        const Array counts(WAVEBLAS_I64, {9, 9});
        const Array total(WAVEBLAS_I32, {9});
        const Array offsets(WAVEBLAS_I64, {9, 9, 9});
        const Array indices(WAVEBLAS_I64, {9, 9});
        const Array values(WAVEBLAS_I8, {9, 9});
        ASSERT_TRUE(
            succeeds(waveblas_count_nonzeros(handle(), a, counts.vector(), total.result())));
        ASSERT_TRUE(succeeds(waveblas_dense_to_sparse(
            handle(), a, counts.vector(),
            waveblas_csr(WAVEBLAS_I8, 2, cols, 2, offsets.data(), indices.data(), values.data(),
                         waveblas_indexing64(0)))));
        EXPECT_TRUE(total.holds({2}));
        EXPECT_TRUE(offsets.holds({0, 1, 2}));
        EXPECT_TRUE(indices.holds({0, cols - 1.0}));
        EXPECT_TRUE(values.holds({1, 2}));
    }
}

TEST_F(HugeConversions, TotalPast31BitsNeedsI64) {
    SKIP_WITHOUT_GIBIBYTES(13);
    constexpr std::int64_t side = 46341;
    const HugeArray ones(WAVEBLAS_I8, side * side);
    ones.fill({1});
    const auto count = [&](waveblas_type type, void* total) {
        return waveblas_count_nonzeros(
            handle(), waveblas_row_major(WAVEBLAS_I8, ones.data(), side, side, side),
            waveblas_dense_vector(WAVEBLAS_I32, nullptr, 0, 1), waveblas_host_result(type, total));
    };
    std::int64_t total = 0;
    EXPECT_TRUE(refuses(count(WAVEBLAS_I32, &total), WAVEBLAS_INVALID_SIZE, "too much for i32"));
    const Array counts(WAVEBLAS_I32, std::vector<Value>(side, 7));
    const Array narrow(WAVEBLAS_I32, {0});
    const auto matrix = waveblas_row_major(WAVEBLAS_I8, ones.data(), side, side, side);
    EXPECT_EQ(waveblas_count_nonzeros(handle(), matrix, counts.vector(),
                                      waveblas_host_result(WAVEBLAS_I32, &total)),
              WAVEBLAS_INVALID_SIZE);
    EXPECT_TRUE(counts.holds(std::vector<Value>(side, 7)));
    EXPECT_TRUE(
        succeeds(waveblas_count_nonzeros(handle(), matrix, counts.vector(), narrow.result())));
    EXPECT_TRUE(narrow.holds({-1}));
    EXPECT_TRUE(succeeds(count(WAVEBLAS_I64, &total)));
    ASSERT_EQ(total, side * side);

    ones.set({{total - 1, 7}});
    const HugeArray offsets(WAVEBLAS_I64, side + 1);
    const HugeArray cols(WAVEBLAS_I32, total);
    const HugeArray values(WAVEBLAS_I8, total);
    ASSERT_TRUE(succeeds(waveblas_dense_to_sparse(
        handle(), waveblas_row_major(WAVEBLAS_I8, ones.data(), side, side, side),
        waveblas_dense_vector(WAVEBLAS_I32, nullptr, 0, 1),
        waveblas_csr(WAVEBLAS_I8, side, side, total, offsets.data(), cols.data(), values.data(),
                     waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 0)))));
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
    const HugeArray cols(WAVEBLAS_I32, entries);
    const HugeArray rows(WAVEBLAS_I32, entries);
    const HugeArray values(WAVEBLAS_I8, entries);
    const HugeArray new_values(WAVEBLAS_I8, entries);
    cols.fill({0});
    values.fill({0});
    cols.set({{0, 1}});
    values.set({{0, 5}, {entries - 1, 7}});
    const waveblas_indexing indexing = waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 0);
    ASSERT_TRUE(succeeds(
        waveblas_sparse_convert(handle(),
                                waveblas_csr(WAVEBLAS_I8, 2, 2, entries, offsets.data(),
                                             cols.data(), values.data(), indexing),
                                waveblas_csc(WAVEBLAS_I8, 2, 2, entries, new_offsets.data(),
                                             rows.data(), new_values.data(), indexing))));
    EXPECT_TRUE(new_offsets.holds({0, entries - 1.0, static_cast<double>(entries)}));
    EXPECT_TRUE(new_values.repeats({0}, {{entries - 2, 7}, {entries - 1, 5}}));
    EXPECT_TRUE(rows.has({{entries - 3, 0}, {entries - 2, 1}, {entries - 1, 0}}));
}

/// Rows of 4096 entries, in columns 1 and 0 by turns, past position 2^31.
struct AlternatingRows {
    static constexpr std::int64_t length = 4096;
    static constexpr std::int64_t rows = two_to_31 / length + 2;
    static constexpr std::int64_t entries = rows * length;

    AlternatingRows() {
        cols.fill({1, 0});
        values.fill({5, 7});
    }

    static std::vector<Value> starts() {
        std::vector<Value> rising(rows + 1);
        for (int row = 0; row <= rows; ++row) rising[row] = static_cast<double>(row * length);
        return rising;
    }

    [[nodiscard]] testing::AssertionResult is_sorted() const {
        Period sorted_row(length / 2, 7);
        sorted_row.resize(length, 5);
        if (auto result = values.repeats(sorted_row); !result) return result;
        return cols.has({{two_to_31, 0}, {entries - length / 2 - 1, 0}, {entries - 1, 1}});
    }

    Array offsets{WAVEBLAS_I64, starts()};
    HugeArray cols{WAVEBLAS_I32, entries};
    HugeArray values{WAVEBLAS_I8, entries};
};

TEST_F(HugeConversions, CsrSortAndValidationPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(32);
    const AlternatingRows matrix;
    const auto a = waveblas_csr(WAVEBLAS_I8, AlternatingRows::rows, 2, AlternatingRows::entries,
                                matrix.offsets.data(), matrix.cols.data(), matrix.values.data(),
                                waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 0));
    const auto findings = [&] {
        std::uint32_t found = ~0U;
        EXPECT_TRUE(
            succeeds(waveblas_sparse_validate(handle(), a, WAVEBLAS_FOUND_UNSORTED_LINE, &found)));
        return found;
    };
    ASSERT_TRUE(succeeds(waveblas_sparse_sort(handle(), a)));
    EXPECT_TRUE(matrix.is_sorted());
    EXPECT_EQ(findings(), 0);
    matrix.cols.set({{a.entries - 1, 0}});
    EXPECT_EQ(findings(), WAVEBLAS_FOUND_UNSORTED_LINE);
    matrix.cols.set({{a.entries - 1, 2}});
    EXPECT_EQ(findings(), WAVEBLAS_FOUND_BAD_INDEX);
    ASSERT_TRUE(succeeds(waveblas_set_checking(handle(), 1)));
    EXPECT_TRUE(refuses(waveblas_sparse_sort(handle(), a), WAVEBLAS_INVALID_INDEX,
                        "a.col_indices[2147491839] is 2"));
}

TEST_F(HugeConversions, RowIndicesAndCooSortPast31Bits) {
    SKIP_WITHOUT_GIBIBYTES(48);
    const AlternatingRows matrix;
    constexpr std::int64_t m = AlternatingRows::rows;
    constexpr std::int64_t entries = AlternatingRows::entries;
    const HugeArray rows(WAVEBLAS_I32, entries);
    const auto indices = waveblas_dense_vector(WAVEBLAS_I32, rows.data(), entries, 1);
    ASSERT_TRUE(
        succeeds(waveblas_offsets_to_indices(handle(), matrix.offsets.vector(), 0, indices)));
    EXPECT_TRUE(rows.has({{two_to_31 - 1, m - 3}, {two_to_31, m - 2}, {entries - 1, m - 1}}));

    ASSERT_TRUE(succeeds(waveblas_sparse_sort(
        handle(), waveblas_coo(WAVEBLAS_I8, m, 2, entries, rows.data(), matrix.cols.data(),
                               matrix.values.data(), waveblas_indexing32(0)))));
    EXPECT_TRUE(matrix.is_sorted());

    const Array offsets(WAVEBLAS_I64, std::vector<Value>(m + 1, 9));
    ASSERT_TRUE(succeeds(waveblas_indices_to_offsets(handle(), indices, 0, offsets.vector())));
    EXPECT_TRUE(offsets.bits() == matrix.offsets.bits());
}

TEST_F(HugeConversions, IdentityPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(33);
    constexpr std::int64_t n = two_to_32 + 3;
    const HugeArray p(WAVEBLAS_I64, n + 1);
    p.fill({-1});
    ASSERT_TRUE(succeeds(waveblas_identity_permutation(
        handle(), waveblas_dense_vector(WAVEBLAS_I64, p.data(), n, 1))));
    EXPECT_TRUE(p.has({{2, 2}, {two_to_31, two_to_31}, {n - 1, n - 1}, {n, -1}}));
}

class HugeSparseToDense : public DeviceTest {
protected:
    /// Converts an n x n matrix with entries at (0, n - 1) and (n - 1, 1) from every format.
    void expect_corners_land(std::int64_t n, std::int64_t ld, bool check_the_rest) const {
        constexpr waveblas_type i8 = WAVEBLAS_I8;
        const auto last = static_cast<double>(n - 1);
        std::vector<Value> starts(n + 1, 1);
        starts.front() = 0;
        starts.back() = 2;
        const Array offsets(WAVEBLAS_I32, starts);
        const Array rows(WAVEBLAS_I32, {0, last});
        const Array cols(WAVEBLAS_I32, {last, 1});
        const Array values(i8, {5, 6});
        const auto csr = waveblas_csr(i8, n, n, 2, offsets.data(), cols.data(), values.data(),
                                      waveblas_indexing32(0));
        const auto coo = waveblas_coo(i8, n, n, 2, rows.data(), cols.data(), values.data(),
                                      waveblas_indexing32(0));

        const HugeArray b(i8, (n - 1) * ld + n);
        const Exceptions plain{{(n - 1) * ld, 5}, {n - 1 + ld, 6}};
        const Exceptions transposed{{n - 1, 5}, {(n - 1) * ld + 1, 6}};
        for (const auto& [a, entries] :
             {std::pair{csr, plain}, {waveblas_sparse_transposed(csr), transposed}, {coo, plain}}) {
            b.fill({9});
            ASSERT_TRUE(succeeds(
                waveblas_sparse_to_dense(handle(), a, waveblas_col_major(i8, b.data(), n, n, ld))));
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
