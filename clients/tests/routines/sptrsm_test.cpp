#include "tests/support/fixture.hpp"

namespace waveblas::clients::sptrsm_test {
namespace {

/// A triangle with its plan.
struct Planned {
    explicit Planned(const waveblas_sparse_matrix& a)
        : plan(a, waveblas_create_solve_plan), view(waveblas_sparse_planned(a, plan)) {}

    Plan plan;
    waveblas_sparse_matrix view;
};

class Sptrsv : public RoutineTest<"sptrsv"> {
protected:
    /// The real parts of the solution.
    [[nodiscard]] std::vector<double> solution(
        const waveblas_sparse_matrix& a, const Values& right,
        waveblas_result zero_pivot = waveblas_no_result()) const {
        const Array x(type(), right);
        EXPECT_TRUE(runs(waveblas_sptrsv, one, a, x, x, zero_pivot));
        std::vector<double> reals;
        for (const Value value : x.values()) reals.push_back(value.real());
        return reals;
    }
};
INSTANTIATE_FOR(Sptrsv, full_precision_types);

using Reals = std::vector<double>;

TEST_P(Sptrsv, OneMatrixServesEachTriangleAndNewValues) {
    for (const int base : {0, 1}) {
        const auto from_base = [&](Values indices) {
            for (Value& index : indices) index += base;
            return indices;
        };
        // [2 1; 4 2], with its second row stored backwards.
        const SparseArrays a(WAVEBLAS_CSR, type(), 2, 2, from_base({0, 2, 4}),
                             from_base({0, 1, 1, 0}), {2, 1, 2, 4}, base);
        const Planned lower(waveblas_sparse_lower(a));
        const Planned upper(waveblas_sparse_upper(a));
        const Planned turned(waveblas_sparse_transposed(waveblas_sparse_lower(a)));
        EXPECT_EQ(solution(lower.view, {2, 8}), (Reals{1, 2}));
        EXPECT_EQ(solution(upper.view, {2, 8}), (Reals{-1, 4}));
        EXPECT_EQ(solution(turned.view, {2, 8}), (Reals{-7, 4}));
        EXPECT_EQ(solution(waveblas_sparse_unit_diagonal(lower.view), {2, 8}), (Reals{2, 0}));

        a.values.assign({4, nan, 4, 8});
        EXPECT_EQ(solution(lower.view, {2, 8}), (Reals{0.5, 1}));
        EXPECT_EQ(solution(turned.view, {2, 8}), (Reals{-3.5, 2}));
    }
}

TEST_P(Sptrsv, AMissingDiagonalIsOnesOrAZeroPivot) {
    const SparseArrays a(WAVEBLAS_CSR, type(), 3, 3, {0, 0, 1, 2}, {0, 1}, {2, 3});
    const Planned lower(waveblas_sparse_lower(a));
    std::int64_t row = -1;
    ASSERT_EQ(waveblas_get_missing_diagonal(lower.plan, &row), WAVEBLAS_SUCCESS);
    EXPECT_EQ(row, 0);

    const waveblas_result pivot = waveblas_host_result(WAVEBLAS_I64, &row);
    EXPECT_EQ(solution(waveblas_sparse_unit_diagonal(lower.view), {1, 4, 7}, pivot),
              (Reals{1, 2, 1}));
    EXPECT_EQ(row, -1);
    EXPECT_EQ(solution(lower.view, {1, 4, 7}, pivot), (Reals{1, 2, 1}));
    EXPECT_EQ(row, 0);
    for (const double unknown : solution(lower.view, {1, 4, 7}))
        EXPECT_FALSE(std::isfinite(unknown));
}

TEST_P(Sptrsv, TheFirstZeroPivotIsReportedWhateverTheOrderOfTheSolve) {
    // The repeats in the second row cancel.
    const SparseArrays a(WAVEBLAS_CSR, type(), 4, 4, {0, 1, 3, 4, 5}, {0, 1, 1, 2, 3},
                         {1, 2, -2, 1, 0});
    const Array pivot(WAVEBLAS_I32, {9});
    for (const auto triangle : {waveblas_sparse_lower, waveblas_sparse_upper}) {
        EXPECT_EQ(solution(Planned(triangle(a)).view, {1, 2, 3, 4}, pivot.result()),
                  (Reals{1, 2, 3, 4}));
        EXPECT_TRUE(pivot.holds({1}));
    }
}

// An unknown that has not arrived has all its bits set, which is a NaN.
TEST_P(Sptrsv, AnyNaNSpreadsAndTheCallEnds) {
    const Format format = format_of(type());
    const std::uint64_t all = 2 * format.sign_mask() - 1;
    const Element plain = format.encode(1);
    const SparseArrays a(WAVEBLAS_CSR, type(), 3, 3, {0, 0, 1, 2}, {0, 1}, {1, 1});
    const Planned lower(waveblas_sparse_lower(a));
    for (const Element odd : {Element{all, format.is_complex() ? all : 0}, Element{all >> 1},
                              Random(1).poison(format, 0)}) {
        const Array odd_values = Array::from_bits(type(), {odd, plain});
        for (const bool is_in_matrix : {false, true}) {
            const Array x = Array::from_bits(type(), {is_in_matrix ? plain : odd, plain, plain});
            waveblas_sparse_matrix view = waveblas_sparse_unit_diagonal(lower.view);
            if (is_in_matrix) view.values = odd_values.data();
            ASSERT_TRUE(runs(waveblas_sptrsv, one, view, x, x, waveblas_no_result()));
            EXPECT_TRUE(std::isnan(x.values()[2].real()));
        }
    }
}

TEST_P(Sptrsv, ChainsAndLongRows) {
    const std::vector<std::int64_t> neighbours{-1, 0, 1};
    for (const auto& matrix :
         {share(banded_matrix(700, 700, neighbours)), share(uniform_matrix(150, 150, 150L * 150)),
          share(power_law_matrix(900, 900, 6000))}) {
        for (const Triangle triangle : {Triangle::lower, Triangle::upper})
            EXPECT_TRUE(verifies({.matrix = matrix, .triangle = triangle}));
    }
}

TEST_P(Sptrsv, LevelsTooWideForOneBlock) {
    for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
        EXPECT_TRUE(verifies(
            {.matrix = share(matrix_with_diagonal(12'500, 14'000)), .triangle = triangle}));
    }
}

// A wavefront then takes several columns of a few rows, whose teams have several sizes.
TEST_P(Sptrsv, WideLevelsWithSeveralRightSides) {
    const std::int64_t rows = for_this_device(2000);
    SparseMatrix matrix{.rows = rows, .cols = rows};
    for (std::int64_t row = 0; row < rows; ++row) {
        const std::int64_t terms = row < rows / 2 ? 0 : row % 23 == 0 ? 150 : row % 11;
        for (std::int64_t term = 0; term < terms; ++term)
            matrix.columns.push_back(row % 400 + 3 * term);
        matrix.offsets.push_back(std::ssize(matrix.columns));
    }
    const auto triangle = share(diagonally_dominant(matrix));
    for (const auto& [n, order] : combinations({3, 8}, orders)) {
        EXPECT_TRUE(DeviceTest::verifies("sptrsm", typed({.matrix = triangle,
                                                          .n = n,
                                                          .b = {.order = order},
                                                          .c = {.order = order},
                                                          .triangle = Triangle::lower})));
    }
}

TEST_P(Sptrsv, SweepsReachTheSolutionWithinTheCountOfLevels) {
    const SparseArrays a(WAVEBLAS_CSR, type(), 3, 3, {0, 1, 3, 5}, {0, 0, 1, 1, 2},
                         {2, 1, 4, 3, 1});
    const Planned lower(waveblas_sparse_lower(a));
    const Array x(type(), {2, 9, 10});
    const Array y(type(), {0, 0, 0});
    std::vector<double> residuals(4);
    for (double& residual : residuals) {
        ASSERT_TRUE(runs(waveblas_sptrsv_sweep, one, lower.view, x, y,
                         waveblas_host_result(WAVEBLAS_F64, &residual), waveblas_no_result()));
    }
    EXPECT_EQ(residuals, (Reals{10, 6.75, 0.75, 0}));
    EXPECT_EQ(y.values(), (Values{1, 2, 4}));
}

using Solves = DeviceTest;

TEST_F(Solves, GiveTheSameBitsEveryTime) {
    const Parameters parameters{.matrix = share(power_law_matrix(600, 600, 8000)), .n = 3};
    for (const char* routine : {"sptrsv", "sptrsm", "sptrsv_sweep"})
        EXPECT_TRUE(repeats_its_bits({routine, parameters}, 3)) << routine;
}

TEST_F(Solves, TakeEachIndexingAndBlocks) {
    for (SparseStorage storage : indexings({WAVEBLAS_CSR, WAVEBLAS_COO, WAVEBLAS_BSC})) {
        storage.blocks.side = has_blocks(storage.format) ? 3 : 1;
        storage.shuffled = true;
        storage.skipped_entries = 5;
        EXPECT_TRUE(
            verifies("sptrsm", {.matrix = share(star_matrix(6, 5)), .n = 2, .sparse = storage}));
    }
}

TEST_F(Solves, AGraphKeepsItsPlanAlive) {
    const SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F64, 2, 2, {0, 1, 3}, {0, 0, 1}, {2, 4, 2});
    const Array x(WAVEBLAS_F64, {2, 8});
    std::optional<Planned> lower(std::in_place, waveblas_sparse_lower(a));
    const Graph graph = capture(
        [&] { EXPECT_TRUE(runs(waveblas_sptrsv, one, lower->view, x, x, waveblas_no_result())); });
    lower.reset();
    graph.launch();
    EXPECT_TRUE(x.holds({1, 2}));
}

