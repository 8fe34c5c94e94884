#include <cmath>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::sparse_to_dense_test {
namespace {

class SparseToDense : public RoutineTest<"sparse_to_dense"> {
protected:
    /// Runs `parameters` from every format into both layouts.
    void expect_every_route_verifies(Parameters parameters) const {
        for (const auto format : sparse_formats) {
            if (format == WAVEBLAS_COO && parameters.unknown_entries) continue;
            for (const Order order : orders) {
                parameters.sparse.format = format;
                parameters.b.order = order;
                EXPECT_TRUE(verifies(parameters));
            }
        }
    }

    void expect_sorted_or_not_verifies(const SparseMatrix& matrix) const {
        for (const bool shuffled : {false, true})
            expect_every_route_verifies(
                {.matrix = share(matrix), .sparse = {.shuffled = shuffled}});
    }
};
INSTANTIATE_FOR(SparseToDense, movable_types);

TEST_P(SparseToDense, EveryIndexPairAndBase) {
    const auto matrix = share(matrix_with_density(75, 70, 0.2));
    for (const SparseStorage& storage : indexings()) {
        expect_every_route_verifies({.matrix = matrix, .sparse = storage});
    }
}

TEST_P(SparseToDense, EmptyThinAndOddShapes) {
    for (const auto& [rows, cols] : {std::pair{0, 0},
                                     {0, 4},
                                     {4, 0},
                                     {1, 1},
                                     {1, 3001},
                                     {3001, 1},
                                     {3, 1500},
                                     {1500, 3},
                                     {64, 64},
                                     {65, 129}}) {
        expect_every_route_verifies({.matrix = share(matrix_with_density(rows, cols, 0.6))});
    }
}

// Teams of threads take turns along the lines; but a few very long ones, or very many, need a walk.
TEST_P(SparseToDense, UnevenLinesInTeamsOrWalks) {
    for (const std::int64_t cols : {40, 700, 17'000}) {
        const std::vector<std::int64_t> lengths{0, cols, 1, 0, 33, cols - 1, 2};
        expect_sorted_or_not_verifies(matrix_with_row_lengths(lengths, cols));
    }
    expect_sorted_or_not_verifies(matrix_with_density(for_this_device(9000), 3, 0.05));
}

TEST_P(SparseToDense, EveryDensitySortedOrNot) {
    for (const double density : {0.001, 0.05, 0.4, 1.0}) {
        expect_sorted_or_not_verifies(matrix_with_density(136, 272, density));
    }
}

TEST_P(SparseToDense, PaddedAndMisalignedArrays) {
    const auto matrix = share(matrix_with_density(80, 48, 0.3));
    for (const auto& [padding, a, b] :
         {std::array{16, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {3, 3, 2}}) {
        expect_every_route_verifies({.matrix = matrix,
                                     .sparse = {.value_misalignment = a, .index_misalignment = a},
                                     .b = {.padding = padding, .misalignment = b}});
    }
}

TEST_P(SparseToDense, NoEntriesAndNullArraysStillClearTheOutput) {
    for (const bool unknown : {false, true}) {
        for (const auto& [rows, cols] : {std::pair{1000, 2}, {70, 90}}) {
            expect_every_route_verifies({.matrix = share(uniform_matrix(rows, cols, 0)),
                                         .b = {.padding = 1},
                                         .unknown_entries = unknown});
        }
    }
}

TEST_P(SparseToDense, UnknownCountOfEntries) {
    for (const double density : {0.01, 0.5}) {
        expect_every_route_verifies({.matrix = share(matrix_with_density(130, 150, density)),
                                     .sparse = {.base = 1},
                                     .unknown_entries = true});
    }
}

TEST_P(SparseToDense, EmptyRowsBesideLongOnes) {
    std::vector<std::int64_t> lengths(71);
    for (int row = 1; row < std::ssize(lengths); row += 2) lengths[row] = 200;
    expect_every_route_verifies(
        {.matrix = share(matrix_with_row_lengths(lengths, 230)), .sparse = {.base = 1}});
}

TEST_P(SparseToDense, SkewedAndBandedRows) {
    expect_every_route_verifies({.matrix = share(power_law_matrix(40, 3000, 12'000))});
    expect_every_route_verifies({.matrix = share(stencil_matrix(7, 6, 7))});
}

TEST_P(SparseToDense, RepeatsAddUp) {
    // The second has more entries than positions, in every row and tile.
    for (const auto& [density, copies] : {std::pair{0.1, 3}, {1.0, 5}}) {
        expect_sorted_or_not_verifies(with_repeats(matrix_with_density(40, 100, density), copies));
    }
}

TEST_P(SparseToDense, CoordinatesNeedNoOrder) {
    const SparseArrays a(WAVEBLAS_COO, type(), 2, 2, {1, 0}, {0, 1}, {5, 7});
    const Array b(type(), {9, 9, 9, 9});
    EXPECT_TRUE(gives(waveblas_sparse_to_dense(handle(), a, b.matrix(2, 2)), b, {0, 5, 7, 0}));
}

TEST_P(SparseToDense, FallingColumnsKeepTheBitsOfNaNNegativeZeroAndSubnormals) {
    const auto [signalling, negative_zero, subnormal] = special_bits();
    const Array offsets(WAVEBLAS_I32, {0, 3});
    const Array cols(WAVEBLAS_I32, {3, 1, 0});
    const auto values = Array::from_bits(type(), {signalling, negative_zero, subnormal});
    const Array b(type(), {9, 9, 9, 9});
    const auto a = sparse_view(WAVEBLAS_CSR, 1, 4, offsets, cols, values);
    ASSERT_TRUE(runs(waveblas_sparse_to_dense, a, b.matrix(1, 4)));
    EXPECT_TRUE(b.bits() == std::vector({subnormal, negative_zero, Element{}, signalling}));
}

/// An output that is too large for the cache is built tile by tile in shared memory. That depends
/// only on the size of an element, so these tests take one type of each size.
class SparseToDenseTiles : public SparseToDense {
protected:
    /// An odd number of lines of `length` elements that together overflow the cache.
    static std::int64_t lines_of(std::int64_t length) {
        return (cache_bytes() * 11 / 10 / format_of(type()).bytes() / length + 1) | 1;
    }

    /// Such an output takes tiles if it has an entry for about every 50 bytes of the cache.
    static double least_density() { return format_of(type()).bytes() / 55.0; }

    /// The side of a square that overflows the cache: a multiple of 16.
    static std::int64_t side() { return (std::llround(std::sqrt(lines_of(1))) | 15) + 1; }
};
INSTANTIATE_FOR(SparseToDenseTiles,
                {WAVEBLAS_I8, WAVEBLAS_F16, WAVEBLAS_F32, WAVEBLAS_C32, WAVEBLAS_C64});

TEST_P(SparseToDenseTiles, EveryDensitySortedOrNot) {
    for (const double density : {0.0001, least_density(), 0.7}) {
        expect_sorted_or_not_verifies(matrix_with_density(side(), side() + 16, density));
    }
}

TEST_P(SparseToDenseTiles, OddPaddedAndMisaligned) {
    const auto matrix = share(matrix_with_density(side() + 3, side() + 5, least_density()));
    const SparseStorage wide{.offset_type = WAVEBLAS_I64, .index_type = WAVEBLAS_I64, .base = 1};
    expect_every_route_verifies({.matrix = matrix, .sparse = wide, .b = {.ld = side() + 16}});
    expect_every_route_verifies({.matrix = matrix,
                                 .sparse = {.base = 1, .value_misalignment = 1},
                                 .b = {.padding = 2, .misalignment = 1}});
}

TEST_P(SparseToDenseTiles, FewLongLinesOrManyShortOnes) {
    for (const int lines : {3, 33, 130}) {
        expect_every_route_verifies(
            {.matrix = share(matrix_with_density(lines, lines_of(lines), least_density()))});
    }
}

TEST_P(SparseToDenseTiles, VeryShortLines) {
    for (const int length : {5, 16}) {
        expect_every_route_verifies(
            {.matrix = share(matrix_with_density(lines_of(length), length, least_density()))});
    }
}

// Lines without gaps between them are written as one run, in packs if that is aligned.
TEST_P(SparseToDenseTiles, ShortLinesJoinedOrApart) {
    const auto matrix = share(matrix_with_density(lines_of(37), 37, least_density()));
    for (const auto& [padding, misalignment] : {std::pair{0, 0}, {0, 2}, {1, 0}}) {
        EXPECT_TRUE(verifies(
            {.matrix = matrix,
             .b = {.order = Order::row_major, .padding = padding, .misalignment = misalignment}}));
    }
}

// Tiles overlap when more lines than a block's threads cross misaligned columns.
TEST_P(SparseToDenseTiles, ManyLinesAcrossOddColumns) {
    for (const int lines : {257, 449}) {
        const auto matrix = share(matrix_with_density(lines, lines_of(lines), least_density()));
        // An odd one splits complex elements.
        for (const int misalignment : {2, 3})
            expect_every_route_verifies({.matrix = matrix, .b = {.misalignment = misalignment}});
    }
}

TEST_P(SparseToDenseTiles, UnknownCountOfEntries) {
    for (const double density : {0.0, 0.05}) {
        expect_every_route_verifies({.matrix = share(matrix_with_density(side(), side(), density)),
                                     .sparse = {.shuffled = true},
                                     .unknown_entries = true});
    }
}

TEST_P(SparseToDenseTiles, SkewedRowsWithRepeats) {
    expect_sorted_or_not_verifies(with_repeats(
        power_law_matrix(side(), side(), std::llround(side() * side() * least_density())), 3));
}

// Lines are cut into segments by a search, which must not lose an entry that is out of place.
TEST_P(SparseToDenseTiles, SortedButForOnePair) {
    constexpr int rows = 130;
    const std::int64_t cols = lines_of(rows);
    const std::int64_t length = std::llround(cols * std::max(0.25, least_density()));
    const SparseMatrix sorted = matrix_with_row_lengths(std::vector(rows, length), cols);
    using Swap = std::array<std::int64_t, 3>;
    for (const auto& [row, from, to] :
         {Swap{0, 0, length - 1}, {64, 0, 1}, {rows - 1, length / 2, 2}}) {
        SparseMatrix matrix = sorted;
        std::swap(matrix.columns[row * length + from], matrix.columns[row * length + to]);
        for (const auto format : {WAVEBLAS_CSR, WAVEBLAS_COO}) {
            EXPECT_TRUE(verifies({.matrix = share(matrix), .sparse = {.format = format}}));
        }
    }
}

using SparseToDenseSlice = DeviceTest;

TEST_F(SparseToDenseSlice, LeavesOutTheEntriesOfOtherRows) {
    const Array offsets(WAVEBLAS_I32, {0, 2, 3, 4, 6});
    const Array columns(WAVEBLAS_I32, {0, 1, 1, 0, 0, 1});
    const Array values(WAVEBLAS_F32, {1, 2, 3, 4, 5, 6});
    for (const std::int64_t entries : {std::int64_t{2}, WAVEBLAS_UNKNOWN_ENTRIES}) {
        const Array b(WAVEBLAS_F32, {nan, nan, nan, nan});
        const auto a = waveblas_csr(WAVEBLAS_F32, 2, 2, entries, offsets.at(1), columns.data(),
                                    values.data(), waveblas_indexing32(0));
        EXPECT_TRUE(gives(waveblas_sparse_to_dense(handle(), a, b.matrix(2, 2)), b, {0, 4, 3, 0}));
    }
}

using SparseToDenseGridLimits = DeviceTest;

TEST_F(SparseToDenseGridLimits, SeventyThousandRows) {
    expect_formats_verify("sparse_to_dense",
                          {.matrix = share(matrix_with_density(70'000, 3, 0.3))});
}

}  // namespace
}  // namespace waveblas::clients::sparse_to_dense_test
