// A grid of more than 4096 blocks a processor is folded into two axes. An odd count then leaves a
// surplus block, which must do nothing.
#include "tests/support/fixture.hpp"

namespace waveblas::clients::long_grid_test {
namespace {

std::int64_t too_many_blocks() {
    return for_this_device(4 * 4096) + 101;
}

class LongGrid : public DeviceTest {
protected:
    /// `per_block` members take one block. A, C and x are batched.
    void expect_batch_verifies(const char* routine, int per_block, Parameters call) const {
        call.a.batch.kind = call.c.batch.kind = call.x.batch.kind = WAVEBLAS_BATCH_STRIDED;
        call.batch_count = per_block * too_many_blocks();
        EXPECT_TRUE(verifies(routine, call));
    }
};

TEST_F(LongGrid, Scal) {
    expect_batch_verifies("scal", 256,
                          {.type = WAVEBLAS_F16, .n = 1, .x = {.batch = {.stride = 2}}});
}

TEST_F(LongGrid, Reduction) {
    expect_batch_verifies("asum", 256, {.type = WAVEBLAS_F16, .n = 1});
}

TEST_F(LongGrid, GeamStreams) {
    expect_batch_verifies("geam", 256, {.type = WAVEBLAS_F16, .m = 1, .n = 1});
}

TEST_F(LongGrid, GeamStrips) {
    expect_batch_verifies("geam", 1,
                          {.type = WAVEBLAS_F16, .m = 3, .n = 343, .op_a = Op::transpose});
}

TEST_F(LongGrid, GeamTiles) {
    expect_batch_verifies(
        "geam", 1, {.type = WAVEBLAS_C32, .m = 32, .n = 39, .op_a = Op::transpose, .beta = {0}});
}

TEST_F(LongGrid, GemmInEachKernel) {
    // Members that share their factors: small ones, then inner, tall, tiled, and without terms.
    for (const auto& [m, k, per_block] :
         {std::array{1, 1, 256}, {1, 512, 1}, {64, 16, 1}, {17, 1, 1}, {256, 0, 1}}) {
        EXPECT_TRUE(verifies("gemm", {.type = m == 64 ? WAVEBLAS_C64 : WAVEBLAS_F32,
                                      .m = m,
                                      .n = 1,
                                      .k = k,
                                      .d = {.batch = {WAVEBLAS_BATCH_STRIDED}},
                                      .batch_count = per_block * too_many_blocks()}));
    }
}

TEST_F(LongGrid, GemmWithManyColumnsOrPointers) {
    EXPECT_TRUE(verifies("gemm", {.m = 1, .n = (1 << 24) + 1, .k = 1, .beta = {0}}));
    const MatrixStorage pointers{.batch = {WAVEBLAS_BATCH_POINTERS}};
    EXPECT_TRUE(
        verifies("gemm", stored_as(pointers, {.m = 1, .n = 1, .k = 1, .batch_count = 500'000})));
}

TEST_F(LongGrid, MoreMembersThanASecondGridAxisHolds) {
    Parameters p = stored_as({.batch = {WAVEBLAS_BATCH_STRIDED}},
                             {.m = 2, .n = 2, .batch_count = 70'001, .triangle = Triangle::lower});
    p.x.batch.kind = p.y.batch.kind = WAVEBLAS_BATCH_STRIDED;
    for (const char* routine : {"rot", "gemv", "ger", "trsv", "trsm", "trtri"})
        EXPECT_TRUE(verifies(routine, p));
}

TEST_F(LongGrid, TrmmInPlace) {
    EXPECT_TRUE(verifies("trmm", {.m = 33, .n = for_this_device(40'000), .in_place = InPlace::b}));
}

TEST_F(LongGrid, Scatter) {
    const std::int64_t entries = 1024 * too_many_blocks();
    EXPECT_TRUE(verifies("scatter", {.type = WAVEBLAS_I8,
                                     .m = entries,
                                     .entries = entries,
                                     .pattern = IndexPattern::consecutive}));
}

TEST_F(LongGrid, Gemmi) {
    EXPECT_TRUE(verifies(
        "gemmi",
        {.matrix = share(uniform_matrix(3, 2, 4)), .m = 32 * too_many_blocks() - 1, .beta = {0}}));
}

TEST_F(LongGrid, SparseToDenseTiles) {
    EXPECT_TRUE(verifies("sparse_to_dense",
                         {.type = WAVEBLAS_C64,
                          .matrix = share(matrix_with_density(16 * too_many_blocks(), 32, 0.02))}));
}

}  // namespace
}  // namespace waveblas::clients::long_grid_test