TEST_F(Solves, APlanOfAnotherKindOrAWrongCountIsRefused) {
    SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F32, 2, 2, {0, 1, 2}, {0, 1}, {1, 1});
    const Array x(WAVEBLAS_F32, {1, 1});
    const Plan for_products(a);
    EXPECT_TRUE(
        refuses(waveblas_sptrsv(handle(), one,
                                waveblas_sparse_planned(waveblas_sparse_lower(a), for_products), x,
                                x, waveblas_no_result()),
                WAVEBLAS_INVALID_VALUE, "a needs a plan from waveblas_create_solve_plan"));
    std::int64_t row = 0;
    EXPECT_EQ(waveblas_get_missing_diagonal(for_products, &row), WAVEBLAS_INVALID_VALUE);
    EXPECT_EQ(waveblas_get_missing_diagonal(nullptr, &row), WAVEBLAS_INVALID_POINTER);

    a.view.entries = 1;
    waveblas_plan plan = nullptr;
    EXPECT_TRUE(refuses(waveblas_create_solve_plan(handle(), waveblas_sparse_lower(a), &plan),
                        WAVEBLAS_INVALID_SIZE, "a has 1 entries, expected 2"));
    EXPECT_EQ(plan, nullptr);
}

}  // namespace
}  // namespace waveblas::clients::sptrsm_test
