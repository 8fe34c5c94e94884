#include "tests/support/sparse.hpp"

namespace waveblas::clients::sparse_validate_test {
namespace {

constexpr std::uint32_t bad_offset = WAVEBLAS_FOUND_BAD_OFFSET;
constexpr std::uint32_t bad_index = WAVEBLAS_FOUND_BAD_INDEX;

class SparseValidate : public DeviceTest {
protected:
    /// Of a 3 x 3 matrix of ones, whose arrays are no longer than it claims.
    [[nodiscard]] std::uint32_t findings(waveblas_format format, const Values& lines,
                                         const Values& positions,
                                         std::uint32_t wanted = all_findings, int base = 0,
                                         waveblas_type index_type = WAVEBLAS_I32) const {
        const SparseArrays a(format, WAVEBLAS_F32, 3, 3, lines, positions,
                             Values(positions.size(), 1), base, index_type);
        std::uint32_t found = ~0U;
        EXPECT_TRUE(runs(waveblas_sparse_validate, a, wanted, &found));
        return found;
    }
};

TEST_F(SparseValidate, BadOffsetsAreReportedUnaskedAndNotFollowed) {
    constexpr std::uint32_t both = bad_offset | WAVEBLAS_FOUND_WRONG_COUNT;
    for (const auto format : compressed_formats) {
        for (const std::uint32_t wanted : {0U, all_findings}) {
            EXPECT_EQ(findings(format, {0, 2e9, 1, 2}, {0, 1}, wanted), bad_offset);
            EXPECT_EQ(findings(format, {-5, -4, -3, -3}, {0, 1}, wanted), bad_offset);
            EXPECT_EQ(findings(format, {0, 1, 2, 2}, {1, 2}, wanted, 1), bad_offset);
            EXPECT_EQ(findings(format, {0, 1, 2, 2e9}, {0, 1}, wanted), WAVEBLAS_FOUND_WRONG_COUNT);
            EXPECT_EQ(findings(format, {-0x3p61, 1, 2, 0x3p61}, {0, 1}, wanted, 0, WAVEBLAS_I64),
                      both);
        }
    }
}

TEST_F(SparseValidate, ALateStartIsNotFollowedIfItIsWanted) {
    constexpr std::uint32_t wanted = all_findings | WAVEBLAS_FOUND_LATE_START;
    for (const auto format : compressed_formats) {
        EXPECT_EQ(findings(format, {1e9, 1e9 + 1, 1e9 + 2, 1e9 + 2}, {1, 2}, wanted),
                  WAVEBLAS_FOUND_LATE_START);
        EXPECT_EQ(findings(format, {1, 2, 3, 3}, {1, 2}, wanted, 1), 0U);
    }
}

TEST_F(SparseValidate, ASliceIsFollowedIntoTheArraysOfTheWholeMatrix) {
    for (const auto format : compressed_formats) {
        for (const double last : {1, 3}) {
            SparseArrays a(format, WAVEBLAS_F32, 3, 3, {1, 2, 3, 3}, {9, 0, last}, {});
            a.view.entries = 2;
            std::uint32_t found = 0;
            ASSERT_TRUE(runs(waveblas_sparse_validate, a, WAVEBLAS_FOUND_REPEAT, &found));
            EXPECT_EQ(found, last == 3 ? bad_index : 0U);
        }
    }
}

TEST_F(SparseValidate, EntriesCanBeCountedFromTheFirstOffset) {
    constexpr std::uint32_t wanted = all_findings | WAVEBLAS_COUNT_FROM_FIRST_OFFSET;
    for (const auto format : compressed_formats) {
        EXPECT_EQ(findings(format, {10000, 10001, 10002, 10002}, {0, 1}, wanted), 0U);
        EXPECT_EQ(findings(format, {10000, 10001, 10002, 10002}, {0, 3}, wanted), bad_index);
    }
    EXPECT_EQ(findings(WAVEBLAS_CSR, {1e9, 1e9 + 3, 1e9 + 3, 1e9 + 3}, {1, 0, 1}, wanted),
              WAVEBLAS_FOUND_ABOVE_DIAGONAL | WAVEBLAS_FOUND_REPEAT | WAVEBLAS_FOUND_UNSORTED_LINE);
}

TEST_F(SparseValidate, BadIndicesAreReportedUnasked) {
    for (const waveblas_type type : index_types) {
        for (const double bad : {0.0, -1.0, 4.0, type == WAVEBLAS_I64 ? 0x1p32 + 1 : 2e9}) {
            for (const auto format : compressed_formats) {
                EXPECT_EQ(findings(format, {1, 2, 3, 3}, {1, bad}, 0, 1, type), bad_index);
            }
            EXPECT_EQ(findings(WAVEBLAS_COO, {1, 2}, {1, bad}, 0, 1, type), bad_index);
            EXPECT_EQ(findings(WAVEBLAS_COO, {1, bad}, {1, 2}, 0, 1, type), bad_index);
        }
    }
}

TEST_F(SparseValidate, OrderAndSidesSpelledOut) {
    constexpr std::uint32_t above = WAVEBLAS_FOUND_ABOVE_DIAGONAL;
    constexpr std::uint32_t below = WAVEBLAS_FOUND_BELOW_DIAGONAL;
    EXPECT_EQ(findings(WAVEBLAS_CSR, {0, 1, 2, 3}, {0, 1, 2}), 0);
    // Across the end of a line, indices may fall or repeat.
    EXPECT_EQ(findings(WAVEBLAS_CSR, {0, 1, 3, 4}, {2, 1, 2, 2}), above);
    EXPECT_EQ(findings(WAVEBLAS_CSC, {0, 1, 3, 4}, {2, 1, 2, 2}), below);
    EXPECT_EQ(findings(WAVEBLAS_CSR, {0, 0, 0, 2}, {1, 1}), below | WAVEBLAS_FOUND_REPEAT);
    EXPECT_EQ(findings(WAVEBLAS_CSR, {0, 3, 3, 3}, {1, 0, 1}),
              above | WAVEBLAS_FOUND_REPEAT | WAVEBLAS_FOUND_UNSORTED_LINE);
    EXPECT_EQ(findings(WAVEBLAS_CSR, {0, 3, 3, 3}, {1, 0, 1}, WAVEBLAS_FOUND_REPEAT),
              WAVEBLAS_FOUND_REPEAT);
    EXPECT_EQ(findings(WAVEBLAS_COO, {1, 0, 1}, {1, 0, 1}),
              WAVEBLAS_FOUND_REPEAT | WAVEBLAS_FOUND_UNSORTED_COO_ROWS);
}

TEST_F(SparseValidate, EveryStorageSortedOrNotWithRepeatsOrNot) {
    const SparseMatrix plain = uniform_matrix(12, 20, 60);
    for (const auto& matrix : {share(plain), share(with_repeats(plain, 2))}) {
        for (SparseStorage a : sparse_storages()) {
            for (const bool shuffled : {false, true}) {
                a.shuffled = shuffled;
                EXPECT_TRUE(verifies("sparse_validate", {.matrix = matrix, .sparse = a}));
            }
        }
    }
}

TEST_F(SparseValidate, OneRepeatAtTheEndsOfALongUnsortedRow) {
    SparseMatrix matrix = uniform_matrix(1, 9000, 5000);
    matrix.columns.back() = matrix.columns.front();
    expect_formats_verify("sparse_validate", {.matrix = share(matrix)});
}

TEST_F(SparseValidate, ValuesOfEveryTypeInASlice) {
    SparseMatrix matrix = uniform_matrix(4, 4, 5);
    for (const waveblas_type type : movable_types) {
        const Format format = format_of(type);
        Values specials{1, -0.0};
        if (!format.is_integer()) specials = {1, -0.0, inf, nan, format.decode({.real = 1})};
        for (const Value special : specials) {
            matrix.values = ValueList(HostVector<Value>{1, 2, 3, 4, special});
            EXPECT_TRUE(
                verifies("sparse_validate",
                         {.type = type, .matrix = share(matrix), .sparse = {.skipped_entries = 3}}))
                << format.name << ' ' << special;
        }
    }
}

TEST_F(SparseValidate, ValuesMayBeNullIfNothingIsAskedOfThem) {
    EXPECT_TRUE(verifies("sparse_validate",
                         {.matrix = share(uniform_matrix(3, 4, 6)), .pattern_only = true}));
}

TEST_F(SparseValidate, EmptyMatrices) {
    for (const auto& [rows, cols] : {std::pair{0, 0}, {0, 3}, {3, 0}, {3, 3}}) {
        expect_formats_verify("sparse_validate", {.matrix = share(uniform_matrix(rows, cols, 0))});
    }
}

}  // namespace
}  // namespace waveblas::clients::sparse_validate_test
