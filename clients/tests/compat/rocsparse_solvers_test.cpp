// The drop-in's solves and factorisations, above all where upstream goes wrong.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::solvers {
namespace {

constexpr auto reuse = rocsparse_analysis_policy_reuse;
constexpr auto automatic = rocsparse_solve_policy_auto;
constexpr auto zero_pivot = rocsparse_status_zero_pivot;
constexpr float unity = 1;

class SparseSolvers : public NeedsDevice {
protected:
    void SetUp() override {
        NeedsDevice::SetUp();
        if (!IsSkipped()) handle_.emplace();
    }

    [[nodiscard]] rocsparse_handle h() const { return *handle_; }

    [[nodiscard]] rocsparse_status analyse_solve(const Matrix& a, rocsparse_operation op) const {
        return rocsparse_scsrsv_analysis(h(), op, a.rows, a.nnz, a.descr, a.values, a.major,
                                         a.minor, info, reuse, automatic, untouchable());
    }

    [[nodiscard]] Values solve(const Matrix& a, rocsparse_operation op, const Values& right) const {
        const Buffer x(WAVEBLAS_F32, right), y(WAVEBLAS_F32, Values(right.size(), nan));
        EXPECT_EQ(analyse_solve(a, op), success);
        EXPECT_EQ(rocsparse_scsrsv_solve(h(), op, a.rows, a.nnz, &unity, a.descr, a.values, a.major,
                                         a.minor, info, x, y, automatic, untouchable()),
                  success);
        return y.values();
    }

    void factor(const Matrix& a, bool is_cholesky) const {
        const auto analyse = is_cholesky ? rocsparse_scsric0_analysis : rocsparse_scsrilu0_analysis;
        const auto compute = is_cholesky ? rocsparse_scsric0 : rocsparse_scsrilu0;
        ASSERT_EQ(analyse(h(), a.rows, a.nnz, a.descr, a.values, a.major, a.minor, info, reuse,
                          automatic, untouchable()),
                  success);
        ASSERT_EQ(compute(h(), a.rows, a.nnz, a.descr, a.values, a.major, a.minor, info, automatic,
                          untouchable()),
                  success);
    }

    static Entries full(const Values& values) { return {values, {0, 2, 4}, {0, 1, 0, 1}}; }

