// gemv, ger and dgmm.
#include <utility>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::level2_test {
namespace {

/// Rows and columns: empty, within a pack, thin either way, and odd.
constexpr std::array<std::pair<int, int>, 12> shapes{{{0, 0},
                                                      {0, 5},
                                                      {5, 0},
                                                      {1, 1},
                                                      {1, 301},
                                                      {301, 1},
                                                      {3, 7},
                                                      {8, 16},
                                                      {32, 129},
                                                      {1031, 3},
                                                      {3, 1031},
                                                      {67, 35}}};

/// Aligned without gaps, and neither.
constexpr std::array<MatrixStorage, 4> storages{
    {{.order = Order::col_major},
     {.order = Order::row_major},
     {.order = Order::col_major, .padding = 3, .misalignment = 1},
     {.order = Order::row_major, .padding = 1, .misalignment = 2}}};

constexpr std::array<std::pair<int, int>, 5> increments{
    {{2, 1}, {1, 3}, {-1, -1}, {-3, 2}, {0, -2}}};

using Gemv = RoutineTest<"gemv">;
INSTANTIATE_FOR(Gemv, float_types);

TEST_P(Gemv, ShapesInBothLayouts) {
    for (const auto& [m, n] : shapes) {
        for (const MatrixStorage& a : storages) {
            const VectorStorage vector{.misalignment = a.misalignment};
            EXPECT_TRUE(verifies({.m = m, .n = n, .a = a, .x = vector, .y = vector}));
        }
    }
}

// 16-bit elements are then loaded in pairs.
TEST_P(Gemv, EvenSidesAndStrides) {
    for (const auto& [m, n] : {std::pair{2, 2}, {6, 3002}, {262, 34}}) {
        for (const auto& [order, members] : combinations(orders, {1, 3})) {
            const Batching batch{members > 1 ? WAVEBLAS_BATCH_STRIDED : WAVEBLAS_BATCH_NONE};
            EXPECT_TRUE(verifies({.m = m,
                                  .n = n,
                                  .a = {.order = order, .padding = 2, .batch = batch},
                                  .x = {.batch = batch},
                                  .y = {.increment = 3, .batch = batch},
                                  .batch_count = members}));
        }
    }
}

TEST_P(Gemv, LongRowsAreSplitAmongBlocks) {
    for (const Order order : orders) {
        for (const auto& [m, n] : {std::pair{2, 20'011}, {37, 1501}}) {
            // Half results would hide a lost term.
            EXPECT_TRUE(
                verifies({.output_type = compute_type(type()), .m = m, .n = n, .a = {order}}));
        }
    }
}

TEST_P(Gemv, LargeMatricesOfShortRowsOrOfVeryLongOnes) {
    const std::int64_t length = for_this_device(4501);
    for (const auto kind : {WAVEBLAS_SCALAR_HOST, WAVEBLAS_SCALAR_DEVICE})
        EXPECT_TRUE(verifies({.m = length, .n = 30, .alpha = {2, kind}, .a = {Order::row_major}}));
    EXPECT_TRUE(verifies({.m = 13, .n = 12 * length, .a = {Order::row_major}}));
}

TEST_P(Gemv, OpsAndIncrements) {
    for (const auto& [op_a, op_x] : combinations(ops, vector_ops))
        EXPECT_TRUE(verifies({.m = 19, .n = 35, .op_a = op_a, .op_x = op_x}));
    for (const Order order : orders) {
        for (const auto& [x, y] : increments)
            EXPECT_TRUE(verifies({.m = 19, .n = 35, .a = {order}, .x = {x}, .y = {y}}));
    }
}

TEST_P(Gemv, EveryKindOfScalarAndZerosHideTheirOperands) {
    for (const auto kind : scalar_kinds) {
        for (const auto& [alpha, beta] : {std::pair{2, 3}, {2, 0}, {0, 3}, {0, 1}, {0, 0}}) {
            for (const Order order : orders) {
                EXPECT_TRUE(verifies({.m = 9,
                                      .n = 17,
                                      .alpha = {alpha, kind, type()},
                                      .beta = {beta, kind, real_type(type())},
                                      .a = {order},
                                      .null_if_unread = order == Order::row_major}));
            }
        }
    }
}

TEST_P(Gemv, Batches) {
    for (const auto& [kind, order] : combinations(batch_kinds, orders)) {
        const MatrixStorage a{.order = order, .batch = {.kind = kind, .offset = 3}};
        const VectorStorage vector{.batch = {kind}};
        for (const auto& [m, n, count] :
             {std::array{3, 5, 0}, {4, 4, 70}, {33, 17, 5}, {3, 2500, 2}}) {
            EXPECT_TRUE(
                verifies({.m = m, .n = n, .a = a, .x = vector, .y = vector, .batch_count = count}));
        }
        const VectorStorage falling{-2, 1, {kind, -20}};
        EXPECT_TRUE(verifies({.m = 9, .n = 7, .a = a, .y = falling, .batch_count = 5}));
        EXPECT_TRUE(
            verifies({.m = 9, .n = 7, .a = {order}, .x = falling, .y = vector, .batch_count = 5}));
    }
}

// In f32, `a` is then read once. The longest rows are split among blocks.
TEST_P(Gemv, AFewMembersShareTheMatrix) {
    for (const auto& [kind, order] : combinations(batch_kinds, orders)) {
        for (const auto& [m, n, count] : {std::array{1, 3, 2}, {301, 19, 3}, {5, 2503, 4}}) {
            EXPECT_TRUE(verifies({.m = m,
                                  .n = n,
                                  .a = {order},
                                  .x = {.increment = -2, .batch = {WAVEBLAS_BATCH_STRIDED}},
                                  .y = {.batch = {kind}},
                                  .batch_count = count}));
        }
    }
}

TEST_P(Gemv, ManyRowsOfFewColumns) {
    for (const Order order : orders)
        EXPECT_TRUE(verifies({.m = for_this_device(2051), .n = 2, .a = {order}}));
}

TEST_P(Gemv, NoColumnsStillScaleY) {
    const Array y(type(), {1, 2});
    const auto a = waveblas_col_major(type(), nullptr, 2, 0, 2);
    const auto x = waveblas_dense_vector(type(), nullptr, 0, 1);
    ASSERT_TRUE(runs(waveblas_gemv, waveblas_real(inf), a, x, waveblas_real(3), y));
    EXPECT_TRUE(y.holds({3, 6}));
    y.assign({nan, -1});
    EXPECT_TRUE(gives(waveblas_gemv(handle(), waveblas_real(-1), a, x, zero, y), y, {0, 0}));
}

using Ger = RoutineTest<"ger">;
INSTANTIATE_FOR(Ger, float_types);

TEST_P(Ger, ShapesInBothLayouts) {
    for (const auto& [m, n] : shapes) {
        for (const MatrixStorage& a : storages) EXPECT_TRUE(verifies({.m = m, .n = n, .a = a}));
    }
}

// Spare threads then round up each column's, and must leave the padding alone.
TEST_P(Ger, ColumnsThatArePaddedToSectorsOrCacheLines) {
    for (const auto& [m, ld] : {std::pair{3, 16}, {37, 64}, {147, 176}, {147, 192}, {1034, 1088}})
        EXPECT_TRUE(verifies({.m = m, .n = 67, .a = {.ld = ld}}));
}

TEST_P(Ger, ConjugationAndIncrements) {
    for (const Order order : orders) {
        for (const auto& [op_x, op_y] : combinations(vector_ops, vector_ops))
            EXPECT_TRUE(verifies({.m = 19, .n = 8, .op_x = op_x, .op_y = op_y, .a = {order}}));
        for (const auto& [x, y] : increments)
            EXPECT_TRUE(verifies({.m = 19, .n = 8, .a = {order}, .x = {x}, .y = {y, 1}}));
    }
}

TEST_P(Ger, EveryKindOfAlphaAndZeroWritesNothing) {
    for (const auto& [kind, alpha] : combinations(scalar_kinds, {2, 0})) {
        EXPECT_TRUE(verifies({.m = 9,
                              .n = 5,
                              .alpha = {alpha, kind, real_type(type())},
                              .null_if_unread = kind == WAVEBLAS_SCALAR_HOST}));
    }
}

TEST_P(Ger, Batches) {
    for (const auto& [kind, order] : combinations(batch_kinds, orders)) {
        const MatrixStorage a{.order = order, .batch = {.kind = kind, .offset = 3}};
        const VectorStorage vector{.batch = {kind}};
        for (const int count : {0, 21}) {
            EXPECT_TRUE(
                verifies({.m = 8, .n = 5, .a = a, .x = vector, .y = vector, .batch_count = count}));
        }
        EXPECT_TRUE(
            verifies({.m = 8, .n = 5, .a = a, .y = {-2, 1, {kind, -20}}, .batch_count = 3}));
    }
}

using Dgmm = RoutineTest<"dgmm">;
INSTANTIATE_FOR(Dgmm, float_types);

constexpr std::array sides{Side::left, Side::right};

TEST_P(Dgmm, ShapesOnBothSides) {
    for (const auto& [m, n] : shapes) {
        for (const Side side : sides) {
            EXPECT_TRUE(verifies({.m = m, .n = n, .side = side}));
            EXPECT_TRUE(
                verifies({.m = m, .n = n, .side = side, .c = storages[2], .in_place = InPlace::a}));
        }
    }
}

TEST_P(Dgmm, LayoutsConjugationAndIncrements) {
    for (const auto& [c, op_a] : combinations(storages, ops)) {
        const Op op_x = transposes(op_a) ? Op::conjugate : Op::none;
        EXPECT_TRUE(verifies({.m = 19, .n = 8, .op_a = op_a, .op_x = op_x, .c = c}));
    }
    for (const auto& [side, increment] : combinations(sides, {3, -1, 0}))
        EXPECT_TRUE(verifies({.m = 19, .n = 8, .side = side, .x = {increment}}));
}

TEST_P(Dgmm, Batches) {
    for (const auto& [kind, side] : combinations(batch_kinds, sides)) {
        const MatrixStorage matrix{.batch = {.kind = kind, .offset = 3}};
        const VectorStorage x{.batch = {kind}};
        Parameters all{
            .m = 8, .n = 5, .side = side, .a = matrix, .c = matrix, .x = x, .batch_count = 21};
        EXPECT_TRUE(verifies(all));
        (side == Side::left ? all.x.batch : all.a.batch) = {};
        EXPECT_TRUE(verifies(all));
    }
}

using Level2 = DeviceTest;

TEST_F(Level2, MoreMembersThanAGridAxisHolds) {
    constexpr int count = 70'000;
    const MatrixStorage matrix{.batch = {WAVEBLAS_BATCH_POINTERS}};
    const VectorStorage vector{.batch = {WAVEBLAS_BATCH_STRIDED}};
    for (const Op op : {Op::none, Op::transpose}) {
        EXPECT_TRUE(verifies(
            "gemv", {.m = 2, .n = 2, .op_a = op, .a = matrix, .y = vector, .batch_count = count}));
    }
    EXPECT_TRUE(verifies("ger", {.m = 2, .n = 2, .a = matrix, .x = vector, .batch_count = count}));
    EXPECT_TRUE(verifies("dgmm", {.m = 2, .n = 2, .c = matrix, .x = vector, .batch_count = count}));
}

TEST_F(Level2, GemvOnAsManyBlocksAsTheDeviceHolds) {
    const std::int64_t length = for_this_device(20'011);
    for (const Op op : {Op::none, Op::transpose}) {
        for (const auto& [m, n] : {std::pair<std::int64_t, std::int64_t>{32, length}, {length, 32}})
            EXPECT_TRUE(verifies("gemv", {.m = m, .n = n, .op_a = op}));
    }
}

TEST_F(Level2, GemvGivesTheSameBitsOnEveryRun) {
    for (const Order order : orders) {
        EXPECT_TRUE(
            repeats_its_bits(Case("gemv", {.m = 5, .n = 9001, .beta = {0}, .a = {order}}), 6));
    }
}

// Calls with scalars from the host have kernels of their own.
TEST_F(Level2, TheBitsDoNotDependOnWhereTheScalarsAre) {
    for (const auto& [routine, type, op] :
         combinations(std::array{"gemv", "geam"}, std::array{WAVEBLAS_F32, WAVEBLAS_F64},
                      std::array{Op::none, Op::transpose})) {
        const auto call = [&](waveblas_scalar_kind kind) {
            return Case(routine, {.type = type,
                                  .m = 150,
                                  .n = 701,
                                  .op_a = op,
                                  .alpha = {0.3, kind},
                                  .beta = {0.7, kind}});
        };
        Case from_host = call(WAVEBLAS_SCALAR_HOST), from_device = call(WAVEBLAS_SCALAR_DEVICE);
        EXPECT_EQ(from_host.verify(handle()), std::nullopt);
        EXPECT_EQ(from_device.verify(handle()), std::nullopt);
        EXPECT_EQ(from_host.result().values, from_device.result().values) << routine;
    }
}

TEST_F(Level2, ConjugationSpelledOut) {
    const Array a(WAVEBLAS_C32, {{1, 2}});
    const Array x(WAVEBLAS_C32, {{0, 1}});
    const Array y(WAVEBLAS_C32, {nan});
    ASSERT_TRUE(runs(waveblas_gemv, one, waveblas_conjugated(a.matrix(1, 1)), x, zero, y));
    EXPECT_TRUE(y.holds({{2, 1}}));
    ASSERT_TRUE(runs(waveblas_ger, one, y, waveblas_vector_conjugated(x), a.matrix(1, 1)));
    EXPECT_TRUE(a.holds({{2, 0}}));
}

}  // namespace
}  // namespace waveblas::clients::level2_test
