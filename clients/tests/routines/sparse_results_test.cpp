// The routines whose output is sparse and written in stages.
#include "tests/support/fixture.hpp"

namespace waveblas::clients::sparse_results_test {
namespace {

constexpr waveblas_type f64 = WAVEBLAS_F64;

waveblas_sparse_matrix nothing(std::int64_t rows, std::int64_t cols) {
    return waveblas_csr(f64, rows, cols, 0, nullptr, nullptr, nullptr, waveblas_indexing32(0));
}

/// A CSR matrix with room for `entries`.
SparseArrays room(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                  waveblas_type index_type = WAVEBLAS_I32) {
    return {WAVEBLAS_CSR,         f64, rows,      cols, Values(rows + 1, 7), Values(entries, 7),
            Values(entries, nan), 0,   index_type};
}

/// Every entry is 1.
SparseArrays ones(std::int64_t rows, std::int64_t cols) {
    Values columns(rows * cols);
    for (std::int64_t i = 0; i < rows * cols; ++i) columns[i] = static_cast<double>(i % cols);
    return {WAVEBLAS_CSR,
            f64,
            rows,
            cols,
            rising(rows + 1, 0, static_cast<double>(cols)),
            columns,
            Values(rows * cols, 1)};
}

class SparseResults : public DeviceTest {
protected:
    [[nodiscard]] waveblas_status multiply(const waveblas_sparse_matrix& a,
                                           const waveblas_sparse_matrix& b,
                                           const waveblas_sparse_matrix& d,
                                           std::uint32_t parts = WAVEBLAS_ALL_PARTS) {
        return waveblas_spgemm(handle(), one, a, b, zero, nothing(d.rows, d.cols), d, parts,
                               counted);
    }

