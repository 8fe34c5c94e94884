// A grid of more than 4096 blocks a processor is folded into two axes. An odd count then leaves a
// surplus block, which must do nothing.
#include "tests/support/fixture.hpp"

namespace waveblas::clients::long_grid_test {
namespace {

using LongGrid = DeviceTest;

std::int64_t too_many_blocks() {
    return for_this_device(4 * 4096) + 101;
}

constexpr MatrixStorage strided{.batch = {WAVEBLAS_BATCH_STRIDED}};

TEST_F(LongGrid, Scal) {
    EXPECT_TRUE(verifies("scal", {.type = WAVEBLAS_F16,
                                  .n = 1,
                                  .x = {.batch = {WAVEBLAS_BATCH_STRIDED, 2}},
                                  .batch_count = 256 * too_many_blocks()}));
}

TEST_F(LongGrid, Reduction) {
    EXPECT_TRUE(verifies("asum", {.type = WAVEBLAS_F16,
                                  .n = 1,
                                  .x = {.batch = {WAVEBLAS_BATCH_STRIDED}},
                                  .batch_count = 256 * too_many_blocks()}));
}

TEST_F(LongGrid, GeamStreams) {
    EXPECT_TRUE(verifies("geam", {.type = WAVEBLAS_F16,
                                  .m = 1,
                                  .n = 1,
                                  .a = strided,
                                  .c = strided,
                                  .batch_count = 256 * too_many_blocks()}));
}

TEST_F(LongGrid, GeamStrips) {
    EXPECT_TRUE(verifies("geam", {.type = WAVEBLAS_F16,
                                  .m = 3,
                                  .n = 343,
                                  .op_a = Op::transpose,
                                  .a = strided,
                                  .c = strided,
                                  .batch_count = too_many_blocks()}));
}

TEST_F(LongGrid, GeamTiles) {
    EXPECT_TRUE(verifies("geam", {.type = WAVEBLAS_C32,
                                  .m = 32,
                                  .n = 39,
                                  .op_a = Op::transpose,
                                  .beta = {0},
                                  .a = strided,
                                  .c = strided,
                                  .batch_count = too_many_blocks()}));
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
