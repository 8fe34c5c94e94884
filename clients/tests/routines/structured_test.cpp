// Products and updates with symmetric, Hermitian, triangular, banded and packed matrices.
#include <complex>
#include <utility>

#include "tests/support/fixture.hpp"
#include "tests/support/huge.hpp"

namespace waveblas::clients::structured_test {
namespace {

using namespace std::complex_literals;
using std::int64_t;

constexpr std::array triangles{Triangle::lower, Triangle::upper};
constexpr std::array storages{Storage::full, Storage::packed, Storage::banded};
constexpr std::array mirrorings{Symmetry::symmetric, Symmetry::hermitian};
constexpr std::array sides{Side::left, Side::right};

/// A triangle of this order stands on one side of a matrix, whose remaining size is `other`.
Parameters with_triangle(Side side, int64_t order, int64_t other, Parameters p) {
    p.side = side;
    p.m = side == Side::left ? order : other;
    p.n = side == Side::left ? other : order;
    return p;
}

using Structured = TypedTest;
INSTANTIATE_FOR(Structured, full_precision_types);

// The orders are small, then staged like a band, then past a tile. The band is narrow.
TEST_P(Structured, ProductsWithAVector) {
    for (const auto& [n, triangle, storage] :
         combinations(std::array{7, 36, 150}, triangles, storages)) {
        Parameters p = typed({.m = n,
                              .n = n,
                              .x = {.increment = -2},
                              .triangle = triangle,
                              .storage = storage,
                              .kl = 3,
                              .ku = 4});
        for (const Op op : {Op::none, Op::conjugate_transpose}) {
            p.op_a = op;
            p.unit_diagonal = transposes(op);
            EXPECT_TRUE(verifies("trmv", p));
        }
        p.unit_diagonal = false;
        p.symmetry = storage == Storage::full ? Symmetry::symmetric : Symmetry::hermitian;
        EXPECT_TRUE(verifies("gemv", p));
    }
}

TEST_P(Structured, BandsOfAnyWidthAndShape) {
    for (const auto& [m, n, kl, ku] : {std::array{4, 2, 1, 0},
                                       {300, 140, 2, 5},
                                       {140, 300, 0, 0},
                                       {270, 200, 90, 30},
                                       {40, 150, 200, 200}}) {
        for (const Op op : {Op::none, Op::transpose})
            EXPECT_TRUE(verifies(
                "gemv",
                typed(
                    {.m = m, .n = n, .op_a = op, .storage = Storage::banded, .kl = kl, .ku = ku})));
    }
}

TEST_P(Structured, UpdatesAndScansTouchOnlyWhatIsStored) {
    for (const auto& [triangle, storage, symmetry] :
         combinations(triangles, storages, mirrorings)) {
        const Parameters p = typed({.m = 21,
                                    .n = 21,
                                    .symmetry = symmetry,
                                    .triangle = triangle,
                                    .storage = storage,
                                    .kl = 3,
                                    .ku = 4});
        for (const char* routine : {"ger", "ger2", "classify"}) EXPECT_TRUE(verifies(routine, p));
    }
}

// One block; blocks and a copy; and so few columns that no copy pays.
TEST_P(Structured, AMirroredFactorOnEitherSide) {
    for (const auto& [order, other] : {std::pair{9, 20}, {40, 5}, {100, 2}}) {
        for (const auto& [side, triangle] : combinations(sides, triangles)) {
            const bool is_left = side == Side::left;
            EXPECT_TRUE(verifies("gemm", typed({.m = is_left ? order : other,
                                                .n = is_left ? other : order,
                                                .k = order,
                                                .symmetry = Symmetry::hermitian,
                                                .triangle = triangle,
                                                .mirrored_factor = side})));
        }
    }
}

// The steps grow with the work: a small product, a tall batch, and a wider product.
TEST_P(Structured, StaircasesWithEveryStep) {
    const int64_t scale = format_of(type()).is_complex() ? 1 : 4;
    const std::tuple<int64_t, int64_t, int64_t> shapes[] = {
        {520, 2, 1}, {600, 24, for_this_device(2 * scale)}, {600, for_this_device(48 * scale), 1}};
    for (const auto& [order, other, members] : shapes) {
        for (const auto& [side, triangle] : combinations(sides, triangles)) {
            if (other > 2 && (side == Side::left) != (triangle == Triangle::lower)) continue;
            const bool is_left = side == Side::left;
            Parameters p = typed({.m = is_left ? order : other,
                                  .n = is_left ? other : order,
                                  .k = order,
                                  .triangle = triangle});
            p.side = side;
            if (members > 1) {
                p.batch_count = members;
                for (auto* operand : {&p.a, &p.b, &p.c, &p.d})
                    operand->batch.kind = WAVEBLAS_BATCH_STRIDED;
            }
            EXPECT_TRUE(verifies("trmm", p));
            if (other > 24) continue;  // A wide product takes a full copy of a mirrored factor.
            p.side = Side::left;
            p.symmetry = Symmetry::hermitian;
            p.mirrored_factor = side;
            EXPECT_TRUE(verifies("gemm", p));
        }
    }
}

// The odd order leaves `b` misaligned, and the copy's lines padded.
TEST_P(Structured, AWideProductCopiesItsTriangle) {
    constexpr int64_t order = 67;
    const int64_t other = for_this_device(330);
    for (const auto& [side, triangle, op] :
         combinations(sides, triangles, std::array{Op::none, Op::conjugate_transpose})) {
        Parameters p = typed(with_triangle(side, order, other, {.op_a = op, .triangle = triangle}));
        p.unit_diagonal = transposes(op);
        EXPECT_TRUE(verifies("trmm", p));
        p.batch_count = 2;
        for (auto* operand : {&p.a, &p.b, &p.c})
            operand->batch.kind = transposes(op) ? WAVEBLAS_BATCH_POINTERS : WAVEBLAS_BATCH_STRIDED;
        EXPECT_TRUE(verifies("trmm", p));
    }
}

// On Hopper, real types take tiles of side 16 and then of 32. The first order gives each wavefront
// several turns.
TEST_P(Structured, ASmallProductInSlices) {
    if (format_of(type()).is_complex()) GTEST_SKIP() << "only real types are sliced";
    for (const auto& [order, other] : {std::pair{277, int64_t{3}}, {91, for_this_device(155)}}) {
        for (const auto& [side, triangle, op] :
             combinations(sides, triangles, std::array{Op::none, Op::transpose})) {
            Parameters p =
                typed(with_triangle(side, order, other, {.op_a = op, .triangle = triangle}));
            p.unit_diagonal = transposes(op) == (side == Side::left);
            EXPECT_TRUE(verifies("trmm", p));
        }
    }
}

// The last terms are a part of a square, or none. The widest product takes the larger tiles.
TEST_P(Structured, ASmallSymmetricProductInSlices) {
    if (format_of(type()).is_complex()) GTEST_SKIP() << "only real types are sliced";
    for (const auto& [order, other] :
         {std::pair{17, int64_t{3}}, {288, 3}, {91, for_this_device(85)}}) {
        for (const auto& [side, triangle] : combinations(sides, triangles)) {
            Parameters p = typed(
                with_triangle(side, order, other,
                              {.k = order, .symmetry = Symmetry::symmetric, .triangle = triangle}));
            p.mirrored_factor = std::exchange(p.side, Side::left);
            if (triangle == Triangle::upper) p.beta = {0, WAVEBLAS_SCALAR_DEVICE};
            EXPECT_TRUE(verifies("gemm", p));
        }
    }
}

// Tiles and padded copies have zeros where the triangle has nothing, and those must not make a NaN.
TEST_P(Structured, AProductKeepsInfAndNaNFromTheRowsThatDoNotUseThem) {
    constexpr int n = 70, first = 20, second = 66;
    const Array ones(type(), Values(n * n, 1));
    for (const auto& [cols, is_lower, is_unit] :
         combinations(std::array{int64_t{2}, for_this_device(190), for_this_device(330)},
                      {true, false}, {true, false})) {
        // Of the row that has this many terms before its own, in the first or the last column.
        const auto place = [lower = is_lower, last = cols - 1](int earlier, bool in_last) {
            return (lower ? earlier : n - 1 - earlier) + (in_last ? last * n : 0);
        };
        Values given(n * cols, 1);
        given[place(first, false)] = given[place(second, false)] = inf;
        given[place(second, true)] = nan;
        const Array b(type(), given);
        waveblas_matrix a = (is_lower ? waveblas_lower : waveblas_upper)(ones.matrix(n, n));
        if (is_unit) a = waveblas_unit_diagonal(a);
        ASSERT_TRUE(runs(waveblas_trmm, waveblas_real(2), a, b.matrix(n, cols), b.matrix(n, cols)));
        const Values results = b.values();
        for (int i = 0; i < n; ++i) {
            const double sum = 2.0 * (i + 1), with_nan = results[place(i, true)].real();
            EXPECT_EQ(results[place(i, false)].real(), i < first ? sum : inf) << i;
            EXPECT_TRUE(i < second ? with_nan == sum : std::isnan(with_nan)) << i;
        }
    }
}

// The copy's one has an imaginary part, which a unit diagonal has not.
TEST_P(Structured, AWideProductPassesAnInfinityThroughAUnitDiagonal) {
    constexpr int n = 70;
    const int64_t cols = for_this_device(330);
    Values given(n * cols, 1);
    given[n - 1] = inf;
    const Array ones(type(), Values(n * n, 1)), b(type(), given);
    ASSERT_TRUE(runs(waveblas_trmm, one, waveblas_unit_diagonal(waveblas_lower(ones.matrix(n, n))),
                     b.matrix(n, cols), b.matrix(n, cols)));
    EXPECT_EQ(b.values()[n - 1], inf);
}

TEST_P(Structured, UpdatesOfRankKAndTwoK) {
    for (const auto& [triangle, symmetry, kind] : combinations(
             triangles, mirrorings, std::array{WAVEBLAS_SCALAR_HOST, WAVEBLAS_SCALAR_DEVICE})) {
        const Parameters p = typed({.m = 35,
                                    .n = 35,
                                    .k = 6,
                                    .symmetry = symmetry,
                                    .alpha = {.value = {1.5, 0.75}, .kind = kind},
                                    .in_place = InPlace::c,
                                    .triangle = triangle});
        EXPECT_TRUE(verifies("gemm", p));
        EXPECT_TRUE(verifies("gemm2", p));
    }
}

// With fewer than four terms for each row, and up to 1,024, a tile adds the product and its
// transpose in one launch.
TEST_P(Structured, SymmetricUpdatesOfRankTwoKWithFewTermsOrMany) {
    for (const auto& [triangle, op, k] :
         combinations(triangles, std::array{Op::none, Op::transpose}, std::array{1, 255, 525})) {
        EXPECT_TRUE(verifies("gemm2", typed({.m = 131,
                                             .n = 131,
                                             .k = k,
                                             .symmetry = Symmetry::symmetric,
                                             .op_a = op,
                                             .in_place = InPlace::c,
                                             .triangle = triangle})));
    }
}

// The factors are NaN where alpha is zero, and the copy must not pass that on.
TEST_P(Structured, ALargeUpdateOfRankTwoKConcatenatesItsFactors) {
    if (format_of(type()).is_complex()) GTEST_SKIP() << "only real factors are concatenated";
    const int64_t n = std::llround(std::sqrt(for_this_device(1 << 18))) + 3;
    for (const auto& [op, alpha] :
         {std::pair{Op::none, 1.5}, {Op::transpose, 1.5}, {Op::none, 0}}) {
        EXPECT_TRUE(verifies(
            "gemm2",
            typed({.m = n,
                   .n = n,
                   .k = 13,
                   .symmetry = Symmetry::symmetric,
                   .op_a = op,
                   .alpha = {alpha, transposes(op) ? WAVEBLAS_SCALAR_HOST : WAVEBLAS_SCALAR_DEVICE},
                   .in_place = InPlace::c,
                   .triangle = transposes(op) ? Triangle::upper : Triangle::lower})));
    }
}

TEST_P(Structured, AHermitianDiagonalKeepsItsBitsIfThereIsNothingToDo) {
    for (const auto kind : scalar_kinds) {
        for (const char* routine : {"gemm", "gemm2"})
            EXPECT_TRUE(is_identity(routine, kind,
                                    typed({.m = 5,
                                           .n = 5,
                                           .k = 4,
                                           .symmetry = Symmetry::hermitian,
                                           .in_place = InPlace::c})));
    }
}

// Each kernel in turn: small, tiles and a narrow band, and then the blocks of a product.
TEST_P(Structured, AnInfinityMeetsNoElementThatIsNotStored) {
    for (const auto& [n, bandwidth] : {std::pair{3, 3}, {140, 140}, {140, 1}}) {
        Values given(n, 1);
        given.back() = inf;
        const Array ones(type(), Values(n * (n + 1), 1)), x(type(), given);
        const waveblas_matrix band =
            waveblas_lower(waveblas_banded(ones.block(0, n, n, n + 1), bandwidth, 0));
        ASSERT_TRUE(runs(waveblas_trmv, band, x));
        EXPECT_EQ(x.values()[n - 2], std::min(n - 1, bandwidth + 1) * 1.0);

        x.assign(given);
        ASSERT_TRUE(runs(waveblas_trmm, one, waveblas_lower(ones.matrix(n, n)), x.matrix(n, 1),
                         x.matrix(n, 1)));
        EXPECT_EQ(x.values()[n - 2], n - 1.0);
    }
}

TEST_P(Structured, SumsRepeatTheirBits) {
    EXPECT_TRUE(repeats_its_bits(
        Case("gemv", typed({.m = 200, .n = 200, .symmetry = Symmetry::symmetric})), 3));
}

using StructuredCases = DeviceTest;

TEST_F(StructuredCases, AnUpdateWhoseColumnsHaveWholeStrips) {
    EXPECT_TRUE(verifies("ger2", {.type = WAVEBLAS_C64,
                                  .m = 520,
                                  .n = 520,
                                  .symmetry = Symmetry::hermitian,
                                  .triangle = Triangle::upper}));
}

TEST_F(StructuredCases, ABandLongEnoughForSeveralRowsToAThread) {
    const int64_t n = for_this_device(17'000);
    EXPECT_TRUE(
        verifies("gemv", {.m = n, .n = n - 9, .storage = Storage::banded, .kl = 1, .ku = 2}));
}

TEST_F(StructuredCases, HermitianDiagonals) {
    const Array a(WAVEBLAS_C32, {1.0 + 2i, 3}), c(WAVEBLAS_C32, {1.0 + 9i, 0, 7, 2.0 - 9i});
    const waveblas_matrix column = a.matrix(2, 1),
                          sum = waveblas_hermitian(waveblas_lower(c.matrix(2, 2)));
    ASSERT_TRUE(runs(waveblas_gemm, one, column, waveblas_conjugated(waveblas_transposed(column)),
                     one, sum, sum));
    EXPECT_EQ(c.values(), (Values{6, 3.0 - 6i, 7, 11}));

    c.assign({2.0 + 9i, 1i, nan, 3.0 - 9i});
    const Array x(WAVEBLAS_C32, {1, 1});
    EXPECT_TRUE(gives(waveblas_gemv(handle(), one, sum, x, zero, a), a, {2.0 - 1i, 3.0 + 1i}));

    c.assign({{2, nan}, 0, 7, {3, inf}});
    ASSERT_TRUE(runs(waveblas_ger2, waveblas_complex(1, 5), x, x, sum));
    EXPECT_EQ(c.values(), (Values{4, 2, 7, 5}));
}

TEST_F(StructuredCases, AHermitianOutputNeedsARealBeta) {
    const Array a(WAVEBLAS_C32, {1}), d(WAVEBLAS_C32, {1});
    const waveblas_matrix sum = waveblas_hermitian(waveblas_lower(d.matrix(1, 1)));
    EXPECT_TRUE(refuses(waveblas_gemm(handle(), one, a.matrix(1, 1), a.matrix(1, 1),
                                      waveblas_complex(1, 1), sum, sum),
                        WAVEBLAS_UNSUPPORTED_TYPES, "beta has type c32, expected f32"));
}

TEST_F(StructuredCases, ABandEndsWithItsLastColumn) {
    const Array a(WAVEBLAS_F64, {1, 2, 3, 4}), x(WAVEBLAS_F64, {1, 1}),
        y(WAVEBLAS_F64, Values(4, nan));
    EXPECT_TRUE(
        gives(waveblas_gemv(handle(), one, waveblas_banded(a.block(0, 4, 2, 2), 1, 0), x, zero, y),
              y, {1, 5, 4, 0}));
}

TEST_F(StructuredCases, SemiringProducts) {
    for (const auto& [type, semiring] :
         combinations(std::array{WAVEBLAS_F16, WAVEBLAS_F32, WAVEBLAS_F64},
                      std::array{WAVEBLAS_MIN_PLUS, WAVEBLAS_PLUS_MIN, WAVEBLAS_MIN_PLUS_CAPPED}))
        EXPECT_TRUE(verifies(
            "semiring_gemm",
            {.type = type, .m = 66, .n = 9, .k = 19, .op_a = Op::transpose, .semiring = semiring}));

    const Array a(WAVEBLAS_F64, {nan, 1 + 0x1p-40}), b(WAVEBLAS_F64, {1, 2}),
        d(WAVEBLAS_F64, {inf});
    const auto product = [&](waveblas_semiring semiring, waveblas_scalar beta) {
        return waveblas_semiring_gemm(handle(), semiring, one, a.matrix(1, 2), b.matrix(2, 1), beta,
                                      d.matrix(1, 1), d.matrix(1, 1));
    };
    EXPECT_TRUE(gives(product(WAVEBLAS_MIN_PLUS, one), d, {3 + 0x1p-40}));
    EXPECT_TRUE(gives(product(WAVEBLAS_MIN_PLUS_CAPPED, zero), d, {0}));
    EXPECT_TRUE(gives(product(WAVEBLAS_MIN_PLUS, zero), d, {3 + 0x1p-40}));
    EXPECT_TRUE(gives(product(WAVEBLAS_PLUS_MIN, zero), d, {2 + 0x1p-40}));
}

using HugeStructured = DeviceTest;

// The last column starts past 2^31, and twice that overflows 32 bits on the way.
TEST_F(HugeStructured, PackedPast32Bits) {
    SKIP_WITHOUT_GIBIBYTES(9);
    constexpr int64_t n = 65'537, elements = n * (n + 1) / 2;
    const HugeArray a(WAVEBLAS_F32, elements, {0}), x(WAVEBLAS_F32, n, {0}), y(WAVEBLAS_F32, n);
    const waveblas_matrix packed =
        waveblas_symmetric(waveblas_packed(waveblas_upper(a.matrix(n, n))));
    x.set({{46'341, 2}, {n - 1, 3}});
    ASSERT_TRUE(runs(waveblas_ger, one, x, x, packed));
    ASSERT_TRUE(runs(waveblas_gemv, one, packed, x, zero, y));
    EXPECT_TRUE(y.repeats({0}, {{46'341, 26}, {n - 1, 39}}));
    EXPECT_TRUE(a.repeats(
        {0}, {{int64_t{46'341} * 46'344 / 2, 4}, {elements - n + 46'341, 6}, {elements - 1, 9}}));
}

}  // namespace
}  // namespace waveblas::clients::structured_test
