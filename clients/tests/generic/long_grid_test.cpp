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
