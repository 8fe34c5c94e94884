// What gemm promises, whichever kernel it takes.
#include <cmath>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::gemm_test {
namespace {

using std::int64_t;

using Gemm = RoutineTest<"gemm">;
INSTANTIATE_FOR(Gemm, float_types);

TEST_P(Gemm, EveryMixOfOpsAndLayouts) {
    for (const auto& [op_a, op_b, op_c] : combinations(ops, ops, ops)) {
        for (const Order order : orders) {
            EXPECT_TRUE(verifies({.m = 5,
                                  .n = 7,
                                  .k = 3,
                                  .op_a = op_a,
                                  .op_b = op_b,
                                  .op_c = op_c,
                                  .d = {.order = order, .padding = 1}}));
        }
    }
}

TEST_P(Gemm, EmptyAndTinyProducts) {
    const std::vector sizes{0, 1, 2};
    for (const auto& [m, n, k] : combinations(sizes, sizes, sizes)) {
        EXPECT_TRUE(verifies({.m = m, .n = n, .k = k}));
        EXPECT_TRUE(
            verifies({.m = m, .n = n, .k = k, .op_c = Op::conjugate, .in_place = InPlace::c}));
    }
}

TEST_P(Gemm, ZerosAndOnesOnTheHostAndOnTheDevice) {
    for (const auto& [alpha, beta] : scalar_pairs({{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}})) {
        for (const bool null_if_unread : {false, true}) {
            EXPECT_TRUE(verifies({.m = 19,
                                  .n = 5,
                                  .k = 4,
                                  .alpha = alpha,
                                  .beta = beta,
                                  .null_if_unread = null_if_unread}));
        }
    }
}

TEST_P(Gemm, AlphaZeroAndBetaOneInPlaceChangeNothing) {
    for (const auto kind : scalar_kinds) {
        EXPECT_TRUE(
            is_identity("gemm", kind, typed({.m = 19, .n = 5, .k = 4, .in_place = InPlace::c})));
    }
}

TEST_P(Gemm, TrianglesOfAnyShapeInEitherLayout) {
    for (const auto& [triangle, order] :
         combinations(std::array{Triangle::lower, Triangle::upper}, orders)) {
        for (const auto& [m, n] : {std::pair{1, 1}, {3, 40}, {40, 3}, {35, 35}}) {
            EXPECT_TRUE(verifies({.m = m,
                                  .n = n,
                                  .k = 5,
                                  .d = {.order = order},
                                  .in_place = InPlace::c,
                                  .triangle = triangle}));
        }
    }
}

TEST_P(Gemm, EachInputHasItsOwnFormOfBatch) {
    const std::vector<Batching> forms{
        {}, {WAVEBLAS_BATCH_STRIDED, -40}, {WAVEBLAS_BATCH_POINTERS, 41, 3}};
    for (const auto& [a, b, c] : combinations(forms, forms, forms)) {
        for (const auto kind : batch_kinds) {
            EXPECT_TRUE(verifies({.m = 5,
                                  .n = 7,
                                  .k = 3,
                                  .a = {.batch = a},
                                  .b = {.batch = b},
                                  .c = {.batch = c},
                                  .d = {.batch = {kind}},
                                  .batch_count = 3}));
        }
    }
}

TEST_P(Gemm, WithNoTermsItScalesTheAddend) {
    const Array c(type(), {1, 2, 99, 3, 4, 99});
    const auto d = c.block(0, 2, 2, 3);
    EXPECT_TRUE(gives(
        waveblas_gemm(handle(), waveblas_real(nan), waveblas_col_major(type(), nullptr, 2, 0, 2),
                      waveblas_col_major(type(), nullptr, 0, 2, 1), waveblas_real(3), d, d),
        c, {3, 6, 99, 9, 12, 99}));
}

TEST_P(Gemm, BetaZeroDoesNotReadTheAddend) {
    const Array a(type(), {1, 2}), b(type(), {3, 4}), scalar(compute_type(type()), {0});
    for (const waveblas_scalar& beta : {zero, scalar.scalar()}) {
        const Array c(type(), {nan});
        EXPECT_TRUE(gives(waveblas_gemm(handle(), one, a.matrix(1, 2), b.matrix(2, 1), beta,
                                        c.matrix(1, 1), c.matrix(1, 1)),
                          c, {11}));
    }
}

struct Sizes {
    int64_t m, n, k;
};

class GemmValues : public DeviceTest {
protected:
    /// From the kernel for small products to the largest tiles. The lengths are even.
    static std::vector<Sizes> sizes_of_each_kind() {
        return {
            {4, 4, 4}, {4, 4, 1024}, {2048, 4, 4}, {32, 32, 64}, {for_this_device(256), 256, 64}};
    }