    const Info info;
    rocsparse_int position = -2;

private:
    std::optional<SparseHandle> handle_;
};

TEST_F(SparseSolvers, OneInfoServesEachTriangleAndNewValues) {
    const Matrix a(floats, 2, 2, full({2, 1, 4, 2}), {csr, one});
    EXPECT_EQ(solve(a, N, {2, 8}), (Values{1, 2}));
    EXPECT_EQ(solve(a, T, {2, 8}), (Values{-7, 4}));
    a.values.assign({4, 2, 8, 4});
    EXPECT_EQ(solve(a, N, {2, 8}), (Values{0.5, 1}));
    rocsparse_set_mat_fill_mode(a.descr, rocsparse_fill_mode_upper);
    EXPECT_EQ(solve(a, N, {2, 8}), (Values{-0.5, 2}));
    EXPECT_EQ(rocsparse_csrsv_zero_pivot(h(), a.descr, info, &position), success);
    EXPECT_EQ(position, -1);
}

TEST_F(SparseSolvers, ReuseDoesNotKeepTheAnalysisOfAnotherMatrix) {
    const Matrix diagonal(floats, 2, 2, {{1, 9, 1}, {0, 2, 3}, {0, 1, 1}});
    const Matrix lower(floats, 2, 2, {{1, 2, 1}, {0, 1, 3}, {0, 0, 1}});
    EXPECT_EQ(solve(diagonal, N, {1, 5}), (Values{1, 5}));
    EXPECT_EQ(solve(lower, N, {1, 5}), (Values{1, 3}));
}

TEST_F(SparseSolvers, AMissingDiagonalIsKnownAfterTheAnalysis) {
    const Matrix a(floats, 3, 3, {{2, 3}, {0, 0, 1, 2}, {0, 1}}, {csr, one});
    ASSERT_EQ(analyse_solve(a, N), success);
    EXPECT_EQ(rocsparse_csrsv_zero_pivot(h(), a.descr, info, &position), zero_pivot);
    EXPECT_EQ(position, 1);
    rocsparse_set_mat_diag_type(a.descr, rocsparse_diag_type_unit);
    EXPECT_EQ(solve(a, N, {1, 4, 7}), (Values{1, 2, 1}));
    EXPECT_EQ(rocsparse_csrsv_zero_pivot(h(), a.descr, info, &position), success);
}

TEST_F(SparseSolvers, APivotInTheLastRowIsReportedUntilItIsRepaired) {
    for (const auto base : bases) {
        for (const bool is_cholesky : {false, true}) {
            const Matrix a(floats, 2, 2, full({1, 1, 1, 1}), {csr, base});
            factor(a, is_cholesky);
            const auto query =
                is_cholesky ? rocsparse_csric0_zero_pivot : rocsparse_csrilu0_zero_pivot;
            EXPECT_EQ(query(h(), info, &position), zero_pivot);
            EXPECT_EQ(position, 1 + base);

            a.values.assign({1, 1, 1, 2});
            factor(a, is_cholesky);
            EXPECT_EQ(query(h(), info, &position), success);
        }
    }
}

TEST_F(SparseSolvers, AFactorisationAfterATransposedUpperSolveIsRight) {
    const Matrix a(floats, 3, 3, {{2, 4, 1, 5, 3, 1}, {0, 2, 4, 6}, {0, 1, 0, 1, 1, 2}});
    rocsparse_set_mat_fill_mode(a.descr, rocsparse_fill_mode_upper);
    ASSERT_EQ(analyse_solve(a, T), success);
    factor(a, /*is_cholesky=*/false);
    EXPECT_TRUE(a.values.holds({2, 4, 0.5, 3, 1, 1}));
}

TEST_F(SparseSolvers, ABoostReplacesASmallPivot) {
    const float tolerance = 0.5, boost = 4;
    ASSERT_EQ(rocsparse_scsrilu0_numeric_boost(h(), info, 1, &tolerance, &boost), success);
    const Matrix a(floats, 2, 2, full({0, 2, 8, 5}));
    factor(a, /*is_cholesky=*/false);
    EXPECT_TRUE(a.values.holds({4, 2, 2, 1}));
    EXPECT_EQ(rocsparse_csrilu0_zero_pivot(h(), info, &position), success);
}

TEST_F(SparseSolvers, ComplexCholeskyFactorsMultiplyBack) {
    const Value i(0, 1);
    const Matrix a(lettered[2], 3, 3, {{1, i, 2, 2, -i, 6}, {0, 1, 3, 6}, {0, 0, 1, 0, 1, 2}});
    ASSERT_EQ(rocsparse_ccsric0_analysis(h(), 3, 6, a.descr, a.values, a.major, a.minor, info,
                                         reuse, automatic, untouchable()),
              success);
    ASSERT_EQ(rocsparse_ccsric0(h(), 3, 6, a.descr, a.values, a.major, a.minor, info, automatic,
                                untouchable()),
              success);
    EXPECT_EQ(a.values.values(), (Values{1, i, 1, 2, i, 1}));
}

TEST_F(SparseSolvers, OneDescriptorIsPreprocessedForEachTriangleAndTransposition) {
    const Matrix a(floats, 2, 2, full({2, 1, 4, 2}));
    const Buffer right(WAVEBLAS_F32, {2, 8}), left(WAVEBLAS_F32, {0, 0});
    const Dnvec x(2, right), y(2, left);
    const auto spsv = [&](rocsparse_fill_mode fill, rocsparse_operation op,
                          rocsparse_spsv_stage stage) {
        rocsparse_spmat_set_attribute(a.generic, rocsparse_spmat_fill_mode, &fill, sizeof fill);
        return rocsparse_spsv(h(), op, &unity, a.generic, x, y, f32, rocsparse_spsv_alg_default,
                              stage, nullptr, untouchable());
    };
    const std::tuple<rocsparse_fill_mode, rocsparse_operation, Values> solves[] = {
        {rocsparse_fill_mode_lower, N, {1, 2}},
        {rocsparse_fill_mode_upper, N, {-1, 4}},
        {rocsparse_fill_mode_lower, T, {-7, 4}}};
    for (const auto& [fill, op, expected] : solves)
        ASSERT_EQ(spsv(fill, op, rocsparse_spsv_stage_preprocess), success);
    for (const auto& [fill, op, expected] : solves)
        EXPECT_TRUE(gives(spsv(fill, op, rocsparse_spsv_stage_compute), left, expected));

    const Buffer swapped = indices({0, 1, 1, 0});
    ASSERT_EQ(rocsparse_csr_set_pointers(a.generic, a.major, swapped, a.values), success);
    EXPECT_TRUE(
        gives(spsv(rocsparse_fill_mode_lower, N, rocsparse_spsv_stage_compute), left, {1, 1.5}));
}

TEST_F(SparseSolvers, ManyRightSidesNeedAnAnalysis) {
    const Matrix a(floats, 2, 2, full({2, 1, 4, 2}));
    const Buffer b(WAVEBLAS_F32, {2, 8, 4, 8});
    const auto solve_both = [&] {
        return rocsparse_scsrsm_solve(h(), N, N, 2, 2, 4, &unity, a.descr, a.values, a.major,
                                      a.minor, b, 2, info, automatic, untouchable());
    };
    EXPECT_EQ(solve_both(), invalid_pointer);
    ASSERT_EQ(rocsparse_scsrsm_analysis(h(), N, N, 2, 2, 4, &unity, a.descr, a.values, a.major,
                                        a.minor, b, 2, info, reuse, automatic, untouchable()),
              success);
    EXPECT_TRUE(gives(solve_both(), b, {1, 2, 2, 0}));
}

TEST_F(SparseSolvers, TheIterativeSolveStopsAtTheSolution) {
    const Matrix a(floats, 2, 2, full({2, 1, 4, 2}));
    const Buffer x(WAVEBLAS_F32, {2, 8}), y(WAVEBLAS_F32, {0, 0});
    ASSERT_EQ(rocsparse_scsritsv_analysis(h(), N, 2, 4, a.descr, a.values, a.major, a.minor, info,
                                          reuse, automatic, untouchable()),
              success);
    rocsparse_int iterations = 50;
    const float tolerance = 1e-6F;
    EXPECT_TRUE(gives(
        rocsparse_scsritsv_solve(h(), &iterations, &tolerance, nullptr, N, 2, 4, &unity, a.descr,
                                 a.values, a.major, a.minor, info, x, y, automatic, untouchable()),
        y, {1, 2}));
    EXPECT_LE(iterations, 3);

    a.values.assign({2, 1, 4, 0});
    EXPECT_TRUE(gives(
        rocsparse_scsritsv_solve(h(), &iterations, nullptr, nullptr, N, 2, 4, &unity, a.descr,
                                 a.values, a.major, a.minor, info, x, y, automatic, untouchable()),
        y, {1, 2}));
    EXPECT_EQ(rocsparse_csritsv_zero_pivot(h(), a.descr, info, &position), zero_pivot);
    EXPECT_EQ(position, 1);
}

TEST_F(SparseSolvers, ASolveKeepsTheSingularPivotOfTheFactors) {
    ASSERT_EQ(rocsparse_csrilu0_set_tolerance(h(), info, 0.5), success);
    const Matrix a(floats, 2, 2, full({1, 1, 1, 1.25}));
    factor(a, /*is_cholesky=*/false);
    EXPECT_EQ(solve(a, N, {1, 2}), (Values{1, 4}));
    EXPECT_EQ(rocsparse_csrilu0_singular_pivot(h(), info, &position), success);
    EXPECT_EQ(position, 1);
}

TEST_F(SparseSolvers, TheIterativeFactorsConvergeAtAnyScaleUnlessAPivotIsZero) {
    const auto iterate = [&](const Matrix& a, const Buffer& factors) {
        const Buffer buffer(WAVEBLAS_I64, Values(8));
        rocsparse_int sweeps = 50;
        const rocsparse_int options = rocsparse_itilu0_option_stopping_criteria |
                                      rocsparse_itilu0_option_compute_nrm_correction;
        return rocsparse_scsritilu0_compute(h(), rocsparse_itilu0_alg_sync_split, options, &sweeps,
                                            1e-6F, a.rows, a.nnz, a.major, a.minor, a.values,
                                            factors, zero, 64, buffer);
    };
    for (const double s : {0x1p-40, 1.0, 0x1p40}) {
        const Buffer factors(WAVEBLAS_F32, Values(4));
        EXPECT_TRUE(gives(iterate(Matrix(floats, 2, 2, full({4 * s, s, s, 4 * s})), factors),
                          factors, {4 * s, s, 0.25, 3.75 * s}));
    }
    const Matrix growing(
        floats, 3, 3,
        {{1.3e-6, .7, .3, .9, 1, .2, .6, .1, 1}, {0, 3, 6, 9}, {0, 1, 2, 0, 1, 2, 0, 1, 2}});
    EXPECT_EQ(iterate(growing, {WAVEBLAS_F32, Values(9)}), success);
    EXPECT_EQ(iterate(Matrix(floats, 2, 2, full({0, 1, 1, 1})), {WAVEBLAS_F32, Values(4)}),
              zero_pivot);
}

TEST_F(SparseSolvers, TheHistoryOfTheFactorsGoesToEitherMemory) {
    constexpr auto alg = rocsparse_itilu0_alg_default;
    constexpr rocsparse_int options = rocsparse_itilu0_option_compute_nrm_correction |
                                      rocsparse_itilu0_option_compute_nrm_residual |
                                      rocsparse_itilu0_option_convergence_history;
    const Matrix a(floats, 2, 2, full({4, 1, 1, 4}));
    const Buffer factors(WAVEBLAS_F32, Values(4)), buffer(WAVEBLAS_I64, Values(32));
    rocsparse_int sweeps = 4;
    ASSERT_EQ(rocsparse_scsritilu0_compute(h(), alg, options, &sweeps, 0, a.rows, a.nnz, a.major,
                                           a.minor, a.values, factors, zero, 256, buffer),
              success);
    std::array<float, 9> norms{};
    norms.fill(-1);
    ASSERT_EQ(rocsparse_scsritilu0_history(h(), alg, &sweeps, norms.data(), 256, buffer), success);
    EXPECT_EQ(sweeps, 4);
    EXPECT_GT(norms[0], 0);
    EXPECT_EQ(norms[7], 0);
    EXPECT_EQ(norms[8], -1);
    const Buffer on_device(WAVEBLAS_F32, Values(9, -1));
    EXPECT_TRUE(gives(rocsparse_scsritilu0_history(h(), alg, &sweeps, on_device, 256, buffer),
                      on_device, Values(norms.begin(), norms.end())));
}

}  // namespace
}  // namespace waveblas::clients::sparse::solvers
