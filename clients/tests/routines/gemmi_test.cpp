#include "tests/support/fixture.hpp"

namespace waveblas::clients::gemmi_test {
namespace {

/// Three huge rows among ordinary ones, so that their column tile is cut across blocks. The empty
/// rows between them lie just where the cuts fall.
auto matrix_with_heavy_tile(std::int64_t ordinary_rows, std::int64_t ordinary_length) {
    std::vector<std::int64_t> lengths{8192, 0, 0, 8192, 0, 4097};
    lengths.resize(lengths.size() + for_this_device(ordinary_rows), ordinary_length);
    return share(matrix_with_row_lengths(lengths, 8192));
}

class Gemmi : public RoutineTest<"gemmi"> {
protected:
    /// Runs `parameters` with B^T stored by rows, which the kernels read directly, and by columns.
    void expect_both_formats_verify(const Parameters& parameters) const {
        expect_formats_verify("gemmi", typed(parameters), compressed_formats);
    }
};
INSTANTIATE_FOR(Gemmi, float_types);

TEST_P(Gemmi, EveryPairOfOps) {
    const auto matrix = share(matrix_with_density(29, 43, 0.2));
    for (const auto& [op_a, op_b] : combinations(ops, ops)) {
        expect_both_formats_verify({.matrix = matrix, .m = 20, .op_a = op_a, .op_b = op_b});
    }
}

TEST_P(Gemmi, EveryMixOfLayouts) {
    const auto matrix = share(matrix_with_density(70, 45, 0.1));
    for (const auto& [a, c] : combinations(orders, orders)) {
        for (const auto& [m, padding] : {std::pair{1, 2}, {40, 0}, {40, 8}, {40, 1}, {37, 3}}) {
            expect_both_formats_verify({.matrix = matrix,
                                        .m = m,
                                        .a = {.order = a, .padding = padding},
                                        .c = {.order = c, .padding = padding}});
        }
    }
}

TEST_P(Gemmi, EveryIndexPairAndBase) {
    const auto matrix = share(power_law_matrix(60, 900, 2500));
    for (const auto& [storage, m] : combinations(indexings(), {1, 7, 40})) {
        expect_both_formats_verify({.matrix = matrix, .m = m, .beta = {0}, .sparse = storage});
    }
}

TEST_P(Gemmi, EveryWidthOfA) {
    const auto matrix = share(matrix_with_density(37, 90, 0.15));
    for (const int m :
         {0, 1, 2, 3, 4, 5, 8, 12, 16, 24, 31, 32, 33, 64, 65, 100, 128, 256, 257, 520, 1032}) {
        EXPECT_TRUE(verifies({.matrix = matrix, .m = m, .beta = {0}}));
    }
}

// Columns of `a` are read too seldom to be worth an aligned copy.
TEST_P(Gemmi, OddWidthsAroundAStretchOfInterleavedRows) {
    for (const auto& matrix :
         {share(matrix_with_density(37, 90, 0.15)), share(power_law_matrix(60, 900, 200))}) {
        for (const auto& [m, order] :
             combinations({13, 17, 33, 47, 49, 63, 65, 81, 127, 131}, orders))
            EXPECT_TRUE(verifies({.matrix = matrix, .m = m, .c = {.order = order}}));
    }
}

// In f32 these are read in pairs, unless `a` splits those; `c` may split them or not.
TEST_P(Gemmi, EvenWidthsAtEachAlignment) {
    for (const auto& matrix :
         {share(matrix_with_density(37, 90, 0.15)), share(power_law_matrix(60, 900, 2500))}) {
        for (const auto& [m, a, c] : combinations({2, 6, 10, 38}, {0, 1, 2}, {0, 1})) {
            EXPECT_TRUE(verifies(
                {.matrix = matrix, .m = m, .a = {.misalignment = a}, .c = {.padding = c}}));
        }
    }
}

TEST_P(Gemmi, EveryShortRowLength) {
    std::vector<std::int64_t> lengths(70);
    for (int row = 0; row < std::ssize(lengths); ++row) lengths[row] = row;
    const auto matrix = share(matrix_with_row_lengths(lengths, 75));
    for (const int m : {1, 8, 32, 136}) expect_both_formats_verify({.matrix = matrix, .m = m});
}

TEST_P(Gemmi, MisalignedArrays) {
    const auto matrix = share(matrix_with_density(33, 50, 0.2));
    for (const auto& [a, b, c] : {std::array{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 3, 2}}) {
        expect_both_formats_verify({.matrix = matrix,
                                    .m = 32,
                                    .sparse = {.value_misalignment = b, .index_misalignment = b},
                                    .a = {.misalignment = a},
                                    .c = {.misalignment = c}});
    }
}

TEST_P(Gemmi, EveryKindAndTypeOfScalar) {
    const auto matrix = share(matrix_with_density(12, 15, 0.3));
    for (const ScalarParameters& scalar : scalars_for(type(), {0.3, -1.7})) {
        expect_both_formats_verify({.matrix = matrix, .m = 8, .alpha = scalar});
        expect_both_formats_verify({.matrix = matrix, .m = 8, .beta = scalar});
    }
}

TEST_P(Gemmi, AnOperandWithAZeroScalarIsUnread) {
    const auto matrix = share(power_law_matrix(30, 2000, 5000));
    for (const auto& [alpha, beta] : scalar_pairs({{1.5, 0}, {0, 1.5}, {0, 1}, {0, -0.0}})) {
        expect_both_formats_verify(
            {.matrix = matrix, .m = 8, .alpha = alpha, .beta = beta, .c = {.padding = 8}});
    }
}

TEST_P(Gemmi, ZeroAlphaAndUnitBetaChangeNothing) {
    const auto matrix = share(matrix_with_density(7, 8, 0.5));
    for (const auto kind : scalar_kinds)
        EXPECT_TRUE(is_identity("gemmi", kind, {.type = type(), .matrix = matrix, .m = 9}));
}

TEST_P(Gemmi, EmptyMatrixStillScalesTheOutput) {
    for (const auto& [n, k] : {std::pair{0, 0}, {0, 5}, {5, 0}, {300, 7}}) {
        for (const auto& beta : {ScalarParameters{0}, ScalarParameters{{-0.7, 0.6}}}) {
            expect_both_formats_verify({.matrix = share(uniform_matrix(n, k, 0)),
                                        .m = 6,
                                        .beta = beta,
                                        .sparse = {.base = 1},
                                        .c = {.padding = 1}});
        }
    }
}

TEST_P(Gemmi, NoInnerDimensionKeepsPadding) {
    constexpr double padding = 99;
    const Array c(type(), {1, 2, padding, 3, 4, padding});
    const auto a = waveblas_col_major(type(), nullptr, 2, 0, 2);
    const SparseArrays b(WAVEBLAS_CSC, type(), 0, 2, {0, 0, 0}, {}, {});
    ASSERT_TRUE(runs(waveblas_gemmi, one, a, b, two, c.block(0, 2, 2, 3)));
    EXPECT_TRUE(c.holds({2, 4, padding, 6, 8, padding}));
}

TEST_P(Gemmi, EmptyRowsBesideLongOnes) {
    std::vector<std::int64_t> lengths(41);
    for (int row = 1; row < std::ssize(lengths); row += 2) lengths[row] = 200;
    const auto matrix = share(matrix_with_row_lengths(lengths, 230));
    for (const int m : {3, 32})
        expect_both_formats_verify({.matrix = matrix, .m = m, .beta = {0}, .sparse = {.base = 1}});
}

TEST_P(Gemmi, EvenRowsWithSomeEmpty) {
    // Rows of like length go to a group each, or in a few segments if a block has too few.
    for (const auto& [length, rows] : combinations({41, 203}, {19, 150})) {
        std::vector<std::int64_t> lengths(for_this_device(rows), length);
        for (int row = 2; row < std::ssize(lengths); row += 5) lengths[row] = 0;
        const auto matrix = share(matrix_with_row_lengths(lengths, 300));
        for (const int m : {3, 64}) {
            EXPECT_TRUE(verifies({.matrix = matrix, .m = m, .sparse = {.base = 1}}));
        }
    }
}

// Groups loop over short even rows once those fill the device twice over. One long row sends its
// column tile down the other path.
TEST_P(Gemmi, ManyShortEvenRows) {
    std::vector<std::int64_t> lengths(for_this_device(1203), 5);
    lengths[7] = 0;
    lengths[700] = 90;
    const auto matrix = share(matrix_with_row_lengths(lengths, 100));
    for (const int packs : {17, 32})
        EXPECT_TRUE(verifies({.matrix = matrix, .m = packs * 16 / format_of(type()).bytes()}));
}

// Widths that leave groups part empty are staged: in one slice or several, with a thread for each
// column or for a segment. One tile has too many entries for that, and one too long a row.
TEST_P(Gemmi, StagedTilesBesideUnevenOnes) {
    for (const auto& [length, rows] : {std::pair{5, 900}, {70, 90}}) {
        std::vector<std::int64_t> lengths(for_this_device(rows), length);
        std::fill_n(lengths.begin() + 20, 16, 4 * length);
        lengths[3] = 0;
        lengths[rows - 9] = 600;
        const auto matrix = share(matrix_with_row_lengths(lengths, 900));
        for (const auto& [m, order] : combinations({2, 4, 7, 13, 24, 141}, orders)) {
            EXPECT_TRUE(
                verifies({.matrix = matrix, .m = m, .a = {.order = order}, .c = {.order = order}}));
        }
    }
}

// Teams take an uneven tile in one round or in several, and a heavy one in splits.
TEST_P(Gemmi, UnevenStagedTilesOfEveryWeight) {
    std::vector<std::int64_t> lengths(for_this_device(900), 5);
    for (int tile = 0; tile < 6; ++tile) lengths[140 * tile + 9] = 60 * std::pow(2.7, tile);
    const auto matrix = share(matrix_with_row_lengths(lengths, 9000));
    for (const int m : {2, 3, 10, 21, 24, 35}) EXPECT_TRUE(verifies({.matrix = matrix, .m = m}));
}

// A column of C that is one lane's work: a single row, or a single pack.
TEST_P(Gemmi, ThinAWithRowsAcrossRunsAndTiles) {
    const std::vector<std::int64_t> lengths{0, 31, 33, 64, 65, 0, 1000, 1, 2048, 3, 700};
    const auto matrix = share(matrix_with_row_lengths(lengths, 2100));
    for (const std::int64_t m : {std::int64_t{1}, 16 / format_of(type()).bytes()}) {
        for (const Op op : {Op::none, Op::conjugate}) {
            expect_both_formats_verify(
                {.matrix = matrix, .m = m, .op_a = op, .sparse = {.base = 1}});
        }
        expect_both_formats_verify(
            {.matrix = matrix, .m = m, .alpha = {0, WAVEBLAS_SCALAR_DEVICE}});
    }
}

// One row is left to spmv, unless its sums are too long to make by atomics.
TEST_P(Gemmi, OneRowWithLongSums) {
    const std::vector<std::int64_t> lengths{4500, 5000};
    const auto matrix = share(matrix_with_row_lengths(lengths, 5000));
    expect_both_formats_verify({.matrix = matrix, .m = 1});
}

// A small product is staged however long its rows are, and so cuts them as far as it may.
TEST_P(Gemmi, AFewLongRowsAndANarrowA) {
    for (const auto& [length, m] : combinations({300, 600, 1100}, {2, 3})) {
        const std::vector<std::int64_t> lengths(m - 1, length);
        EXPECT_TRUE(verifies({.matrix = share(matrix_with_row_lengths(lengths, 1200)),
                              .m = m,
                              .a = {.padding = 1}}));
    }
}

// Staged, a group for each column, and with the block that fills a processor.
TEST_P(Gemmi, ManyLongRowsAndANarrowA) {
    std::vector<std::int64_t> lengths(for_this_device(70), 100);
    lengths[5] = 0;
    lengths[50] = 390;
    const auto matrix = share(matrix_with_row_lengths(lengths, 400));
    for (const std::int64_t m : {2, 3, 11, 35}) EXPECT_TRUE(verifies({.matrix = matrix, .m = m}));
}

// Long rows that share few columns make the slices of a wide A narrower than a wavefront.
TEST_P(Gemmi, LongRowsThatSeldomMeet) {
    const std::vector<std::int64_t> lengths(for_this_device(40), 100);
    const auto matrix = share(matrix_with_row_lengths(lengths, 1200));
    for (const int packs : {64, 65}) {
        EXPECT_TRUE(
            verifies({.matrix = matrix, .m = packs * 16 / format_of(type()).bytes(), .beta = {0}}));
    }
}

TEST_P(Gemmi, HeavyTileAmongShortOrLongRows) {
    for (const auto& matrix : {matrix_with_heavy_tile(1000, 2), matrix_with_heavy_tile(100, 100)}) {
        for (const int m : {1, 3, 8})
            expect_both_formats_verify({.matrix = matrix, .m = m, .sparse = {.base = 1}});
    }
}

TEST_P(Gemmi, PowerLawRows) {
    for (const RowOrder order : {RowOrder::scattered, RowOrder::longest_first}) {
        const auto matrix = share(power_law_matrix(1500, 6000, 30'000, order));
        for (const int m : {5, 32}) expect_both_formats_verify({.matrix = matrix, .m = m});
    }
}

TEST_P(Gemmi, Stencil) {
    expect_both_formats_verify({.matrix = share(stencil_matrix(11, 9, 10)), .m = 32, .beta = {0}});
}

TEST_P(Gemmi, NearlyDenseMatrix) {
    for (const double density : {0.3, 1.0}) {
        const auto matrix = share(matrix_with_density(70, 130, density));
        // Columns that are read this often are worth copying to an aligned place, if they lack one.
        for (const int m : {136, 37})
            expect_both_formats_verify({.matrix = matrix, .m = m, .beta = {0}});
    }
}

TEST_P(Gemmi, UnsortedAndRepeatedEntries) {
    const auto matrix = share(with_repeats(power_law_matrix(50, 700, 2000), 5));
    for (const int m : {3, 64})
        expect_both_formats_verify(
            {.matrix = matrix, .m = m, .beta = {0}, .sparse = {.shuffled = true}});
}

TEST_P(Gemmi, CoordinatesInAnyOrder) {
    const auto matrix = share(with_repeats(power_law_matrix(50, 300, 700), 2));
    for (const auto& [op_b, m] : combinations(ops, {3, 40})) {
        EXPECT_TRUE(verifies(
            {.matrix = matrix,
             .m = m,
             .op_b = op_b,
             .sparse = {.format = WAVEBLAS_COO, .base = m % 2, .shuffled = conjugates(op_b)}}));
    }
}

TEST_P(Gemmi, OnePositionStoredFiveTimesAddsUp) {
    const Array a(type(), {1, 2});
    for (const auto format : compressed_formats) {
        const Array c(type(), {nan, nan});
        const SparseArrays b(format, type(), 1, 1, {0, 5}, {0, 0, 0, 0, 0}, {1, 2, 3, 4, 5});
        ASSERT_TRUE(runs(waveblas_gemmi, one, a.matrix(2, 1), b, zero, c.matrix(2, 1)));
        EXPECT_TRUE(c.holds({15, 30}));
    }
}

// A kernel that pads a row with zero entries, at column 0 or any other, would bring in the NaN.
TEST_P(Gemmi, OnlyStoredEntriesTouchA) {
    const Array a(type(), {nan, 2, nan});
    const Array c(type(), {7, 7, 7});
    const SparseArrays b(WAVEBLAS_CSC, type(), 3, 3, {0, 1, 1, 2}, {1, 2}, {3, 0});
    ASSERT_TRUE(runs(waveblas_gemmi, one, a.matrix(1, 3), b, one, c.matrix(1, 3)));
    const Value stored_zero_times_nan(nan, format_of(type()).is_complex() ? nan : 0);
    EXPECT_TRUE(c.holds({13, 7, stored_zero_times_nan}));
}

/// Cases too large to run in every type. In f64, the bound notices one term missing from any sum.
using GemmiAtScale = DeviceTest;

TEST_F(GemmiAtScale, SeventyThousandColumns) {
    const auto matrix = share(uniform_matrix(70'000, 50, 90'000));
    expect_formats_verify("gemmi", {.matrix = matrix, .m = 2, .beta = {0}}, compressed_formats);
}

// Each column of `a` is read often enough to be copied to an aligned one first.
TEST_F(GemmiAtScale, AnOddWidthInALargeProduct) {
    EXPECT_TRUE(verifies("gemmi", {.matrix = share(matrix_with_density(300, 250, 0.8)), .m = 147}));
}

TEST_F(GemmiAtScale, LongRowsInEveryPlace) {
    const std::vector<std::vector<std::int64_t>> row_lengths{
        {40'000},
        {0, 0, 40'000, 0},
        {30'000, 1, 0, 2, 30'001},
        // Empty rows just where work is cut, at multiples of a power of two.
        {8192, 0, 0, 4096, 0, 4096, 0, 16'384, 0},
        {9000, 9001, 8192, 4096, 4097, 2048, 1024, 1023, 512, 513, 256, 255}};
    for (const auto& lengths : row_lengths) {
        const auto matrix = share(matrix_with_row_lengths(lengths, 40'000));
        for (const int m : {1, 8, 35}) {
            EXPECT_TRUE(verifies("gemmi", {.type = WAVEBLAS_F64, .matrix = matrix, .m = m}));
        }
    }
}

TEST_F(GemmiAtScale, HeavyTileInSeveralSlices) {
    for (const auto& matrix : {matrix_with_heavy_tile(1000, 2), matrix_with_heavy_tile(100, 100)}) {
        for (const int m : {35, 66, 130}) {
            EXPECT_TRUE(verifies("gemmi", {.type = WAVEBLAS_F64, .matrix = matrix, .m = m}));
        }
    }
}

// As when a caller passes the capacity of its arrays, or a stale count: rocSPARSE ignores it.
TEST_F(GemmiAtScale, AWrongCountSpoilsNeitherThisCallNorTheNext) {
    constexpr int capacity = 100'000;
    const Array ones(WAVEBLAS_F32, Values(capacity, 1));
    const Array rows(WAVEBLAS_I32, Values(capacity, 0));
    const Array c(WAVEBLAS_F32, {nan});
    for (const auto& [used, count] : {std::pair{capacity * 0.75, capacity},
                                      {capacity, 10},
                                      {capacity, capacity / 2},
                                      {capacity, capacity}}) {
        const Array offsets(WAVEBLAS_I32, {0, used});
        auto b = sparse_view(WAVEBLAS_CSC, capacity, 1, offsets, rows, ones);
        b.entries = count;
        ASSERT_TRUE(runs(waveblas_gemmi, one, ones.matrix(1, capacity), b, zero, c.matrix(1, 1)));
        EXPECT_TRUE(c.holds({used}));
    }
}

// Added one by one to a C this large, every term would be rounded away.
TEST_F(GemmiAtScale, ManyTermsInOneColumnAreSummedFirst) {
    constexpr int terms = 20'000;
    const SparseArrays b(WAVEBLAS_CSR, WAVEBLAS_F32, 1, 1, {0, terms}, Values(terms, 0),
                         Values(terms, 1));
    const Array c(WAVEBLAS_F32, {0x1p24});
    ASSERT_TRUE(runs(waveblas_gemmi, one, b.values.matrix(1, 1), b, one, c.matrix(1, 1)));
    EXPECT_TRUE(c.holds({0x1p24 + terms}));
}

TEST_F(GemmiAtScale, SliceOfALargerMatrix) {
    constexpr int skipped = 30'000;
    constexpr int heavy = 20'000;
    constexpr int entries = skipped + heavy + 2;
    const Values offsets{skipped, skipped + heavy, entries}, ones(entries, 1);
    for (const int m : {1, 8, 36}) {
        const Array a(WAVEBLAS_F32, Values(heavy * m, 1));
        const auto expect_columns = [&](waveblas_format format, int k, double first,
                                        double second) {
            SparseArrays b(format, WAVEBLAS_F32, k, 2, offsets, ones, ones);
            b.view.entries = heavy + 2;
            const Array c(WAVEBLAS_F32, Values(2 * m, nan));
            ASSERT_TRUE(runs(waveblas_gemmi, one, a.matrix(m, k), b, zero, c.matrix(m, 2)));
            Values expected(m, first);
            expected.insert(expected.end(), m, second);
            EXPECT_TRUE(c.holds(expected)) << "m = " << m;
        };
        expect_columns(WAVEBLAS_CSC, heavy, heavy, 2);
        expect_columns(WAVEBLAS_CSR, 2, 0, heavy + 2);
    }
}

TEST_F(GemmiAtScale, PowerLawThatFillsTheDevice) {
    const std::int64_t n = for_this_device(10'000);
    for (const RowOrder order : {RowOrder::scattered, RowOrder::longest_first}) {
        const auto matrix = share(power_law_matrix(n, n, 16 * n, order));
        expect_formats_verify("gemmi",
                              {.type = WAVEBLAS_F64, .matrix = matrix, .m = 16, .beta = {0}},
                              compressed_formats);
    }
}

TEST_F(GemmiAtScale, FiftyRunsGiveTheSameBits) {
    for (const auto& matrix : {share(matrix_with_density(1000, 1000, 0.25)),
                               share(power_law_matrix(100, 10'000, 20'000))}) {
        EXPECT_TRUE(repeats_its_bits(Case("gemmi", {.matrix = matrix, .m = 4, .beta = {0}}), 50));
    }
}

}  // namespace
}  // namespace waveblas::clients::gemmi_test
