// The kernels of spgemm and spgeam, on rows that are aimed at each. Values are small integers, so
// results are exact.
#include <map>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::sparse_rows_test {
namespace {

using std::int64_t;
using Row = std::vector<int64_t>;
using Rows = std::vector<Row>;
using Sums = std::vector<std::map<int64_t, double>>;

double value_at(size_t row, size_t place) {
    return static_cast<double>(1 + (row + 2 * place) % 3);
}

Row spaced(int64_t count, int64_t first, int64_t step) {
    Row row;
    for (int64_t i = 0; i < count; ++i) row.push_back(first + i * step);
    return row;
}

/// Row `i` has `1 + i % longest` entries.
Rows staircase(int64_t rows, int64_t longest, int64_t step, int64_t cols) {
    Rows all;
    for (int64_t i = 0; i < rows; ++i)
        all.push_back(spaced(1 + i % longest, i % (cols - longest * step), step));
    return all;
}

class SparseRows : public TypedTest {
protected:
    void expect_product(const Rows& left, const Rows& right, int64_t cols) const {
        Sums sums(left.size());
        for (size_t i = 0; i < left.size(); ++i) {
            for (size_t j = 0; j < left[i].size(); ++j)
                add_row(sums[i], right, left[i][j], 2 * value_at(i, j));
        }
        const SparseArrays a = matrix(left, std::ssize(right)), b = matrix(right, cols);
        const auto none = waveblas_csr(type(), std::ssize(left), cols, 0, nullptr, nullptr, nullptr,
                                       b.view.indexing);
        expect_stages_give(sums, cols, [&](auto d, std::uint32_t parts, waveblas_result total) {
            return waveblas_spgemm(handle(), two, a, b, zero, none, d, parts, total);
        });
    }

    void expect_sum(const Rows& first, const Rows& second, int64_t cols) const {
        Sums sums(first.size());
        for (size_t i = 0; i < first.size(); ++i) {
            add_row(sums[i], first, i, 1);
            add_row(sums[i], second, i, 2);
        }
        const SparseArrays a = matrix(first, cols), b = matrix(second, cols);
        expect_stages_give(sums, cols, [&](auto c, std::uint32_t parts, waveblas_result total) {
            return waveblas_spgeam(handle(), one, a, two, b, c, parts, total);
        });
    }

    static SparseArrays matrix(const Rows& rows, int64_t cols) {
        Values offsets{0}, columns, values;
        for (size_t i = 0; i < rows.size(); ++i) {
            for (size_t j = 0; j < rows[i].size(); ++j) {
                columns.emplace_back(rows[i][j]);
                values.emplace_back(value_at(i, j));
            }
            offsets.emplace_back(columns.size());
        }
        return {WAVEBLAS_CSR, type(),  std::ssize(rows),
                cols,         offsets, columns,
                values,       0,       cols > INT32_MAX ? WAVEBLAS_I64 : WAVEBLAS_I32};
    }

private:
    static void add_row(std::map<int64_t, double>& sums, const Rows& rows, size_t row,
                        double factor) {
        for (size_t j = 0; j < rows[row].size(); ++j)
            sums[rows[row][j]] += factor * value_at(row, j);
    }