    std::int64_t total = -2;
    const waveblas_result counted = waveblas_host_result(WAVEBLAS_I64, &total);
};

TEST_F(SparseResults, AProductOfUnsortedRowsIsSorted) {
    constexpr int width = 9000;
    Values columns = rising(width, width - 1, -1);
    for (const Value column : rising(width)) columns.push_back(column);
    const SparseArrays a(WAVEBLAS_CSR, f64, 1, 2, {0, 2}, {0, 1}, {1, 2});
    const SparseArrays b(WAVEBLAS_CSR, f64, 2, width, {0, width, 2 * width}, columns,
                         Values(2L * width, 1));
    const SparseArrays d = room(1, width, width);
    ASSERT_TRUE(succeeds(multiply(a, b, d)));
    EXPECT_EQ(total, width);
    EXPECT_TRUE(d.minor.holds(rising(width)));
    EXPECT_TRUE(d.values.holds(Values(width, 3)));
}

TEST_F(SparseResults, AProductWithNoInnerSizeHasNoEntries) {
    const SparseArrays d = room(2, 3, 0);
    ASSERT_TRUE(succeeds(multiply(nothing(2, 0), nothing(0, 3), d)));
    EXPECT_EQ(total, 0);
    EXPECT_TRUE(d.major.holds({0, 0, 0}));
}

TEST_F(SparseResults, ScratchMemoryFollowsTheResultAndNotTheProducts) {
    constexpr int side = 150;
    const SparseArrays a = ones(side, side);
    const SparseArrays d = room(side, side, std::int64_t{side} * side);
    ASSERT_TRUE(succeeds(multiply(a, a, d)));
    EXPECT_TRUE(d.values.holds(Values(d.values.size(), side)));
    size_t bytes = 0;
    ASSERT_TRUE(runs(waveblas_get_workspace_size, &bytes));
    // Less than a byte for each product, although the handle rounds up.
    EXPECT_LT(bytes, side * side * side);
}

TEST_F(SparseResults, TooLittleRoomIsAnErrorAndIsNotOverrun) {
    const SparseArrays a = ones(3, 3);
    const SparseArrays d = room(3, 3, 8);
    EXPECT_TRUE(refuses(multiply(a, a, d), WAVEBLAS_INVALID_SIZE, "9"));

    const Array on_device(WAVEBLAS_I32, {5});
    ASSERT_TRUE(runs(waveblas_spgeam, one, a, one, a, d, WAVEBLAS_ALL_PARTS, on_device.result()));
    EXPECT_TRUE(on_device.holds({-1}));
    EXPECT_TRUE(d.major.holds({0, 0, 0, 0}));
    EXPECT_TRUE(d.minor.holds(Values(8, 7)));
}

TEST_F(SparseResults, ASumAddsRepeatsAndKeepsZeros) {
    const SparseArrays a(WAVEBLAS_CSR, f64, 1, 3, {0, 3}, {2, 0, 2}, {1, 2, 3});
    const SparseArrays b(WAVEBLAS_COO, f64, 1, 3, {0, 0}, {0, 1}, {-2, 5});
    const SparseArrays c = room(1, 3, 3);
    ASSERT_TRUE(runs(waveblas_spgeam, one, a, one, b, c, WAVEBLAS_ALL_PARTS, counted));
    EXPECT_TRUE(c.minor.holds({0, 1, 2}));
    EXPECT_TRUE(c.values.holds({0, 5, 4}));

    a.values.assign({nan, nan, nan});
    ASSERT_TRUE(runs(waveblas_spgeam, zero, a, two, b, c, WAVEBLAS_VALUES, waveblas_no_result()));
    EXPECT_TRUE(c.values.holds({-4, 10, 0}));
}

TEST_F(SparseResults, RowsOfEveryLengthGiveTheSameBitsEveryTime) {
    for (const waveblas_type type : full_precision_types) {
        const Parameters parameters{.type = type,
                                    .matrix = share(power_law_matrix(40, 3000, 4000)),
                                    .n = 100'000,
                                    .entries_b = 9000,
                                    .entries_c = 500,
                                    .sparse = {.shuffled = true}};
        for (const char* routine : {"spgemm", "spgeam"}) {
            Parameters of_values = parameters;
            of_values.parts = WAVEBLAS_VALUES;
            EXPECT_TRUE(repeats_its_bits({routine, of_values}, 2)) << routine;
            if (type == WAVEBLAS_F32) {
                EXPECT_TRUE(verifies(routine, parameters));
            }
        }
    }
}

TEST_F(SparseResults, AFilterKeepsNaNAndDropsTheThresholdItself) {
    const SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_C64, 1, 5, {0, 5}, {4, 3, 2, 1, 0},
                         {{3, 4}, nan, {3, -4.5}, 0, 1e300});
    const SparseArrays b(WAVEBLAS_CSR, WAVEBLAS_C64, 1, 5, {0, 0}, Values(3), Values(3));
    ASSERT_TRUE(runs(waveblas_sparse_filter, a, waveblas_real(5), b, WAVEBLAS_ALL_PARTS, counted));
    EXPECT_TRUE(b.minor.holds({3, 2, 0}));
    EXPECT_TRUE(b.values.holds({nan, {3, -4.5}, 1e300}));
}

TEST_F(SparseResults, ALineLongerThanTheWidthOfEllIsNeverCutUnnoticed) {
    const SparseArrays a(WAVEBLAS_CSR, f64, 2, 2, {0, 2, 3}, {0, 1, 1}, {1, 2, 3});
    const Array indices(WAVEBLAS_I32, {7, 7});
    const Array values(f64, {7, 7});
    const auto b =
        waveblas_ell(f64, 2, 2, 1, indices.data(), values.data(), waveblas_indexing32(0));
    EXPECT_TRUE(refuses(waveblas_sparse_repack(handle(), a, b, WAVEBLAS_ALL_PARTS, counted),
                        WAVEBLAS_INVALID_SIZE, "2"));
    ASSERT_TRUE(runs(waveblas_sparse_repack, a, b, WAVEBLAS_INDICES | WAVEBLAS_VALUES,
                     waveblas_no_result()));
    EXPECT_TRUE(values.holds({nan, 3}));
}

using HugeSparseResults = SparseResults;

TEST_F(HugeSparseResults, ACountPastThirtyOneBitsNeedsWideOffsets) {
    constexpr std::int64_t side = 46'341;
    const SparseArrays column = ones(side, 1);
    const SparseArrays row = ones(1, side);
    EXPECT_TRUE(refuses(multiply(column, row, room(side, side, 0), WAVEBLAS_OFFSETS),
                        WAVEBLAS_INVALID_SIZE, std::to_string(side * side)));
    ASSERT_TRUE(
        succeeds(multiply(column, row, room(side, side, 0, WAVEBLAS_I64), WAVEBLAS_OFFSETS)));
    EXPECT_EQ(total, side * side);
}

}  // namespace
}  // namespace waveblas::clients::sparse_results_test
