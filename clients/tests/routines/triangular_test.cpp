// Products and solves with a dense triangle, and its inverse.
#include <cmath>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::triangular_test {
namespace {

using std::int64_t;

constexpr std::array triangles{Triangle::lower, Triangle::upper};

using Triangular = TypedTest;
INSTANTIATE_FOR(Triangular, full_precision_types);

// One block; one and two right sides to a team; and blocks whose count is no power of two.
TEST_P(Triangular, FromEitherSideInPlaceOrNot) {
    for (const auto& [order, other] : {std::pair{6, 150}, {70, 2}, {40, 35}}) {
        for (const auto& [side, triangle] :
             combinations(std::array{Side::left, Side::right}, triangles)) {
            const bool is_left = side == Side::left, is_lower = triangle == Triangle::lower;
            const Parameters p = typed({.m = is_left ? order : other,
                                        .n = is_left ? other : order,
                                        .side = side,
                                        .op_a = is_left ? Op::none : Op::conjugate_transpose,
                                        .in_place = is_lower ? InPlace::b : InPlace::none,
                                        .triangle = triangle,
                                        .unit_diagonal = is_left != is_lower});
            EXPECT_TRUE(verifies("trmm", p));
            EXPECT_TRUE(verifies("trsm", p));
        }
    }
}

TEST_P(Triangular, SolvesForAVectorInAnyStorage) {
    for (const auto& [triangle, storage, op] :
         combinations(triangles, std::array{Storage::full, Storage::banded, Storage::packed},
                      std::array{Op::none, Op::conjugate_transpose})) {
        for (const int n : {5, 75})
            EXPECT_TRUE(verifies("trsv", typed({.n = n,
                                                .op_a = op,
                                                .x = {.increment = -1},
                                                .triangle = triangle,
                                                .storage = storage,
                                                .kl = 2,
                                                .ku = 40})));
    }
}

TEST_P(Triangular, Inverses) {
    for (const auto& [triangle, in_place] :
         combinations(triangles, std::array{InPlace::none, InPlace::a})) {
        for (const int n : {1, 37})
            EXPECT_TRUE(verifies("trtri", typed({.n = n,
                                                 .in_place = in_place,
                                                 .triangle = triangle,
                                                 .unit_diagonal = in_place == InPlace::a})));
    }
}

TEST_P(Triangular, AlphaZeroGivesZeros) {
    for (const auto& [kind, cols, is_null] :
         combinations(scalar_kinds, std::array{1, 5}, std::array{false, true})) {
        const Parameters p = typed(
            {.m = 40, .n = cols, .alpha = {.value = 0, .kind = kind}, .null_if_unread = is_null});
        EXPECT_TRUE(verifies("trmm", p));
        EXPECT_TRUE(verifies("trsm", p));
    }
}

// The reciprocal of the first pivot overflows, that of the second is subnormal, and 49 times that
// of the third is not 1.
TEST_P(Triangular, PivotsAreDividedByAndNotInverted) {
    const bool is_double = real_type(type()) == WAVEBLAS_F64;
    for (const double pivot :
         {is_double ? 0x1p-1060 : 0x1p-140, is_double ? 0x1.4p1022 : 0x1.4p126, 49.0}) {
        for (const auto& [n, cols] : {std::pair{2, 1}, {40, 1}, {40, 5}}) {
            Values diagonal(n * n, 0);
            for (int i = 0; i < n; ++i) diagonal[i * (n + 1)] = pivot;
            const Array a(type(), diagonal), b(type(), Values(n * cols, 3 * pivot));
            ASSERT_TRUE(runs(waveblas_trsm, one, waveblas_lower(a.matrix(n, n)), b.matrix(n, cols),
                             b.matrix(n, cols)));
            EXPECT_EQ(b.values(), Values(n * cols, 3)) << pivot;
        }
    }
}

// The inverse grows as 2^n, so a product with inverted blocks would lose every digit.
TEST_P(Triangular, AnIllConditionedSolveIsExact) {
    constexpr int n = 100;
    for (const int cols : {1, 5}) {
        Values elements(n * n, -1), sides(n * cols);
        for (int i = 0; i < n; ++i) elements[i * (n + 1)] = 1;
        for (int i = 0; i < n * cols; ++i) sides[i] = 3 * (1 - i % n);
        const Array a(type(), elements), b(type(), sides);
        ASSERT_TRUE(runs(waveblas_trsm, one, waveblas_lower(a.matrix(n, n)), b.matrix(n, cols),
                         b.matrix(n, cols)));
        EXPECT_EQ(b.values(), Values(n * cols, 3));
    }
}

// All bits set is what marks an unknown that has not arrived.
TEST_P(Triangular, ASolveEndsOnAnyNanAndOnAZeroPivot) {
    constexpr int n = 70;
    const Format format = format_of(type());
    const std::uint64_t all_bits = format.sign_mask() | (format.sign_mask() - 1);
    const Array ones(type(), Values(n * n, 1)), zeros(type(), Values(n * n, 0));
    const Array x = Array::from_bits(
        type(), std::vector(n, Element{all_bits, format.is_complex() ? all_bits : 0}));
    ASSERT_TRUE(runs(waveblas_trsv, waveblas_unit_diagonal(waveblas_lower(ones.matrix(n, n))), x));
    EXPECT_TRUE(std::isnan(x.values().back().real()));
    x.assign(Values(n, 1));
    ASSERT_TRUE(runs(waveblas_trsv, waveblas_upper(zeros.matrix(n, n)), x));
    EXPECT_FALSE(std::isfinite(x.values().front().real()));
}

using TriangularCases = DeviceTest;

TEST_F(TriangularCases, SolvesByHalvesWithChainsOrBlocksAsLeaves) {
    for (const auto& [m, n] :
         {std::pair<int64_t, int64_t>{170, for_this_device(70)}, {40, for_this_device(1100)}}) {
        for (const Triangle triangle : triangles)
            EXPECT_TRUE(verifies("trsm", {.m = m, .n = n, .triangle = triangle}));
    }
}

TEST_F(TriangularCases, AnInfiniteUnknownReachesOnlyTheRowsThatUseIt) {
    constexpr int n = 70, infinite = 33;
    const Array a(WAVEBLAS_F64, Values(n, 2));
    Values sides(n, 6), unknowns(n, 3);
    sides[infinite] = unknowns[infinite] = HUGE_VAL;
    const Array x(WAVEBLAS_F64, sides);
    const waveblas_matrix diagonal =
        waveblas_banded(waveblas_col_major(WAVEBLAS_F64, a.data(), n, n, 1), 0, 0);
    ASSERT_TRUE(runs(waveblas_trsv, waveblas_lower(diagonal), x));
    EXPECT_EQ(x.values(), unknowns);
}

TEST_F(TriangularCases, AnInverseOfSeveralPanels) {
    for (const Triangle triangle : triangles)
        EXPECT_TRUE(verifies("trtri", {.n = 260, .in_place = InPlace::a, .triangle = triangle}));
}

TEST_F(TriangularCases, TheMathModeLeavesASolveAlone) {
    EXPECT_TRUE(verifies("trsm", {.m = 130, .n = 64, .math_mode = WAVEBLAS_MATH_TF32}));
}

TEST_F(TriangularCases, TwoArraysOfPointersMayHoldTheSameMatrix) {
    constexpr int n = 40;
    const Array a(WAVEBLAS_F32, Values(n * n, 1)), b(WAVEBLAS_F32, Values(n, 1));
    const std::array pointers{b.data(), b.data()};
    const DeviceBuffer arrays(std::as_bytes(std::span(pointers)));
    const auto through = [&](int array) {
        return waveblas_batched(
            waveblas_col_major(WAVEBLAS_F32, arrays.data() + array * sizeof(void*), n, 1, n),
            waveblas_pointers(1, 0));
    };
    EXPECT_TRUE(
        gives(waveblas_trmm(handle(), one, waveblas_lower(a.matrix(n, n)), through(0), through(1)),
              b, rising(n, 1)));
}

}  // namespace
}  // namespace waveblas::clients::triangular_test
