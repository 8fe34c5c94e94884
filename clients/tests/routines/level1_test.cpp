// axpy, copy and swap. The reductions have a file of their own.

#include "tests/support/fixture.hpp"

namespace waveblas::clients::level1_test {
namespace {

/// Two vectors of one call, of which `y` is written.
Parameters pair(std::int64_t n, const VectorStorage& x, const VectorStorage& y = {},
                std::int64_t count = 1) {
    return {.n = n, .x = x, .y = y, .batch_count = count};
}

/// Lengths around a pack and a block, alignments, increments and batches that any routine takes.
std::vector<Parameters> pairs() {
    std::vector<Parameters> all;
    for (const int n : {0, 1, 2, 3, 4, 7, 8, 9, 16, 17, 33, 1023, 9001}) {
        for (const auto& [x, y] : {std::pair{0, 0}, {1, 1}, {0, 1}, {2, 0}, {3, 2}})
            all.push_back(pair(n, {.misalignment = x}, {.misalignment = y}));
    }
    for (const auto& [x, y] : {std::pair{2, 1}, {1, 3}, {-1, -1}, {-1, 1}, {1, -1}, {-3, 37}}) {
        for (const int n : {1, 5, 1301}) all.push_back(pair(n, {x}, {y, n % 3}));
    }
    all.push_back(pair(1, {.increment = 0}, {.increment = 0}));
    for (const auto kind : batch_kinds) {
        for (const auto& [n, count] : {std::pair{5, 0}, {0, 5}, {1, 300}, {32, 41}, {1001, 3}}) {
            all.push_back(pair(n, {.batch = {kind}}, {.batch = {kind}}, count));
            all.push_back(
                pair(n, {.batch = {kind, n + 1, 3}}, {.batch = {kind, -n - 3, -2}}, count));
            all.push_back(pair(n, {-2, 1, {WAVEBLAS_BATCH_POINTERS}}, {-1, 0, {kind}}, count));
        }
    }
    return all;
}

/// With those whose `x` can only be read: one element for all, or one member for all.
std::vector<Parameters> pairs_and_shared_inputs() {
    std::vector<Parameters> all = pairs();
    all.push_back(pair(1301, {.increment = 0}));
    for (const auto kind : batch_kinds) {
        all.push_back(pair(32, {}, {.batch = {kind}}, 41));
        all.push_back(pair(33, {.batch = {kind, 0}}, {.batch = {kind}}, 41));
        all.push_back(pair(33, {0, 0, {kind}}, {.batch = {kind}}, 41));
    }
    return all;
}

using Axpy = RoutineTest<"axpy">;
INSTANTIATE_FOR(Axpy, float_types);

TEST_P(Axpy, LengthsAlignmentsIncrementsAndBatches) {
    for (const Parameters& call : pairs_and_shared_inputs()) EXPECT_TRUE(verifies(call));
}

TEST_P(Axpy, EveryKindAndTypeOfAlphaAndConjugation) {
    for (const auto& [scalar, op] : combinations(scalars_for(type(), {-1.3, 0.7}), vector_ops)) {
        EXPECT_TRUE(verifies({.n = 67, .op_x = op, .alpha = scalar}));
    }
}

TEST_P(Axpy, ZeroAlphaKeepsEveryBitAndLeavesXUnread) {
    const Format format = format_of(type());
    const std::vector<Element> bits{Random(1).poison(format, 0), format.encode({-0.0, -0.0})};
    const Array device_zero(type(), {0});
    const Array x(type(), {nan, inf});
    for (const auto alpha : {zero, device_zero.scalar()}) {
        const auto y = Array::from_bits(type(), bits);
        ASSERT_TRUE(runs(waveblas_axpy, alpha, x, y));
        EXPECT_TRUE(y.bits() == bits);
    }
    const auto absent = waveblas_dense_vector(type(), nullptr, 5, 1);
    EXPECT_TRUE(runs(waveblas_axpy, zero, absent, absent));
}

TEST_P(Axpy, XMayBeY) {
    const Array y(type(), {1, 2, 3, 4, 5, 6, 7, 8, 9});
    EXPECT_TRUE(gives(waveblas_axpy(handle(), two, y, y), y, {3, 6, 9, 12, 15, 18, 21, 24, 27}));
}

TEST_P(Axpy, NegativeIncrementStartsAtTheHighestAddress) {
    const Array x(type(), {1, nan, 2, nan, 3});
    const Array y(type(), {10, 20, 30});
    EXPECT_TRUE(gives(waveblas_axpy(handle(), two, x.part(4, 3, -2), y), y, {16, 24, 32}));
}

using Move = TypedTest;
INSTANTIATE_FOR(Move, {WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64, WAVEBLAS_F16, WAVEBLAS_BF16,
                       WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64});

TEST_P(Move, Copy) {
    for (const Parameters& call : pairs_and_shared_inputs())
        EXPECT_TRUE(verifies("copy", typed(call)));
}

TEST_P(Move, Swap) {
    for (const Parameters& call : pairs()) EXPECT_TRUE(verifies("swap", typed(call)));
}

TEST_P(Move, EveryBitSurvivesAndXMayBeY) {
    const auto [signalling, negative_zero, subnormal] = special_bits();
    const std::vector bits{signalling, negative_zero, subnormal};
    const auto x = Array::from_bits(type(), bits);
    const Array y(type(), {1, 2, 3});
    const Array z(type(), {4, 5, 6});
    ASSERT_TRUE(runs(waveblas_copy, x, y));
    ASSERT_TRUE(runs(waveblas_swap, y, z));
    ASSERT_TRUE(runs(waveblas_copy, z, z));
    EXPECT_TRUE(gives(waveblas_swap(handle(), z, z), y, {4, 5, 6}));
    EXPECT_TRUE(z.bits() == bits);
}

using ConvertingCopy = DeviceTest;

TEST_F(ConvertingCopy, EveryPairOfTypes) {
    for (const auto& [from, to] : combinations(float_types, float_types)) {
        const bool is_possible = format_of(to).is_complex() ? format_of(from).part_bytes > 2
                                                            : !format_of(from).is_complex();
        if (!is_possible) {
            EXPECT_TRUE(refuses(waveblas_copy(handle(), Array(from, {1}), Array(to, {1})),
                                WAVEBLAS_UNSUPPORTED_TYPES, "supported are"));
            continue;
        }
        for (Parameters call : pairs_and_shared_inputs()) {
            call.type = from;
            call.output_type = to;
            EXPECT_TRUE(verifies("copy", call));
        }
    }
}

TEST_F(ConvertingCopy, RoundsOnce) {
    for (const auto& [type, ulp] : {std::pair{WAVEBLAS_F16, 0x1p-10}, {WAVEBLAS_BF16, 0x1p-7}}) {
        // Rounding to f32 first would make ties of the first two.
        const Array x(WAVEBLAS_F64, {1 + ulp / 2 + 0x1p-40, -1 - 1.5 * ulp + 0x1p-40, 1 + ulp / 2,
                                     1e300, -1e-300, -inf, nan});
        const Array y(type, rising(7));
        EXPECT_TRUE(
            gives(waveblas_copy(handle(), x, y), y, {1 + ulp, -1 - ulp, 1, inf, -0.0, -inf, nan}));
    }
}

TEST_F(ConvertingCopy, InPlace) {
    const Values numbers = rising(3000);
    const Array wide(WAVEBLAS_F64, numbers);
    const waveblas_vector narrow = waveblas_dense_vector(WAVEBLAS_F32, wide.data(), wide.size(), 1);
    ASSERT_TRUE(runs(waveblas_copy, wide, narrow));
    EXPECT_TRUE(gives(waveblas_copy(handle(), narrow, wide), wide, numbers));
}

using Level1 = DeviceTest;

TEST_F(Level1, MoreMembersThanAGridAxisHolds) {
    for (const auto kind : batch_kinds) {
        const VectorStorage spaced{.batch = {kind, 4}};
        EXPECT_TRUE(verifies("axpy", {.n = 3, .x = spaced, .y = spaced, .batch_count = 70'000}));
        for (const char* routine : {"copy", "swap"})
            EXPECT_TRUE(verifies(
                routine,
                {.type = WAVEBLAS_F16, .n = 3, .x = spaced, .y = spaced, .batch_count = 70'000}));
    }
}

TEST_F(Level1, ScalAndScatterWriteBackwards) {
    for (const int increment : {-1, -3}) {
        EXPECT_TRUE(verifies("scal", {.n = 1301, .x = {increment}}));
        EXPECT_TRUE(verifies(
            "scal", {.n = 32, .x = {increment, 0, {WAVEBLAS_BATCH_STRIDED}}, .batch_count = 9}));
        EXPECT_TRUE(verifies("scatter", {.m = 1301, .entries = 700, .y = {increment}}));
    }
}

TEST_F(Level1, AxpyScalesThePartsSeparatelyByARealAlpha) {
    const Array x(WAVEBLAS_C32, {{inf, 1}});
    const Array y(WAVEBLAS_C32, {{1, 1}});
    EXPECT_TRUE(gives(waveblas_axpy(handle(), two, x, y), y, {{inf, 3}}));
}

TEST_F(Level1, AxpyRoundsOnce) {
    // Neither alpha nor the product fits an f16.
    const Array x(WAVEBLAS_F16, {1});
    const Array y(WAVEBLAS_F16, {-60'000});
    EXPECT_TRUE(gives(waveblas_axpy(handle(), waveblas_real(1e5), x, y), y, {40'000}));
}

}  // namespace
}  // namespace waveblas::clients::level1_test
