#include "tests/support/fixture.hpp"

namespace waveblas::clients::ilu0_test {
namespace {

using Pivots = std::array<std::int64_t, 2>;
constexpr std::array factorisations{waveblas_ilu0, waveblas_ic0};

class Ilu0 : public TypedTest {
protected:
    /// The first row with a zero pivot, and the first with a small one.
    [[nodiscard]] Pivots factor(decltype(&waveblas_ilu0) routine, const waveblas_sparse_matrix& a,
                                double threshold = 0, double boost = 0) const {
        const Plan plan(a, waveblas_create_factor_plan);
        Pivots pivots{};
        EXPECT_TRUE(runs(routine, waveblas_sparse_planned(a, plan), waveblas_real(threshold),
                         waveblas_real(boost), waveblas_host_result(WAVEBLAS_I64, pivots.data())));
        return pivots;
    }

    /// 2 x 2, row by row.
    static SparseArrays full(const Values& values, int base = 0) {
        const double first = base;
        return {
            WAVEBLAS_CSR, type(), 2, 2, rising(3, first, 2), {first, first + 1, first, first + 1},
            values,       base};
    }
};
INSTANTIATE_FOR(Ilu0, full_precision_types);

TEST_P(Ilu0, APivotInTheLastRowIsReported) {
    for (const auto& [routine, base] : combinations(factorisations, {0, 1})) {
        const SparseArrays a = full({1, 1, 1, 1}, base);
        EXPECT_EQ(factor(routine, a), (Pivots{1, 1}));
        EXPECT_EQ(a.values.values(), (Values{1, 1, 1, 0}));
    }
}

TEST_P(Ilu0, FillIsDropped) {
    // [2 2 4; 1 3 .; 4 . 9], with its first row stored backwards.
    const SparseArrays a(WAVEBLAS_CSR, type(), 3, 3, {0, 3, 5, 7}, {2, 1, 0, 0, 1, 0, 2},
                         {4, 2, 2, 1, 3, 4, 9});
    EXPECT_EQ(factor(waveblas_ilu0, a), (Pivots{-1, -1}));
    EXPECT_EQ(a.values.values(), (Values{4, 2, 2, 0.5, 2, 2, 1}));
}

TEST_P(Ilu0, ASmallPivotIsBoostedBeforeOtherRowsUseIt) {
    const SparseArrays a = full({0, 2, 8, 5});
    EXPECT_EQ(factor(waveblas_ilu0, a, 0.5, 4), (Pivots{-1, 0}));
    EXPECT_EQ(a.values.values(), (Values{4, 2, 2, 1}));

    a.values.assign({0.5, 2, 1, 5});
    EXPECT_EQ(factor(waveblas_ilu0, a, 0.5), (Pivots{-1, 0}));
    EXPECT_EQ(a.values.values(), (Values{0.5, 2, 2, 1}));
}

TEST_P(Ilu0, AMissingDiagonalIsAZeroPivotAndTheCallEnds) {
    for (const auto routine : factorisations) {
        const SparseArrays a(WAVEBLAS_CSR, type(), 3, 3, {0, 1, 2, 4}, {0, 0, 1, 2}, {1, 1, 1, 1});
        EXPECT_EQ(factor(routine, a, 0, 1), (Pivots{1, 1}));
        EXPECT_FALSE(std::isfinite(a.values.values()[2].real()));
    }
}

TEST_P(Ilu0, AnIndefiniteMatrixHasASmallCholeskyPivot) {
    const SparseArrays a = full({1, 7, 3, 5});
    EXPECT_EQ(factor(waveblas_ic0, a), (Pivots{-1, 1}));
    EXPECT_EQ(a.values.values(), (Values{1, 7, 3, 2}));
}

TEST_P(Ilu0, CholeskyConjugatesTheEarlierRow) {
    if (!format_of(type()).is_complex()) return;
    const Value i(0, 1);
    // L is [1 . .; i 1 .; 2 i 1].
    const SparseArrays a(WAVEBLAS_CSR, type(), 3, 3, {0, 1, 3, 6}, {0, 0, 1, 0, 1, 2},
                         {1, i, 2, 2, -i, 6});
    EXPECT_EQ(factor(waveblas_ic0, a), (Pivots{-1, -1}));
    EXPECT_EQ(a.values.values(), (Values{1, i, 1, 2, i, 1}));
}

TEST_P(Ilu0, SweepsFromZerosReachTheFactors) {
    const SparseArrays a = full({2, 4, 1, 5});
    const Plan plan(a, waveblas_create_factor_plan);
    const Array y(type(), Values(4));
    const Array norms(WAVEBLAS_F32, {9, 9});
    for (int sweep = 0; sweep < 4; ++sweep)
        ASSERT_TRUE(runs(waveblas_ilu0_sweep, waveblas_sparse_planned(a, plan), y, norms.result()));
    EXPECT_EQ(y.values(), (Values{2, 4, 0.5, 3}));
    EXPECT_TRUE(norms.holds({0, 0}));
}

TEST_P(Ilu0, LongRowsAndBlocks) {
    for (const char* routine : {"ilu0", "ic0", "ilu0_sweep"}) {
        EXPECT_TRUE(repeats_its_bits(
            {routine, typed({.matrix = share(power_law_matrix(200, 200, 1500))})}, 2))
            << routine;
        EXPECT_TRUE(verifies(
            routine,
            typed({.matrix = share(star_matrix(6, 3)),
                   .sparse = {.format = WAVEBLAS_BSR, .shuffled = true, .blocks = {3, true}}})));
    }
}

// Each level has a row of every block. The larger blocks take several pieces for a step.
TEST_P(Ilu0, WideLevels) {
    const std::int64_t blocks = for_this_device(33);
    const SparseMatrix diagonal = banded_matrix(blocks, blocks, std::array<std::int64_t, 1>{0});
    for (const auto& [routine, side] : combinations(std::array{"ilu0", "ic0"}, {1, 5, 35})) {
        if (side > 5 && type() != WAVEBLAS_F64) continue;
        EXPECT_TRUE(verifies(routine, typed({.matrix = share(matrix_of_blocks(diagonal, side))})))
            << routine << ' ' << side;
    }
}

// Their diagonals lie in each of two segments, and on both sides of the cut.
TEST_P(Ilu0, FullRowsOfTwoSegments) {
    EXPECT_TRUE(verifies("ilu0", typed({.matrix = share(matrix_with_density(131, 131, 1))})));
}

// Most steps of a hub's row miss most of its segments.
TEST_P(Ilu0, HubsAmongShortRows) {
    std::vector<std::int64_t> lengths(1300, 3);
    lengths[0] = lengths[650] = 400;
    lengths[900] = lengths[1299] = 1200;
    for (const char* routine : {"ilu0", "ic0"}) {
        EXPECT_TRUE(repeats_its_bits(
            {routine, typed({.matrix = share(matrix_with_row_lengths(lengths, 1300))})}, 2))
            << routine;
    }
}

// The last row has just whole segments left of its missing diagonal, or one more entry.
TEST_P(Ilu0, AMissingDiagonalInALongRowIsReported) {
    for (const std::int64_t last : {128, 129, 256}) {
        Values offsets = rising(last + 1), columns = rising(last), values(last, 2);
        offsets.emplace_back(2 * last);
        const Values row = rising(last);
        columns.insert(columns.end(), row.begin(), row.end());
        Values factors = values;
        values.resize(2 * last, 6);
        factors.resize(2 * last, 3);
        const SparseArrays a(WAVEBLAS_CSR, type(), last + 1, last + 1, offsets, columns, values);
        EXPECT_EQ(factor(waveblas_ilu0, a), (Pivots{last, last}));
        EXPECT_TRUE(a.values.holds(factors));
    }
}

// The first row has many segments, and is so long that later ones search it.
TEST_P(Ilu0, AnArrow) {
    constexpr std::int64_t order = 1600;
    Values offsets{0, order}, columns = rising(order), values(order, 1);
    for (std::int64_t row = 1; row < order; ++row) {
        if (row % 100 == 0) {
            columns.emplace_back(0);
            values.emplace_back(2);
        }
        columns.emplace_back(row);
        values.emplace_back(5);
        offsets.emplace_back(columns.size());
    }
    Values factors = values;
    for (size_t i = order; i < values.size(); ++i)
        factors[i] = values[i - 1] == 2.0 ? 3 : values[i];
    const SparseArrays a(WAVEBLAS_CSR, type(), order, order, offsets, columns, values);
    EXPECT_EQ(factor(waveblas_ilu0, a), (Pivots{-1, -1}));
    EXPECT_TRUE(a.values.holds(factors));
}

using FactorPlan = DeviceTest;

TEST_F(FactorPlan, RefusesACountThatItsOffsetsExceed) {
    const SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F32, 2, 2, {0, 1, 900}, {0, 1}, {1, 1});
    waveblas_plan plan = nullptr;
    EXPECT_TRUE(
        refuses(waveblas_create_factor_plan(handle(), a, &plan), WAVEBLAS_INVALID_SIZE, "900"));
}

TEST_F(FactorPlan, RefusesACountBeyondItsOffsetsWithoutReadingThatFar) {
    SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F32, 2, 2, {0, 1, 2}, {0, 1}, {1, 1});
    a.view.entries = 1 << 20;
    waveblas_plan plan = nullptr;
    for (const auto create : {waveblas_create_factor_plan, waveblas_create_solve_plan}) {
        const auto subject =
            create == waveblas_create_solve_plan ? waveblas_sparse_lower(a) : a.view;
        EXPECT_TRUE(refuses(create(handle(), subject, &plan), WAVEBLAS_INVALID_SIZE, "1048576"));
    }
}

TEST_F(FactorPlan, RefusesTwoEntriesAtOnePosition) {
    const SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F32, 2, 2, {0, 3, 4}, {0, 1, 0, 1}, {1, 1, 1, 1});
    waveblas_plan plan = nullptr;
    EXPECT_TRUE(refuses(waveblas_create_factor_plan(handle(), a, &plan), WAVEBLAS_INVALID_INDEX,
                        "two entries at one position"));
    EXPECT_EQ(plan, nullptr);
}

}  // namespace
}  // namespace waveblas::clients::ilu0_test
