// sparse_convert, sparse_sort, and the routines on vectors of indices.
#include "tests/support/sparse.hpp"

namespace waveblas::clients::sparse_convert_test {
namespace {

/// Empty, tiny and thin; and extents that take the radix sort one, two and three passes.
std::vector<std::shared_ptr<const SparseMatrix>> odd_shapes() {
    std::vector<std::shared_ptr<const SparseMatrix>> matrices;
    for (const auto& [rows, cols, entries] : {std::array{0, 0, 0},
                                              {0, 4, 0},
                                              {4, 0, 0},
                                              {5, 3, 0},
                                              {1, 1, 1},
                                              {1, 300, 200},
                                              {256, 257, 500},
                                              {2, 66000, 300}}) {
        matrices.push_back(share(uniform_matrix(rows, cols, entries)));
    }
    return matrices;
}

class SparseConvert : public DeviceTest {
protected:
    void expect_every_route_verifies(Parameters parameters) const {
        for (const auto to : sparse_formats) {
            parameters.converted.format = to;
            expect_formats_verify("sparse_convert", parameters);
        }
    }
};

TEST_F(SparseConvert, SpelledOut) {
    const SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F32, 2, 3, {1, 4, 5}, {3, 1, 3, 1},
                         {1, -0.0, nan, 4}, 1);
    const Values nines(4, 9);
    const SparseArrays b(WAVEBLAS_CSC, WAVEBLAS_F32, 2, 3, nines, nines, nines, 0, WAVEBLAS_I64);
    EXPECT_TRUE(gives(waveblas_sparse_convert(handle(), a, b), b.values, {-0.0, 4, 1, nan}));
    EXPECT_TRUE(b.major.holds({0, 2, 2, 4}));
    EXPECT_TRUE(b.minor.holds({0, 1, 0, 0}));
}

TEST_F(SparseConvert, EveryTypeAlignedOrNot) {
    const auto matrix = share(uniform_matrix(300, 20, 150));
    for (const waveblas_type type : movable_types) {
        for (const auto& [a, b] : {std::pair{0, 0}, {1, 0}, {0, 1}}) {
            for (const auto format : compressed_formats) {
                EXPECT_TRUE(verifies("sparse_convert",
                                     {.type = type,
                                      .matrix = matrix,
                                      .sparse = {.format = WAVEBLAS_CSC, .value_misalignment = a},
                                      .converted = {.format = format, .value_misalignment = b}}));
            }
        }
    }
}

TEST_F(SparseConvert, EveryIndexPairAndBase) {
    const auto matrix = share(uniform_matrix(300, 20, 90));
    for (const auto& [storage, format] : combinations(sparse_storages(), sparse_formats)) {
        const SparseStorage plain{.format = format};
        EXPECT_TRUE(
            verifies("sparse_convert", {.matrix = matrix, .sparse = storage, .converted = plain}));
        EXPECT_TRUE(
            verifies("sparse_convert", {.matrix = matrix, .sparse = plain, .converted = storage}));
    }
}

TEST_F(SparseConvert, OddShapes) {
    for (const auto& matrix : odd_shapes()) {
        expect_every_route_verifies({.matrix = matrix, .sparse = {.shuffled = true}});
    }
}

TEST_F(SparseConvert, SkewedUnsortedAndRepeatedEntriesKeepTheirOrder) {
    expect_every_route_verifies(
        {.matrix = skewed_matrix(4200, 5000), .sparse = {.shuffled = true}});
}

TEST_F(SparseConvert, PatternOnly) {
    expect_every_route_verifies(
        {.matrix = share(uniform_matrix(300, 20, 150)), .pattern_only = true});
}

TEST_F(SparseConvert, SliceOfRows) {
    const auto matrix = share(uniform_matrix(30, 300, 150));
    for (const auto format : sparse_formats) {
        EXPECT_TRUE(verifies("sparse_convert", {.matrix = matrix,
                                                .sparse = {.base = 1, .skipped_entries = 7},
                                                .converted = {.format = format}}));
    }
}

using SparseSort = SparseTest<"sparse_sort">;

TEST_F(SparseSort, EveryIndexPairAndBase) {
    const auto matrix = share(with_repeats(uniform_matrix(12, 20, 90), 3));
    for (SparseStorage a : sparse_storages()) {
        a.shuffled = true;
        EXPECT_TRUE(verifies("sparse_sort", {.matrix = matrix, .sparse = a}));
    }
}

// The long row crosses tiles.
TEST_F(SparseSort, EveryPayload) {
    const auto matrix = skewed_matrix(1100, 1200);
    // One type of each size and alignment.
    for (const waveblas_type type :
         {WAVEBLAS_I8, WAVEBLAS_F16, WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64}) {
        expect_every_format_verifies({.type = type,
                                      .matrix = matrix,
                                      .sparse = {.shuffled = true, .value_misalignment = 1}});
    }
    expect_every_format_verifies(
        {.matrix = matrix, .sparse = {.shuffled = true}, .pattern_only = true});
    for (const waveblas_type type : index_types) {
        expect_every_format_verifies({.type = type,
                                      .matrix = matrix,
                                      .sparse = {.shuffled = true},
                                      .numbered_values = true});
    }
}

TEST_F(SparseSort, OddShapes) {
    for (const auto& matrix : odd_shapes())
        expect_every_format_verifies({.matrix = matrix, .sparse = {.shuffled = true}});
}

// Rows that take one, two and three levels of merging, and rows that end where a tile does.
TEST_F(SparseSort, LongRowsSortedOrNot) {
    const std::vector<std::int64_t> even{2048, 0, 4096, 2047, 1};
    for (const auto& matrix :
         {skewed_matrix(8000, 9000), share(matrix_with_row_lengths(even, 5000))}) {
        for (const bool shuffled : {true, false}) {
            EXPECT_TRUE(verifies("sparse_sort",
                                 {.type = WAVEBLAS_I32,
                                  .matrix = matrix,
                                  .sparse = {.base = 1, .shuffled = shuffled, .skipped_entries = 5},
                                  .numbered_values = true}));
        }
    }
}

TEST_F(SparseSort, IndicesPast32Bits) {
    constexpr double far = 0x1p40;
    const Array offsets(WAVEBLAS_I64, {0, 3});
    const Array rows(WAVEBLAS_I64, {far, 1, far});
    for (const bool coo : {false, true}) {
        const Array cols(WAVEBLAS_I64, {far + 1, 2, far});
        const Array values(WAVEBLAS_F32, {1, 2, 3});
        const auto a = coo ? sparse_view(WAVEBLAS_COO, 2 * far, 2 * far, rows, cols, values)
                           : sparse_view(WAVEBLAS_CSR, 1, 2 * far, offsets, cols, values);
        EXPECT_TRUE(gives(waveblas_sparse_sort(handle(), a), cols, {2, far, far + 1}));
        EXPECT_TRUE(values.holds({2, 3, 1}));
    }
    EXPECT_TRUE(rows.holds({1, far, far}));
}

using IndexVectors = DeviceTest;

TEST_F(IndexVectors, OffsetsToIndicesAndBack) {
    for (const auto& matrix : {skewed_matrix(2500, 3000), share(uniform_matrix(0, 0, 0)),
                               share(uniform_matrix(3, 3, 0)), share(uniform_matrix(1, 9, 9))}) {
        for (const SparseStorage& storage : indexings()) {
            for (const auto routine : {"indices_to_offsets", "offsets_to_indices"}) {
                EXPECT_TRUE(verifies(routine, {.matrix = matrix, .sparse = storage}));
            }
        }
    }
}

TEST_F(IndexVectors, IdentityPermutation) {
    for (const auto& [type, n] : combinations(index_types, {0, 1, 1024, 2500})) {
        EXPECT_TRUE(verifies("identity_permutation", {.n = n, .sparse = {.index_type = type}}));
    }
}

}  // namespace
}  // namespace waveblas::clients::sparse_convert_test