    /// All at once with a host total, and then one stage at a time with a device total.
    template <class Call>
    void expect_stages_give(const Sums& sums, int64_t cols, Call call) const {
        Values offsets{0}, columns, values;
        for (const auto& row : sums) {
            for (const auto& [column, value] : row) {
                columns.emplace_back(column);
                values.emplace_back(value);
            }
            offsets.emplace_back(columns.size());
        }
        for (const bool at_once : {true, false}) {
            const SparseArrays result(WAVEBLAS_CSR, type(), std::ssize(sums), cols,
                                      Values(offsets.size()), Values(columns.size()),
                                      Values(values.size(), nan), 0,
                                      cols > INT32_MAX ? WAVEBLAS_I64 : WAVEBLAS_I32);
            int64_t total = 0;
            const Array on_device(WAVEBLAS_I64, {0});
            if (at_once) {
                ASSERT_TRUE(succeeds(call(result.view, WAVEBLAS_ALL_PARTS,
                                          waveblas_host_result(WAVEBLAS_I64, &total))));
                EXPECT_EQ(total, std::ssize(columns));
            } else {
                for (const std::uint32_t part :
                     {WAVEBLAS_OFFSETS, WAVEBLAS_INDICES, WAVEBLAS_VALUES})
                    ASSERT_TRUE(succeeds(call(result.view, part, on_device.result())));
            }
            EXPECT_TRUE(result.major.holds(offsets));
            EXPECT_TRUE(result.minor.holds(columns));
            EXPECT_TRUE(result.values.holds(values));
        }
    }
};
INSTANTIATE_FOR(SparseRows, full_precision_types);

TEST_P(SparseRows, ManyShortRowsAreMergedUnlessOneIsLongOrUnsorted) {
    Rows left(for_this_device(2100)), right = staircase(60, 7, 2, 90);
    for (int64_t i = 0; i < std::ssize(left); i += 23) left[i] = spaced(i % 10, i % 30, 3);
    expect_product(left, right, 90);
    if (type() != WAVEBLAS_F32) return;
    Rows with_repeat = right;
    with_repeat[26].push_back(with_repeat[26].back());
    expect_product(left, with_repeat, 90);
    left.back() = spaced(10, 0, 1);
    expect_product(left, right, 90);
}

TEST_P(SparseRows, ALongRowTakesSeveralSegments) {
    const Rows right{spaced(700, 0, 41), spaced(300, 5, 82), {}, spaced(9, 41, 1)};
    expect_product({{3}, {0, 1, 2, 3}, {}, {1, 3}}, right, 30'000);
}

TEST_P(SparseRows, ColumnsMayLieFarApartAndPastThirtyTwoBits) {
    constexpr int64_t cols = int64_t{1} << 40;
    const Rows right{{3, 1 << 21, 5LL << 32, cols - 1}, {3, (1 << 21) - 1, (5LL << 32) + 3}};
    expect_product({{1, 0}, {1}}, right, cols);
    expect_sum(right, {right[1], right[0]}, cols);
}

TEST_P(SparseRows, SortedAddendsOfAnyLengthAndOverlap) {
    Rows first = staircase(50, 9, 2, 900), second = staircase(50, 6, 3, 900);
    second[7] = first[7];
    first[20].clear();
    first[31] = spaced(400, 1, 2);
    second[32] = spaced(290, 0, 3);
    expect_sum(first, second, 900);
    if (type() != WAVEBLAS_F32) return;
    // Every entry of the first has its match, but not in its place.
    std::ranges::reverse(second[7]);
    expect_sum(first, second, 900);
}

TEST_P(SparseRows, NewValuesMayGoToAWiderPattern) {
    const SparseArrays a = matrix({{0, 4}, {1}}, 5), b = matrix({{4}, {}}, 5);
    const SparseArrays c = matrix({{0, 2, 4}, {1, 3}}, 5);
    ASSERT_TRUE(runs(waveblas_spgeam, one, a, two, b, c, WAVEBLAS_VALUES, waveblas_no_result()));
    EXPECT_TRUE(c.values.holds({1, 0, 5, 2, 0}));
}

class SparseRowsOfOneType : public SparseRows {};
INSTANTIATE_FOR(SparseRowsOfOneType, std::array{WAVEBLAS_F32});

TEST_P(SparseRowsOfOneType, ARowWithMoreWordsThanFitAtOnce) {
    expect_product({{0, 1}}, {spaced(2100, 7, 64), spaced(40, 7, 640)}, 200'000);
}

TEST_P(SparseRowsOfOneType, EachKernelSumsInDoublePrecision) {
    const SparseArrays b(WAVEBLAS_CSR, type(), 3, 2, {0, 2, 4, 6}, {0, 1, 0, 1, 0, 1},
                         {0x1p30, 0x1p127, 1, 0x1p127, -0x1p30, -0x1p127});
    // With many rows they are merged.
    for (const int64_t rows : {int64_t{1}, for_this_device(2100)}) {
        Values offsets(rows + 1, 3);
        offsets[0] = 0;
        const SparseArrays a(WAVEBLAS_CSR, type(), rows, 3, offsets, {0, 1, 2}, {1, 1, 1});
        const SparseArrays d(WAVEBLAS_CSR, type(), rows, 2, offsets, {0, 0}, {0, 0});
        const auto none =
            waveblas_csr(type(), rows, 2, 0, nullptr, nullptr, nullptr, b.view.indexing);
        int64_t total = 0;
        EXPECT_TRUE(gives(waveblas_spgemm(handle(), one, a, b, zero, none, d, WAVEBLAS_ALL_PARTS,
                                          waveblas_host_result(WAVEBLAS_I64, &total)),
                          d.values, {1, 0x1p127}));
    }
}

TEST_P(SparseRowsOfOneType, ALeftRowLongEnoughToShareOut) {
    expect_product({spaced(600, 0, 1), {1}}, staircase(600, 3, 40, 5000), 5000);
}

}  // namespace
}  // namespace waveblas::clients::sparse_rows_test
