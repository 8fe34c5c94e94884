#include "tests/support/sparse.hpp"

namespace waveblas::clients::spmv_test {
namespace {

std::vector<ProductTypes> spmv_types() {
    std::vector<ProductTypes> all = spmm_types();
    all.insert(all.end(), {{WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_F64},
                           {WAVEBLAS_F32, WAVEBLAS_C32, WAVEBLAS_C32},
                           {WAVEBLAS_F64, WAVEBLAS_C64, WAVEBLAS_C64},
                           {WAVEBLAS_C32, WAVEBLAS_C64, WAVEBLAS_C64}});
    return all;
}

using Spmv = TypedProductTest<"spmv">;
INSTANTIATE_FOR(Spmv, spmv_types());

TEST_P(Spmv, EveryPairOfOps) {
    const auto matrix = share(matrix_with_density(29, 43, 0.2));
    for (const auto& [op_a, op_x] : combinations(ops, vector_ops)) {
        expect_every_format_verifies({.matrix = matrix, .op_a = op_a, .op_x = op_x});
    }
}

// The kernels with 64-bit offsets are otherwise reached only by huge matrices.
TEST_P(Spmv, ElementsOfXHalfAGibibyteApart) {
    constexpr std::int64_t distance = 1 << 29;
    const int bytes = format_of(GetParam().dense).bytes();
    const DeviceBuffer far(distance + bytes);
    const auto matrix = share(matrix_with_density(700, 2, 0.7));
    for (const auto format : sparse_formats) {
        Case routine("spmv", typed({.matrix = matrix, .sparse = {.format = format}}));
        Arguments call = routine.arguments();
        ASSERT_EQ(hipMemcpy2D(far.data(), distance, call.vector("x").data, bytes, bytes, 2,
                              hipMemcpyDeviceToDevice),
                  hipSuccess);
        call.vector("x") = waveblas_dense_vector(GetParam().dense, far.data(), 2, distance / bytes);
        ASSERT_TRUE(succeeds(call.call(handle())));
        ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
        EXPECT_TRUE(is_right(routine)) << "format " << format;
    }
}

TEST_P(Spmv, SymmetricAndHermitian) {
    for (const Symmetry symmetry : {Symmetry::symmetric, Symmetry::hermitian}) {
        for (const Op op : ops) {
            expect_every_format_verifies(
                {.matrix = share(triangle(stencil_matrix(4, 3, 3), conjugates(op))),
                 .symmetry = symmetry,
                 .op_a = op,
                 .sparse = {.base = 1}});
        }
    }
}

TEST_P(Spmv, EveryIndexPairAndBase) {
    const auto matrix = uneven_matrix();
    for (const SparseStorage& storage : indexings()) {
        expect_every_format_verifies({.matrix = matrix, .beta = {0}, .sparse = storage});
    }
}

TEST_P(Spmv, Increments) {
    const auto matrix = uneven_matrix();
    for (const auto& [x, y] : {std::pair{2, 3}, {-1, 1}, {1, -1}, {-3, -2}, {0, 1}}) {
        expect_every_format_verifies(
            {.matrix = matrix, .x = {.increment = x}, .y = {.increment = y}});
    }
}

TEST_P(Spmv, MisalignedArrays) {
    const auto matrix = uneven_matrix();
    for (const auto& [values, indices, vectors] :
         {std::array{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 3, 2}}) {
        expect_every_format_verifies(
            {.matrix = matrix,
             .sparse = {.value_misalignment = values, .index_misalignment = indices},
             .x = {.misalignment = vectors},
             .y = {.misalignment = vectors}});
    }
}

TEST_P(Spmv, EveryKindAndTypeOfScalar) {
    const auto matrix = share(matrix_with_density(12, 15, 0.3));
    const waveblas_type type = GetParam().output;
    for (const ScalarParameters& scalar : scalars_for(type, {3.3, -1.7})) {
        expect_every_format_verifies({.matrix = matrix, .alpha = scalar, .beta = scalar});
    }
}

TEST_P(Spmv, AnOperandWithAZeroScalarIsUnread) {
    const auto matrix = uneven_matrix();
    for (const auto& [alpha, beta] : scalar_pairs({{3, 0}, {0, 3}, {0, -0.0}}))
        expect_every_format_verifies({.matrix = matrix, .alpha = alpha, .beta = beta});
}

TEST_P(Spmv, ZeroAlphaAndUnitBetaChangeNothing) {
    for (const auto& [kind, format] : combinations(scalar_kinds, sparse_formats)) {
        EXPECT_TRUE(
            is_identity("spmv", kind, typed({.matrix = uneven_matrix(), .sparse = {format}})));
    }
}

TEST_P(Spmv, EmptyMatrixStillScalesTheOutput) {
    for (const auto& [m, n] : {std::pair{0, 0}, {0, 5}, {1, 0}, {300, 7}}) {
        for (const auto& beta : {ScalarParameters{0}, ScalarParameters{{-2.7, 0.6}}}) {
            expect_every_format_verifies({.matrix = share(uniform_matrix(m, n, 0)),
                                          .beta = beta,
                                          .sparse = {.base = 1},
                                          .y = {.increment = -2}});
        }
    }
}

TEST_P(Spmv, UnsortedAndRepeatedEntries) {
    expect_every_format_verifies({.matrix = share(with_repeats(power_law_matrix(50, 700, 1000), 5)),
                                  .beta = {0},
                                  .sparse = {.shuffled = true}});
}

/// So few and so long on average that a block owns each row. One takes it several steps.
auto few_long_rows() {
    return matrix_of({{1, 0}, {2, 255}, {1, 1}, {1, 2100}, {2, 513}, {1, 0}});
}

TEST_P(Spmv, AFewLongRows) {
    for (const auto& [alpha, beta] : scalar_pairs({{3, 0}, {0, 3}, {-2, 5}})) {
        EXPECT_TRUE(verifies("spmv", typed({.matrix = few_long_rows(),
                                            .op_x = Op::conjugate,
                                            .alpha = alpha,
                                            .beta = beta,
                                            .sparse = {.base = 1, .skipped_entries = 5},
                                            .x = {.increment = -2},
                                            .y = {.increment = 3}})));
    }
    EXPECT_TRUE(is_identity("spmv", WAVEBLAS_SCALAR_DEVICE, typed({.matrix = few_long_rows()})));
}

TEST_P(Spmv, PlanChangesNoBit) {
    for (const auto& matrix : {share(power_law_matrix(300, 3000, 6000)), few_long_rows()}) {
        Parameters parameters = typed({.matrix = matrix});
        Case plain("spmv", parameters);
        parameters.planned = true;
        Case planned("spmv", parameters);
        ASSERT_EQ(plain.verify(handle()), std::nullopt);
        ASSERT_EQ(planned.verify(handle()), std::nullopt);
        EXPECT_TRUE(plain.result().values == planned.result().values);
    }
}

/// In f64, the bound notices one term missing from any sum.
class SpmvRows : public SparseTest<"spmv"> {
protected:
    /// As stored and as the transpose, without a plan and with one, and as COO. Then with so many
    /// empty columns that no block would own a row.
    void expect_verifies(const std::shared_ptr<const SparseMatrix>& matrix,
                         const SparseStorage& storage = {}) const {
        Parameters parameters{.type = WAVEBLAS_F64, .matrix = matrix, .sparse = storage};
        for (const bool planned : {false, true}) {
            for (const Op op : {Op::transpose, Op::none}) {
                parameters.op_a = op;
                parameters.planned = planned;
                EXPECT_TRUE(verifies("spmv", parameters));
            }
        }
        parameters.planned = false;
        parameters.sparse.format = WAVEBLAS_COO;
        EXPECT_TRUE(verifies("spmv", parameters));

        SparseMatrix widened = *matrix;
        widened.cols += 1 << 15;
        EXPECT_TRUE(verifies(
            "spmv",
            {.type = WAVEBLAS_F64, .matrix = share(std::move(widened)), .sparse = storage}));
    }
};

TEST_F(SpmvRows, OneRowAloneFirstOrLast) {
    for (const int length : {0, 1, 255, 256, 257, 511, 512, 513, 20'001}) {
        SCOPED_TRACE(length);
        expect_verifies(matrix_of({{1, length}}));
        expect_verifies(matrix_of({{1, length}, {150, 3}}));
        expect_verifies(matrix_of({{150, 3}, {1, length}}), {.base = 1});
    }
}

TEST_F(SpmvRows, EveryLengthUpToSeveralHundred) {
    std::vector<Rows> runs;
    for (int length = 0; length < 600; length += length < 70 ? 1 : 13) runs.push_back({1, length});
    expect_verifies(matrix_of(runs));
}

TEST_F(SpmvRows, RowsOfOneLength) {
    for (const int length : {1, 2, 3, 7, 8, 9, 64, 255, 256, 257, 511, 512, 513}) {
        SCOPED_TRACE(length);
        expect_verifies(matrix_of({{6000 / (length + 2), length}}));
    }
}

TEST_F(SpmvRows, LongRowsSideBySide) {
    expect_verifies(matrix_of({{3, 12'000}}));
    expect_verifies(matrix_of({{1, 9001}, {1, 0}, {2, 4096}, {1, 1}, {3, 2046}, {4, 1022}}));
}

TEST_F(SpmvRows, ThousandsOfEmptyRowsBeforeBetweenAndAfter) {
    for (const int length : {1, 200, 5000}) {
        SCOPED_TRACE(length);
        expect_verifies(matrix_of({{3000, 0}, {1, length}, {4097, 0}, {2, length}, {2500, 0}}),
                        {.base = 1});
    }
}

TEST_F(SpmvRows, EmptyRowsBesideLongOnes) {
    std::vector<Rows> runs;
    for (int pair = 0; pair < 20; ++pair) runs.insert(runs.end(), {{1, 0}, {1, 200}});
    expect_verifies(matrix_of(runs), {.base = 1});
}

TEST_F(SpmvRows, SliceWhoseOffsetsStartLate) {
    for (const int skipped : {1, 6, 30'000}) {
        expect_verifies(matrix_of({{2, 0}, {1, 5000}, {300, 4}}),
                        {.base = skipped % 2, .skipped_entries = skipped});
    }
}

TEST_F(SpmvRows, PatternsThatFillTheDevice) {
    const std::int64_t n = for_this_device(4000);
    for (const RowOrder order : {RowOrder::scattered, RowOrder::longest_first}) {
        expect_verifies(share(power_law_matrix(n, n, 16 * n, order)));
    }
    expect_verifies(share(stencil_matrix(11, 9, for_this_device(20))));
}

TEST_F(SpmvRows, SeveralStepsInEachPartitionOfAFullDevice) {
    const std::int64_t n = for_this_device(7000);
    EXPECT_TRUE(
        verifies("spmv", {.type = WAVEBLAS_F64, .matrix = share(power_law_matrix(n, n, 16 * n))}));
}

TEST_F(SpmvRows, SymmetricWithALongRow) {
    const auto matrix =
        share(triangle(power_law_matrix(2000, 2000, 15'000, RowOrder::longest_first), true));
    for (const bool planned : {false, true}) {
        expect_every_format_verifies({.type = WAVEBLAS_C64,
                                      .matrix = matrix,
                                      .symmetry = Symmetry::hermitian,
                                      .beta = {0},
                                      .planned = planned});
    }
}

// The reference wants a finite number in every row that has no Inf or NaN of its own.
TEST_F(SpmvRows, InfAndNaNStayInTheirRows) {
    for (const double bad : {inf, nan}) {
        SparseMatrix matrix = *matrix_of({{40, 1}, {60, 5}, {4, 1500}, {3, 0}, {9, 257}, {30, 2}});
        HostVector<double> values(matrix.entries(), 0.5);
        for (std::int64_t row = 0; row < matrix.rows; row += 3) {
            const std::int64_t begin = matrix.offsets[row];
            const std::int64_t end = matrix.offsets[row + 1];
            if (begin < end) values[row % 2 == 0 ? begin : end - 1] = bad;
        }
        matrix.values = ValueList(std::move(values));
        expect_verifies(share(std::move(matrix)));
    }
}

using SpmvValues = SparseTest<"spmv">;

// A kernel that pads a row with zero entries, at column 0 or any other, would bring in the NaN.
TEST_F(SpmvValues, OnlyStoredEntriesTouchX) {
    const Array x(WAVEBLAS_F32, {nan, 2, nan});
    for (const auto& a :
         {SparseArrays(WAVEBLAS_CSR, WAVEBLAS_F32, 3, 3, {0, 1, 1, 2}, {1, 2}, {3, 0}),
          SparseArrays(WAVEBLAS_CSC, WAVEBLAS_F32, 3, 3, {0, 0, 1, 2}, {0, 2}, {3, 0}),
          SparseArrays(WAVEBLAS_COO, WAVEBLAS_F32, 3, 3, {0, 2}, {1, 2}, {3, 0})}) {
        const Array y(WAVEBLAS_F32, {7, 7, 7});
        ASSERT_TRUE(runs(waveblas_spmv, one, a, x, one, y));
        EXPECT_TRUE(y.holds({13, 7, nan})) << "format " << a.view.format;
    }
}

TEST_F(SpmvValues, TriangleStandsForTheWholeMatrix) {
    // [2 0; i 3] and x = (1, 10).
    const SparseArrays lower(WAVEBLAS_CSR, WAVEBLAS_C32, 2, 2, {0, 1, 3}, {0, 0, 1},
                             {2, {0, 1}, 3});
    const Array x(WAVEBLAS_C32, {1, 10});
    const Array y(WAVEBLAS_C32, {nan, nan});
    const auto multiply = [&](const waveblas_sparse_matrix& a) {
        return waveblas_spmv(handle(), one, a, x, zero, y);
    };
    EXPECT_TRUE(gives(multiply(waveblas_sparse_symmetric(lower)), y, {{2, 10}, {30, 1}}));
    EXPECT_TRUE(gives(multiply(waveblas_sparse_hermitian(lower)), y, {{2, -10}, {30, 1}}));

    lower.values.assign({{2, 1e9}, {0, 1}, {3, nan}});
    const Array rows(WAVEBLAS_I32, {0, 1, 1});
    const auto coo = sparse_view(WAVEBLAS_COO, 2, 2, rows, lower.minor, lower.values);
    for (const auto& a :
         {lower.view, waveblas_sparse_conjugated(waveblas_sparse_transposed(lower)), coo}) {
        EXPECT_TRUE(gives(multiply(waveblas_sparse_hermitian(a)), y, {{2, -10}, {30, 1}}));
    }
}

// Added one by one in f16, the ones would stop counting at 2048.
TEST_F(SpmvValues, HalvesAreSummedInF32) {
    constexpr int terms = 6000;
    const Values zeros(terms, 0), offsets{0, terms};
    const Array x(WAVEBLAS_F16, {1});
    for (const auto format : sparse_formats) {
        const Array y(WAVEBLAS_F16, {nan});
        const SparseArrays a(format, WAVEBLAS_F16, 1, 1, format == WAVEBLAS_COO ? zeros : offsets,
                             zeros, Values(terms, 1));
        ASSERT_TRUE(runs(waveblas_spmv, one, a, x, zero, y));
        EXPECT_TRUE(y.holds({terms})) << "format " << format;
    }
}

TEST_F(SpmvValues, IntegerSumsAreExactAndWrapRound) {
    for (const auto kind : scalar_kinds) {
        expect_every_format_verifies({.type = WAVEBLAS_I8,
                                      .output_type = WAVEBLAS_I32,
                                      .matrix = uneven_matrix(),
                                      .alpha = {2'000'000'011, kind},
                                      .beta = {-16'777'217, kind}});
    }
}

TEST_F(SpmvValues, ZeroAlphaOnTheHostNeedsNoArrays) {
    const Array y(WAVEBLAS_F32, {1, 2});
    const auto a =
        waveblas_csr(WAVEBLAS_F32, 2, 3, 4, nullptr, nullptr, nullptr, waveblas_indexing32(0));
    const auto x = waveblas_dense_vector(WAVEBLAS_F32, nullptr, 3, 1);
    EXPECT_TRUE(gives(waveblas_spmv(handle(), zero, a, x, waveblas_real(3), y), y, {3, 6}));
}

TEST_F(SpmvValues, FiftyRunsGiveTheSameBits) {
    const std::int64_t n = for_this_device(300);
    const auto matrix = share(power_law_matrix(n, 10'000, 60 * n));
    EXPECT_TRUE(repeats_its_bits(Case("spmv", {.matrix = matrix, .beta = {0}}), 50));
}

}  // namespace
}  // namespace waveblas::clients::spmv_test
