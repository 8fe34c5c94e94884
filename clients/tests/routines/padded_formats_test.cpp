// Products with BSR and ELL.
#include "tests/support/fixture.hpp"

namespace waveblas::clients::padded_formats_test {
namespace {

using PaddedFormats = TypedTest;
INSTANTIATE_FOR(PaddedFormats, full_precision_types);

TEST_P(PaddedFormats, BlocksOfAnySideSkipThePaddingOfATransposedFactor) {
    const SparseArrays whole(WAVEBLAS_CSR, type(), 1, 1, {0, 1}, {0}, {1, 2, 3, 4});
    const SparseArrays single(WAVEBLAS_CSR, type(), 2, 2, {0, 2, 4}, {0, 1, 0, 1}, {1, 2, 3, 4});
    const auto blocks = [](const SparseArrays& a, std::int64_t side) {
        return waveblas_bsr(type(), 2, 2, a.minor.size(), side, a.major.data(), a.minor.data(),
                            a.values.data(), waveblas_indexing32(0));
    };
    const Array b(type(), {1, nan, 10});
    for (const auto& [a, expected] :
         {std::pair(blocks(whole, 2), Values{21, 43}), std::pair(blocks(single, 1), Values{21, 43}),
          std::pair(waveblas_transposed_blocks(blocks(whole, 2)), Values{31, 42}),
          std::pair(waveblas_sparse_transposed(blocks(whole, 2)), Values{31, 42})}) {
        const Array c(type(), {nan, nan});
        ASSERT_TRUE(runs(waveblas_spmm, one, a, waveblas_transposed(b.block(0, 1, 2, 2)), zero,
                         c.matrix(2, 1)));
        EXPECT_EQ(c.values(), expected);
    }
}

TEST_P(PaddedFormats, ARowOfEllEndsAtItsFirstIndexOutsideTheMatrix) {
    const Array indices(WAVEBLAS_I32, {1, 0, -1, 2, 0, 1});
    const Array values(type(), {2, 3, nan, nan, nan, nan});
    const auto a =
        waveblas_ell(type(), 2, 2, 3, indices.data(), values.data(), waveblas_indexing32(0));
    const Array x(type(), {1, 10});
    const Array y(type(), {nan, nan});
    ASSERT_TRUE(runs(waveblas_spmv, one, a, x, zero, y));
    EXPECT_EQ(y.values(), (Values{20, 3}));
    ASSERT_TRUE(runs(waveblas_spmv, one, waveblas_sparse_transposed(a), x, zero, y));
    EXPECT_EQ(y.values(), (Values{30, 2}));
}

TEST_P(PaddedFormats, EachServesEachProductAndRepacking) {
    for (const waveblas_format format :
         {WAVEBLAS_BSR, WAVEBLAS_BSC, WAVEBLAS_ELL, WAVEBLAS_ELL_BY_COLUMN}) {
        const Parameters parameters =
            typed({.matrix = share(power_law_matrix(60, 90, 500)),
                   .m = 3,
                   .n = 3,
                   .sparse = {.format = format, .blocks = {has_blocks(format) ? 5 : 1}},
                   .converted = {.format = goes_by_column(format) ? WAVEBLAS_CSC : WAVEBLAS_CSR}});
        for (const char* routine : {"spmv", "spmm", "gemmi", "sparse_repack"})
            EXPECT_TRUE(verifies(routine, parameters));
        EXPECT_TRUE(verifies("sparse_repack",
                             typed({.matrix = parameters.matrix, .converted = parameters.sparse})));
    }
}

// Enough rows for a team to take several; and blocks that no team covers.
TEST_P(PaddedFormats, ManyRowsOfBlocksAndLargeBlocks) {
    EXPECT_TRUE(verifies(
        "spmv", typed({.matrix = share(matrix_of_blocks(star_matrix(for_this_device(300), 1), 12)),
                       .sparse = {.format = WAVEBLAS_BSR, .blocks = {12, true}}})));
    EXPECT_TRUE(verifies("spmv", typed({.matrix = share(matrix_of_blocks(star_matrix(2, 2), 17)),
                                        .sparse = {.format = WAVEBLAS_BSR, .blocks = {17}}})));
}

TEST_P(PaddedFormats, CheckingModeNamesABlockOutOfRange) {
    const SparseArrays a(WAVEBLAS_CSR, type(), 1, 1, {0, 1}, {1}, {1, 2, 3, 4});
    const Array x(type(), {1, 1});
    const Array y(type(), {1, 1});
    ASSERT_TRUE(runs(waveblas_set_checking, 1));
    const auto blocks = waveblas_bsr(type(), 2, 2, 1, 2, a.major.data(), a.minor.data(),
                                     a.values.data(), waveblas_indexing32(0));
    EXPECT_TRUE(refuses(waveblas_spmv(handle(), one, blocks, x, zero, y), WAVEBLAS_INVALID_INDEX,
                        "a.col_indices[0] is 1"));
}

}  // namespace
}  // namespace waveblas::clients::padded_formats_test
