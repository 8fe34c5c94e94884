// count_nonzeros and dense_to_sparse.
#include "tests/support/sparse.hpp"

namespace waveblas::clients::dense_to_sparse_test {
namespace {

class DenseToSparse : public DeviceTest {
protected:
    /// Counts and converts from both layouts into every format.
    void expect_every_route_verifies(Parameters parameters) const {
        for (const Order order : orders) {
            parameters.a.order = order;
            for (const auto format : sparse_formats) {
                parameters.sparse.format = format;
                EXPECT_TRUE(verifies("dense_to_sparse", parameters));
                if (format == WAVEBLAS_COO) continue;
                Parameters counting = parameters;
                counting.counts = Counts::given;
                EXPECT_TRUE(verifies("count_nonzeros", counting));
            }
        }
    }
};

TEST_F(DenseToSparse, EveryTypePaddedAndMisaligned) {
    const auto matrix = share(matrix_with_density(48, 80, 0.3));
    for (const waveblas_type type : movable_types) {
        for (const auto& [padding, misalignment] : {std::pair{0, 0}, {3, 1}}) {
            expect_every_route_verifies({.type = type,
                                         .matrix = matrix,
                                         .sparse = {.value_misalignment = misalignment},
                                         .a = {.padding = padding, .misalignment = misalignment}});
        }
    }
}

TEST_F(DenseToSparse, EveryIndexPairAndBaseAndSourceOfCounts) {
    const auto matrix = share(matrix_with_density(21, 37, 0.3));
    for (const SparseStorage& b : sparse_storages()) {
        for (const Counts counts : {Counts::given, Counts::absent, Counts::counted_first}) {
            EXPECT_TRUE(verifies("dense_to_sparse", {.matrix = matrix,
                                                     .sparse = b,
                                                     .unknown_entries = counts == Counts::absent,
                                                     .counts = counts}));
        }
    }
}

TEST_F(DenseToSparse, EmptyThinAndOddShapes) {
    for (const auto& [rows, cols] :
         {std::pair{0, 0}, {0, 4}, {4, 0}, {1, 1}, {1, 17001}, {3, 5000}, {17, 1100}, {33, 16}}) {
        expect_every_route_verifies({.matrix = share(matrix_with_density(rows, cols, 0.4))});
    }
}

// Enough blocks that lines are not cut, each several tiles long.
TEST_F(DenseToSparse, EveryDensityWithGivenCounts) {
    for (const double density : {0.0, 0.01, 1.0}) {
        const auto tall = share(matrix_with_density(for_this_device(260), 300, density));
        EXPECT_TRUE(verifies("dense_to_sparse", {.matrix = tall})) << density;
        const auto wide = share(matrix_with_density(for_this_device(8), 8300, density));
        EXPECT_TRUE(verifies("dense_to_sparse", {.matrix = wide, .a = {.order = Order::row_major}}))
            << density;
    }
}

TEST_F(DenseToSparse, SkewedRows) {
    expect_every_route_verifies({.matrix = skewed_matrix(90, 90), .counts = Counts::absent});
}

TEST_F(DenseToSparse, EveryKindOfCountAndTotal) {
    // The long rows are cut, so that their counts are added up.
    for (const auto& matrix :
         {share(matrix_with_density(40, 30, 0.5)), share(matrix_with_density(2, 9000, 0.5))}) {
        for (const auto& [counts, count_type] : {std::pair{Counts::given, WAVEBLAS_I32},
                                                 {Counts::given, WAVEBLAS_I64},
                                                 {Counts::absent, WAVEBLAS_I32}}) {
            for (const auto& [total_type, kind] : combinations(index_types, result_kinds)) {
                EXPECT_TRUE(verifies("count_nonzeros", {.output_type = total_type,
                                                        .matrix = matrix,
                                                        .sparse = {.offset_type = count_type},
                                                        .result_kind = kind,
                                                        .counts = counts}));
            }
        }
    }
}

TEST_F(DenseToSparse, KeepsNanAndSubnormalsButNotNegativeZero) {
    for (const waveblas_type type : movable_types) {
        const Format format = format_of(type);
        const Element sign{format.sign_mask(), format.is_complex() ? format.sign_mask() : 0};
        const Element signalling{format.exponent_mask() | 1};
        const Element least = format.is_complex() ? Element{0, 1} : Element{1};
        const Array a = Array::from_bits(type, {sign, signalling, {}, least});
        std::vector<Element> expected{signalling, least};
        // An integer with only its top bit set is the most negative.
        if (format.is_integer()) expected.insert(expected.begin(), sign);
        const std::int64_t entries = std::ssize(expected);

        const Array total(WAVEBLAS_I32, {-1});
        const SparseArrays b(WAVEBLAS_COO, type, 1, 4, Values(entries), Values(entries),
                             Values(entries));
        ASSERT_TRUE(runs(waveblas_count_nonzeros, a.matrix(1, 4), no_counts, total.result()));
        ASSERT_TRUE(runs(waveblas_dense_to_sparse, a.matrix(1, 4), no_counts, b));
        EXPECT_TRUE(total.holds({static_cast<double>(entries)})) << format.name;
        EXPECT_TRUE(b.values.bits() == expected) << format.name;
    }
}

TEST_F(DenseToSparse, TooLowACountGivesNansAndOffsetsThatStayInside) {
    const Array a(WAVEBLAS_F32, {1, 3, 2, 4});
    SparseArrays b(WAVEBLAS_CSR, WAVEBLAS_F32, 2, 2, Values(3, 9), Values(4, 9), Values(4, 9), 1);
    b.view.entries = 3;
    const auto counts = waveblas_dense_vector(WAVEBLAS_I32, nullptr, 2, 1);
    ASSERT_TRUE(runs(waveblas_dense_to_sparse, a.matrix(2, 2), counts, b));
    EXPECT_TRUE(b.minor.holds({1, 2, 1, 9}));
    EXPECT_TRUE(b.values.holds({nan, nan, nan, 9}));
    EXPECT_TRUE(b.major.holds({1, 3, 4}));
}

TEST_F(DenseToSparse, SpareCooEntriesBecomeZeros) {
    const Array a(WAVEBLAS_F32, {0, 3, 2, 0, 0, 0});
    SparseArrays b(WAVEBLAS_COO, WAVEBLAS_F32, 2, 3, Values(5, 9), Values(5, 9), Values(5, 9), 1);
    b.view.entries = 4;
    const auto counts = waveblas_dense_vector(WAVEBLAS_I32, nullptr, 2, 1);
    ASSERT_TRUE(runs(waveblas_dense_to_sparse, a.matrix(2, 3), counts, b));
    EXPECT_TRUE(b.major.holds({1, 2, 2, 2, 9}));
    EXPECT_TRUE(b.minor.holds({2, 1, 3, 3, 9}));
    EXPECT_TRUE(b.values.holds({2, 3, 0, 0, 9}));
}

}  // namespace
}  // namespace waveblas::clients::dense_to_sparse_test
