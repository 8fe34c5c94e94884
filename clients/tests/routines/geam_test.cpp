#include <algorithm>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::geam_test {
namespace {

/// A thin matrix of this many elements is too large to leave to the cache.
constexpr std::int64_t uncached_elements = 8400;

/// A wide matrix and a tall one, which move in strips in every type.
auto thin_shapes() {
    const std::int64_t width = 3, length = for_this_device(uncached_elements / width);
    return std::array{std::pair{width, length}, std::pair{length, width}};
}

class Geam : public RoutineTest<"geam"> {
protected:
    /// Runs `parameters` with A and B each lying along C, across it, or unread.
    void expect_every_mix_verifies(Parameters parameters) const {
        for (const Op op_a : {Op::none, Op::conjugate_transpose}) {
            parameters.op_a = op_a;
            for (const Op op_b : {Op::conjugate, Op::transpose}) {
                parameters.op_b = op_b;
                EXPECT_TRUE(verifies(parameters));
            }
            Parameters copy = parameters;
            copy.beta.value = 0;
            copy.null_if_unread = true;
            EXPECT_TRUE(verifies(copy));
        }
    }
};
INSTANTIATE_FOR(Geam, float_types);

TEST_P(Geam, EveryPairOfOps) {
    for (const auto& [op_a, op_b] : combinations(ops, ops)) {
        for (const auto& [m, n] : {std::pair{67, 35}, {64, 72}}) {
            EXPECT_TRUE(verifies({.m = m, .n = n, .op_a = op_a, .op_b = op_b}));
        }
    }
}

TEST_P(Geam, EveryMixOfLayouts) {
    for (const auto& [a, b, c] : combinations(orders, orders, orders)) {
        EXPECT_TRUE(verifies({.m = 37,
                              .n = 70,
                              .a = {.order = a, .padding = 1},
                              .b = {.order = b, .padding = 2},
                              .c = {.order = c, .padding = 3}}));
    }
}

TEST_P(Geam, EmptyAndTinyMatrices) {
    for (const auto& [m, n] : {std::pair{0, 0}, {0, 3}, {3, 0}, {1, 1}, {1, 2}, {2, 1}, {3, 5}}) {
        expect_every_mix_verifies({.m = m, .n = n});
        expect_every_mix_verifies({.m = m, .n = n, .a = {.padding = 1}, .c = {.padding = 2}});
    }
}

TEST_P(Geam, SizesAroundATile) {
    for (const auto& [m, n] :
         {std::pair{31, 33}, {32, 32}, {63, 65}, {65, 63}, {128, 128}, {129, 127}, {264, 136}}) {
        expect_every_mix_verifies({.m = m, .n = n});
    }
}

TEST_P(Geam, ThinMatrices) {
    for (const int width : {1, 2, 3, 5, 8, 16, 17, 33, 65}) {
        // A few blocks' worth.
        const auto elements =
            std::max<std::int64_t>(uncached_elements, 40'000 / format_of(type()).bytes());
        const std::int64_t aligned = (elements / width / 16 + 1) * 16;
        for (const auto& [length, padding] :
             {std::pair{aligned, 0}, {aligned + 1, 0}, {aligned, 1}}) {
            const MatrixStorage storage{.padding = padding};
            expect_every_mix_verifies({.m = width, .n = length, .a = storage, .c = storage});
            expect_every_mix_verifies({.m = length, .n = width, .b = storage, .c = storage});
        }
    }
}

using RealGeam = Geam;
INSTANTIATE_FOR(RealGeam, std::array{WAVEBLAS_F32, WAVEBLAS_F64});

// Shorter ones take tiles in these types.
TEST_P(RealGeam, LongThinMatrices) {
    for (const auto& [width, padding] : {std::pair{2, 0}, {8, 0}, {8, 1}, {13, 0}}) {
        const std::int64_t length = for_this_device(4500) + width % 2;
        const MatrixStorage storage{.padding = padding};
        expect_every_mix_verifies({.m = width, .n = length, .a = storage, .c = storage});
        expect_every_mix_verifies({.m = length, .n = width, .b = storage, .c = storage});
    }
}

TEST_P(Geam, ThinMatricesMisalignedOrInPlace) {
    for (const auto& [m, n] : thin_shapes()) {
        expect_every_mix_verifies({.m = m, .n = n, .a = {.misalignment = 1}});
        expect_every_mix_verifies({.m = m, .n = n, .b = {.padding = 1}, .c = {.misalignment = 3}});
        EXPECT_TRUE(verifies({.m = m,
                              .n = n,
                              .op_a = Op::transpose,
                              .c = {.misalignment = 1},
                              .in_place = InPlace::b}));
    }
}

// Neither side is thin, but most tiles would be nearly empty, so strips cut both ways.
TEST_P(Geam, RaggedMatrices) {
    expect_every_mix_verifies({.m = 65, .n = 129});
    expect_every_mix_verifies({.m = 129, .n = 65});
}

TEST_P(Geam, BatchesOfThinMatrices) {
    for (const auto kind : batch_kinds) {
        for (const auto& [m, n] : thin_shapes()) {
            const MatrixStorage adjacent{.batch = {kind}};
            const MatrixStorage uneven{.batch = {kind, m * n + 1, 3}};
            expect_every_mix_verifies(
                {.m = m, .n = n, .a = adjacent, .b = uneven, .c = uneven, .batch_count = 2});
        }
    }
}

// Small odd members with no gaps between them move as one run, several blocks long.
TEST_P(Geam, RunsOfMembers) {
    const auto contiguous = [](int misalignment) {
        return MatrixStorage{.misalignment = misalignment, .batch = {WAVEBLAS_BATCH_STRIDED}};
    };
    // A block grows to hold one member, and to half that size if it stages two inputs.
    const int longest = 2047 * 16 / format_of(type()).bytes() / 3;
    for (const auto& [m, n, count] :
         {std::array{3, 2, 1500}, {7, 9, 150}, {3, longest / 2 - 2, 3}, {3, longest, 2}}) {
        Parameters parameters{.m = m,
                              .n = n,
                              .a = contiguous(1),
                              .b = contiguous(2),
                              .c = contiguous(3),
                              .batch_count = count};
        expect_every_mix_verifies(parameters);

        parameters.op_a = Op::transpose;
        parameters.in_place = InPlace::b;
        EXPECT_TRUE(verifies(parameters));

        parameters.in_place = InPlace::none;
        parameters.alpha = {0, WAVEBLAS_SCALAR_DEVICE};
        parameters.null_if_unread = true;
        expect_every_mix_verifies(parameters);
    }
}

TEST_P(Geam, PaddedLeadingDimensions) {
    // Multiples of 16 bytes around a shape that is not; one odd one for all; all different.
    for (const auto& [lda, ldb, ldc] : {std::array{96, 80, 88}, {77, 77, 77}, {73, 78, 83}}) {
        expect_every_mix_verifies(
            {.m = 69, .n = 71, .a = {.ld = lda}, .b = {.ld = ldb}, .c = {.ld = ldc}});
    }
}

// Spare threads then round up each column's, and must leave the padding alone.
TEST_P(Geam, ColumnsThatArePaddedToSectorsOrCacheLines) {
    for (const auto& [m, ld] : {std::pair{3, 16}, {37, 64}, {147, 176}, {147, 192}, {1034, 1088}})
        EXPECT_TRUE(verifies({.m = m, .n = 35, .c = {.ld = ld}}));
}

// Tiles then slide to the nearest sector boundary, by a different amount in each column and member.
TEST_P(Geam, TallMisalignedColumns) {
    expect_every_mix_verifies({.m = 383, .n = 61});
    expect_every_mix_verifies({.m = 384, .n = 64, .c = {.misalignment = 1}});
    for (const auto kind : batch_kinds) {
        expect_every_mix_verifies(
            {.m = 272, .n = 60, .c = {.batch = {kind, 272 * 60 + 1, 3}}, .batch_count = 2});
    }
    EXPECT_TRUE(verifies({.m = 381, .n = 70, .op_b = Op::transpose, .in_place = InPlace::a}));
}

// Columns long enough to slide when nothing is transposed, in place too.
TEST_P(Geam, LongMisalignedColumns) {
    for (const auto& [m, in_place] : combinations(
             std::array{512, 761, 768}, std::array{InPlace::none, InPlace::a, InPlace::b})) {
        EXPECT_TRUE(verifies(
            {.m = m, .n = 15, .c = {.padding = 1, .misalignment = 1}, .in_place = in_place}));
    }
}

TEST_P(Geam, MisalignedOperands) {
    for (const auto& [a, b, c] :
         {std::array{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {2, 2, 2}, {3, 2, 1}}) {
        for (const int padding : {0, 8}) {
            expect_every_mix_verifies({.m = 72,
                                       .n = 40,
                                       .a = {.misalignment = a},
                                       .b = {.misalignment = b},
                                       .c = {.padding = padding, .misalignment = c}});
        }
    }
}

TEST_P(Geam, EveryKindAndTypeOfScalar) {
    for (const ScalarParameters& scalar : scalars_for(type(), {0.3, -1.7})) {
        expect_every_mix_verifies({.m = 19, .n = 21, .alpha = scalar});
        expect_every_mix_verifies({.m = 19, .n = 21, .beta = scalar});
    }
}

TEST_P(Geam, AnOperandWithAZeroScalarIsUnread) {
    const MatrixStorage pointers{.batch = {WAVEBLAS_BATCH_POINTERS}};
    for (const auto& [alpha, beta] : scalar_pairs({{1.5, 0.0}, {-0.0, 1.5}, {0.0, 0.0}})) {
        for (const bool null : {false, true}) {
            // A strip and a tile.
            for (const auto& [m, n] : {thin_shapes()[0], {110, 50}}) {
                expect_every_mix_verifies(stored_as(
                    pointers,
                    {.m = m, .n = n, .alpha = alpha, .beta = beta, .null_if_unread = null}));
            }
        }
    }
}

TEST_P(Geam, InPlace) {
    for (const auto& [order, padding] : combinations(orders, {0, 3})) {
        for (const InPlace in_place : {InPlace::a, InPlace::b, InPlace::both}) {
            for (const Op op : {Op::none, Op::conjugate}) {
                EXPECT_TRUE(verifies({.m = 70,
                                      .n = 45,
                                      .op_a = op,
                                      .c = {.order = order, .padding = padding},
                                      .in_place = in_place}));
            }
        }
    }
}

TEST_P(Geam, InPlaceWithTwoZeroScalarsClearsNaN) {
    const Array device_zero(type(), {0});
    for (const auto scalar : {zero, waveblas_real(-0.0), device_zero.scalar()}) {
        const Array data(type(), {nan, -inf, -1, nan});
        const auto c = data.matrix(2, 2);
        EXPECT_TRUE(gives(waveblas_geam(handle(), scalar, c, scalar, c, c), data, {0, 0, 0, 0}));
    }
}

TEST_P(Geam, AllThreeOperandsMayBeOneMatrix) {
    const Array ones(type(), {1, 1, 1, 1, 1, 1});
    const auto c = ones.matrix(2, 3);
    ASSERT_TRUE(runs(waveblas_geam, two, c, waveblas_real(3), c, c));
    EXPECT_TRUE(ones.holds({5, 5, 5, 5, 5, 5}));
}

TEST_P(Geam, InputsMayBeOneMatrixAndItsTranspose) {
    const Array a(type(), {1, 2, 3, 4});
    const Array c(type(), {nan, nan, nan, nan});
    ASSERT_TRUE(runs(waveblas_geam, one, a.matrix(2, 2), waveblas_real(10),
                     waveblas_transposed(a.matrix(2, 2)), c.matrix(2, 2)));
    EXPECT_TRUE(c.holds({11, 32, 23, 44}));
}

TEST_P(Geam, BlocksOfOneMatrixDoNotOverlap) {
    const Array data(type(), {1, 2, nan, nan, 3, 4, nan, nan});
    const auto top = data.block(0, 2, 2, 4);
    const auto bottom = data.block(2, 2, 2, 4);
    ASSERT_TRUE(runs(waveblas_geam, one, top, one, top, bottom));
    EXPECT_TRUE(data.holds({1, 2, 2, 4, 3, 4, 6, 8}));
}

TEST_P(Geam, Batches) {
    for (const auto kind : batch_kinds) {
        for (const auto& [m, n, count] : {std::array{4, 4, 0},
                                          {4, 4, 1},
                                          {4, 4, 300},
                                          {3, 5, 201},
                                          {32, 32, 5},
                                          {5, 250, 3},
                                          {110, 50, 2}}) {
            const MatrixStorage adjacent{.batch = {kind}};
            const MatrixStorage uneven{.padding = 1, .batch = {kind, (m + 1) * (n + 1) + 1, 5}};
            const MatrixStorage falling{.batch = {kind, -m * n - 8}};
            expect_every_mix_verifies(stored_as(adjacent, {.m = m, .n = n, .batch_count = count}));
            expect_every_mix_verifies(
                {.m = m, .n = n, .a = uneven, .b = falling, .c = uneven, .batch_count = count});
        }
    }
}

TEST_P(Geam, BatchFormsMixAndInputsMayBeShared) {
    const MatrixStorage strided{.batch = {WAVEBLAS_BATCH_STRIDED}};
    const MatrixStorage pointers{.batch = {.kind = WAVEBLAS_BATCH_POINTERS, .offset = 1}};
    const MatrixStorage zero_stride{.batch = {WAVEBLAS_BATCH_STRIDED, 0}};
    const MatrixStorage unbatched{};
    for (const auto& [a, b, c] : {std::array{strided, pointers, strided},
                                  {pointers, unbatched, strided},
                                  {unbatched, strided, pointers},
                                  {zero_stride, unbatched, strided}}) {
        expect_every_mix_verifies({.m = 24, .n = 8, .a = a, .b = b, .c = c, .batch_count = 11});
    }
}

TEST_P(Geam, BatchesInPlace) {
    for (const auto kind : batch_kinds) {
        const MatrixStorage storage{.padding = 1, .batch = {kind}};
        EXPECT_TRUE(verifies(stored_as(
            storage,
            {.m = 35, .n = 9, .op_b = Op::transpose, .batch_count = 7, .in_place = InPlace::a})));
    }
}

TEST_P(Geam, EmptyMatricesMayBeNull) {
    const auto empty = waveblas_col_major(type(), nullptr, 0, 3, 0);
    EXPECT_TRUE(runs(waveblas_geam, two, empty, waveblas_real(3), empty, empty));
}

using GeamGridLimits = DeviceTest;

TEST_F(GeamGridLimits, SeventyThousandMembers) {
    for (const auto kind : batch_kinds) {
        for (const Op op : {Op::none, Op::transpose}) {
            const MatrixStorage storage{.padding = 1, .batch = {kind}};
            EXPECT_TRUE(verifies(
                "geam", stored_as(storage, {.m = 2, .n = 3, .op_a = op, .batch_count = 70'000})));
        }
    }
}

TEST_F(GeamGridLimits, OneRowOfTwoMillionColumns) {
    for (const Op op : {Op::none, Op::transpose}) {
        EXPECT_TRUE(verifies("geam", {.m = 1, .n = 1 << 21, .op_a = op, .c = {.padding = 1}}));
    }
}

}  // namespace
}  // namespace waveblas::clients::geam_test
