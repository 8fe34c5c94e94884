#include "tests/support/sparse.hpp"

namespace waveblas::clients::spmm_test {
namespace {

constexpr Batching strided{WAVEBLAS_BATCH_STRIDED};

using Spmm = TypedProductTest<"spmm">;
INSTANTIATE_FOR(Spmm, spmm_types());

TEST_P(Spmm, EveryPairOfOps) {
    const auto matrix = share(matrix_with_density(29, 43, 0.2));
    for (const auto& [op_a, op_b, n] : combinations(ops, ops, {1, 12})) {
        EXPECT_TRUE(
            verifies("spmm", typed({.matrix = matrix, .n = n, .op_a = op_a, .op_b = op_b})));
    }
}

TEST_P(Spmm, EveryLayoutAndWidth) {
    const auto matrix = matrix_of({{1, 0}, {20, 3}, {1, 600}, {2, 0}, {3, 40}});
    for (const auto& [b, c, n] : combinations(orders, orders, {0, 1, 2, 3, 4, 8, 33})) {
        expect_every_format_verifies(
            {.matrix = matrix, .n = n, .b = {.order = b}, .c = {.order = c}});
    }
}

TEST_P(Spmm, PaddedAndMisalignedArrays) {
    const auto matrix = share(matrix_with_density(33, 50, 0.2));
    for (const Order order : orders) {
        for (const auto& [n, padding, misalignment] :
             {std::array{1, 3, 1}, {4, 4, 0}, {4, 1, 0}, {16, 0, 1}}) {
            const MatrixStorage dense{
                .order = order, .padding = padding, .misalignment = misalignment};
            const SparseStorage sparse{.value_misalignment = misalignment,
                                       .index_misalignment = misalignment};
            expect_every_format_verifies(
                stored_as(dense, {.matrix = matrix, .n = n, .sparse = sparse}));
        }
    }
}

TEST_P(Spmm, EveryIndexPairAndBase) {
    const auto matrix = share(power_law_matrix(40, 300, 700));
    for (const SparseStorage& storage : indexings()) {
        const int n = storage.base == 0 ? 2 : 9;
        expect_every_format_verifies({.matrix = matrix, .n = n, .beta = {0}, .sparse = storage});
    }
}

TEST_P(Spmm, AnOperandWithAZeroScalarIsUnread) {
    const auto matrix = share(matrix_with_density(20, 30, 0.2));
    for (const auto& [alpha, beta] : scalar_pairs({{3, 0}, {0, 3}, {0, -0.0}})) {
        for (const int n : {2, 9}) {
            expect_every_format_verifies(
                {.matrix = matrix, .n = n, .alpha = alpha, .beta = beta, .c = {.padding = 1}});
        }
    }
}

TEST_P(Spmm, EmptyMatrixStillScalesTheOutput) {
    for (const auto& [m, k] : {std::pair{0, 5}, {5, 0}, {70, 7}}) {
        for (const auto& beta : {ScalarParameters{0}, ScalarParameters{{-2.7, 0.6}}}) {
            expect_every_format_verifies({.matrix = share(uniform_matrix(m, k, 0)),
                                          .n = 3,
                                          .beta = beta,
                                          .sparse = {.base = 1},
                                          .c = {.padding = 1, .batch = strided},
                                          .batch_count = 2});
        }
    }
}

TEST_P(Spmm, UnsortedAndRepeatedEntries) {
    const auto matrix = share(with_repeats(power_law_matrix(30, 200, 400), 5));
    for (const int n : {3, 16})
        expect_every_format_verifies(
            {.matrix = matrix, .n = n, .beta = {0}, .sparse = {.shuffled = true}});
}

TEST_P(Spmm, SymmetricAndHermitian) {
    const auto matrix = share(power_law_matrix(60, 60, 500));
    for (const auto& [symmetry, order, op_a] :
         combinations(std::array{Symmetry::symmetric, Symmetry::hermitian}, orders, ops)) {
        expect_every_format_verifies({.matrix = matrix,
                                      .n = 5,
                                      .symmetry = symmetry,
                                      .op_a = op_a,
                                      .sparse = {.batch = SparseBatching{}},
                                      .b = {.order = order},
                                      .c = {.order = order, .batch = strided},
                                      .batch_count = 2});
    }
}

TEST_P(Spmm, EitherInputOrBothBatched) {
    const auto matrix = share(power_law_matrix(21, 40, 150));
    const std::optional<SparseBatching> each = SparseBatching{};
    for (const auto& [a, b] : {std::pair{each, strided}, {each, {}}, {std::nullopt, strided}}) {
        for (const auto& [n, order] : {std::pair{2, Order::col_major}, {9, Order::row_major}}) {
            expect_every_format_verifies({.matrix = matrix,
                                          .n = n,
                                          .sparse = {.base = 1, .batch = a},
                                          .b = {.order = order, .batch = b},
                                          .c = {.order = order, .batch = strided},
                                          .batch_count = 3});
        }
    }
}

TEST_P(Spmm, MembersShareOnlyTheirPatternOrOnlyTheirValues) {
    const auto matrix = share(power_law_matrix(21, 40, 150));
    for (const SparseBatching a :
         {SparseBatching{.offset_stride = 0, .index_stride = 0}, {.value_stride = 0}}) {
        for (const auto& [n, shuffled] : {std::pair{1, false}, {3, true}, {33, false}}) {
            expect_every_format_verifies({.matrix = matrix,
                                          .n = n,
                                          .beta = {0},
                                          .sparse = {.shuffled = shuffled, .batch = a},
                                          .c = {.batch = strided},
                                          .batch_count = 3});
        }
    }
}

/// In f64, the bound notices one term missing from any sum.
using SpmmShapes = SparseTest<"spmm">;

TEST_F(SpmmShapes, BatchStridesWithGapsOrOfZero) {
    const auto matrix = share(uniform_matrix(11, 13, 50));
    for (const SparseBatching a :
         {SparseBatching{17, 53, 53}, {17, 51, 58}, {0, 50, 50}, {17, 0, 0}, {0, 0, 0}}) {
        for (const auto& [b, c] : {std::pair{0, 101}, {-91, -77}}) {
            expect_every_format_verifies({.type = WAVEBLAS_F64,
                                          .matrix = matrix,
                                          .n = 7,
                                          .beta = {0},
                                          .sparse = {.offset_type = WAVEBLAS_I64, .batch = a},
                                          .b = {.batch = {WAVEBLAS_BATCH_STRIDED, b}},
                                          .c = {.batch = {WAVEBLAS_BATCH_STRIDED, c}},
                                          .batch_count = 3});
        }
    }
}

TEST_F(SpmmShapes, BatchesOfNoneOrOne) {
    for (const int members : {0, 1}) {
        expect_every_format_verifies({.matrix = share(uniform_matrix(11, 13, 50)),
                                      .n = 5,
                                      .beta = {0},
                                      .sparse = {.batch = SparseBatching{}},
                                      .b = {.batch = strided},
                                      .c = {.batch = strided},
                                      .batch_count = members});
    }
}

TEST_F(SpmmShapes, LongAndEmptyRowsInEveryPlace) {
    for (const auto& matrix :
         {matrix_of({{1, 12'000}}), matrix_of({{1, 513}, {2, 5000}, {40, 1}, {3, 256}, {1, 511}}),
          matrix_of({{2000, 0}, {1, 3000}, {1500, 0}, {1, 257}, {1000, 0}})}) {
        for (const auto& [order, n] : combinations(orders, {1, 2, 4, 9})) {
            EXPECT_TRUE(verifies(
                "spmm", stored_as({order}, {.type = WAVEBLAS_F64, .matrix = matrix, .n = n})));
        }
    }
}

TEST_F(SpmmShapes, SliceWhoseOffsetsStartLate) {
    for (const auto& [order, n] : combinations(orders, {1, 3, 9})) {
        expect_every_format_verifies({.type = WAVEBLAS_F64,
                                      .matrix = matrix_of({{2, 0}, {1, 1500}, {50, 4}}),
                                      .n = n,
                                      .beta = {0},
                                      .sparse = {.base = 1, .skipped_entries = 3001},
                                      .b = {.order = order},
                                      .c = {.order = order}});
    }
}

TEST_F(SpmmShapes, PowerLawThatFillsTheDevice) {
    const std::int64_t m = for_this_device(2000);
    const auto matrix = share(power_law_matrix(m, m, 12 * m));
    for (const int n : {4, 16})
        expect_every_format_verifies({.type = WAVEBLAS_F64, .matrix = matrix, .n = n, .beta = {0}});
}

using SpmmValues = SparseTest<"spmm">;

TEST_F(SpmmValues, OfASmallProduct) {
    // [0 7; 5 0], stored out of order, times [1 3; 2 4].
    const SparseArrays a(WAVEBLAS_COO, WAVEBLAS_F32, 2, 2, {1, 0}, {0, 1}, {5, 7});
    const Array b(WAVEBLAS_F32, {1, 2, 3, 4});
    const Array c(WAVEBLAS_F32, {1, 1, 1, 1});
    ASSERT_TRUE(runs(waveblas_spmm, two, a, b.matrix(2, 2), waveblas_real(-1), c.matrix(2, 2)));
    EXPECT_TRUE(c.holds({27, 9, 55, 29}));
}

TEST_F(SpmmValues, OfBatchesThatShareArrays) {
    // Each member is a row of two with one entry, times the column [1; 10].
    SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F32, 1, 2, {0, 1}, {0, 1}, {5, 7});
    a.view.entries = 1;
    const Array b(WAVEBLAS_F32, {1, 10});
    const Array c(WAVEBLAS_F32, {nan, nan});
    const auto multiply = [&](int index_stride, int value_stride) {
        return waveblas_spmm(
            handle(), one, waveblas_sparse_batched(a, 2, 0, index_stride, value_stride),
            b.matrix(2, 1), zero, waveblas_batched(c.matrix(1, 1), waveblas_strided(2, 1)));
    };
    EXPECT_TRUE(gives(multiply(0, 1), c, {5, 7}));
    EXPECT_TRUE(gives(multiply(1, 0), c, {5, 50}));
}

TEST_F(SpmmValues, IntegerSumsAreExactAndWrapRound) {
    for (const auto kind : scalar_kinds) {
        expect_every_format_verifies({.type = WAVEBLAS_I8,
                                      .output_type = WAVEBLAS_I32,
                                      .matrix = matrix_of({{9, 5}, {1, 900}}),
                                      .n = 6,
                                      .alpha = {2'000'000'011, kind},
                                      .beta = {-16'777'217, kind}});
    }
}

TEST_F(SpmmValues, TenRunsGiveTheSameBits) {
    const auto matrix = share(power_law_matrix(for_this_device(100), 6000, for_this_device(8000)));
    for (const Order order : orders) {
        EXPECT_TRUE(repeats_its_bits(
            Case("spmm", {.matrix = matrix, .n = 4, .beta = {0}, .b = {order}, .c = {order}}), 10));
    }
}

}  // namespace
}  // namespace waveblas::clients::spmm_test