    /// Whether the product of column-major factors, as an `output`, is `expected`.
    [[nodiscard]] testing::AssertionResult product_is(Sizes sizes, const Array& a, const Array& b,
                                                      waveblas_type output,
                                                      const Values& expected) const {
        const auto [m, n, k] = sizes;
        const Array d(output, Values(m * n, 7));
        return gives(waveblas_gemm(handle(), one, a.matrix(m, k), b.matrix(k, n), zero,
                                   d.matrix(m, n), d.matrix(m, n)),
                     d, expected)
               << " in " << m << " x " << n << " x " << k << " of " << format_of(a.type()).name;
    }

    /// Whether the identity times a matrix full of 1 + 2^-20 keeps that last bit.
    [[nodiscard]] testing::AssertionResult keeps_every_bit(int64_t cols) const {
        Values identity(128 * 128);
        for (int i = 0; i < 128; ++i) identity[i * 129] = 1;
        const Values full(128 * cols, 1 + 0x1p-20);
        return product_is({128, cols, 128}, {WAVEBLAS_F32, identity}, {WAVEBLAS_F32, full},
                          WAVEBLAS_F32, full);
    }
};

TEST_F(GemmValues, HalvesAreSummedInSinglePrecision) {
    for (const auto& [type, side] :
         combinations(std::array{WAVEBLAS_F16, WAVEBLAS_BF16}, {1, 20})) {
        const Array ones(type, Values(side * 8192, 1));
        EXPECT_TRUE(product_is({side, side, 4096}, ones, ones, type, Values(side * side, 4096)));
        Values a(side * 8192);
        std::fill_n(a.begin(), 2 * side, 60'000);
        std::fill_n(a.begin() + 4096 * side, 2 * side, -60'000);
        std::fill_n(a.rbegin(), side, 1);
        EXPECT_TRUE(product_is({side, side, 8192}, {type, a}, ones, type, Values(side * side, 1)));
    }
}

TEST_F(GemmValues, SubnormalFactorsAreKept) {
    for (const auto& [type, sizes] : combinations(
             std::array{WAVEBLAS_F16, WAVEBLAS_BF16, WAVEBLAS_F32}, sizes_of_each_kind())) {
        const auto [m, n, k] = sizes;
        const Value least = format_of(type).decode({.real = 1});
        EXPECT_TRUE(product_is(sizes, {type, Values(m * k, least)}, {type, Values(k * n, 1024)},
                               type, Values(m * n, least * (1024.0 * k))));
    }
}

// A tile that is filled up with zeros must not multiply them by the infinity.
TEST_F(GemmValues, AnInfinityAtTheEdgeMakesNoNan) {
    for (const auto& [type, even] :
         combinations(std::array{WAVEBLAS_F16, WAVEBLAS_BF16, WAVEBLAS_F32, WAVEBLAS_F64},
                      sizes_of_each_kind())) {
        const int64_t m = even.m - 1, n = even.n - 1, k = even.k - 1;
        Values a(m * k, 1), b(k * n, 1), expected(m * n, k);
        a.back() = b.back() = inf;
        for (int64_t col = 0; col < n; ++col) expected[col * m + m - 1] = inf;
        std::fill_n(expected.rbegin(), m, inf);
        EXPECT_TRUE(product_is({m, n, k}, {type, a}, {type, b}, compute_type(type), expected));
    }
}

TEST_F(GemmValues, BytesAtOddSizesAndAddresses) {
    const Array bytes(WAVEBLAS_I8, {0, -128, 127, 1, 0, -128, -128, 5});
    const Array sum(WAVEBLAS_I32, {0});
    const auto d = sum.matrix(1, 1);
    EXPECT_TRUE(gives(
        waveblas_gemm(handle(), one, bytes.block(1, 1, 3, 1), bytes.block(5, 3, 1, 3), zero, d, d),
        sum, {133}));
    // An f32 would round this sum.
    for (const int side : {1, 19}) {
        const Array largest(WAVEBLAS_I8, Values(side * 1041, 127));
        EXPECT_TRUE(product_is({side, side, 1041}, largest, largest, WAVEBLAS_I32,
                               Values(side * side, 16'790'289)));
    }
}

TEST_F(GemmValues, IntegerSumsWrapRound) {
    constexpr int64_t k = (1 << 17) + 1;
    const Array least(WAVEBLAS_I8, Values(k, -128));
    EXPECT_TRUE(product_is({1, 1, k}, least, least, WAVEBLAS_I32, {-0x1p31 + 0x1p14}));
}

TEST_F(GemmValues, SinglePrecisionIsNotTf32UnlessAsked) {
    EXPECT_TRUE(keeps_every_bit(128));
    ASSERT_TRUE(runs(waveblas_set_math_mode, WAVEBLAS_MATH_TF32));
    ASSERT_TRUE(runs(waveblas_set_math_mode, WAVEBLAS_MATH_DEFAULT));
    EXPECT_TRUE(keeps_every_bit(for_this_device(512)));
}

TEST_F(GemmValues, Tf32LeavesOtherTypesAlone) {
    ASSERT_TRUE(runs(waveblas_set_math_mode, WAVEBLAS_MATH_TF32));
    for (const auto type : {WAVEBLAS_F64, WAVEBLAS_C32}) {
        EXPECT_TRUE(verifies(
            "gemm",
            {.type = type, .m = for_this_device(256), .n = 256, .k = 32, .op_a = Op::transpose}));
    }
}

using MathMode = DeviceTest;

TEST_F(MathMode, IsKeptByItsHandleAndSurvivesABadValue) {
    const auto mode_of = [](waveblas_handle on) {
        std::int32_t mode = -1;
        EXPECT_EQ(waveblas_get_math_mode(on, &mode), WAVEBLAS_SUCCESS);
        return mode;
    };
    EXPECT_EQ(mode_of(handle()), WAVEBLAS_MATH_DEFAULT);
    ASSERT_TRUE(runs(waveblas_set_math_mode, WAVEBLAS_MATH_TF32));
    EXPECT_EQ(mode_of(Handle()), WAVEBLAS_MATH_DEFAULT);
    for (const int bad : {-1, 2}) {
        EXPECT_TRUE(refuses(waveblas_set_math_mode(handle(), bad), WAVEBLAS_INVALID_VALUE,
                            "there is no math mode " + std::to_string(bad)));
    }
    EXPECT_EQ(mode_of(handle()), WAVEBLAS_MATH_TF32);
    EXPECT_TRUE(
        refuses(waveblas_get_math_mode(handle(), nullptr), WAVEBLAS_INVALID_POINTER, "mode"));
    std::int32_t mode = 0;
    EXPECT_EQ(waveblas_get_math_mode(nullptr, &mode), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_set_math_mode(nullptr, mode), WAVEBLAS_INVALID_HANDLE);
}

}  // namespace
}  // namespace waveblas::clients::gemm_test
