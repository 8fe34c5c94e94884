// count_nonzeros and dense_to_sparse.
#include "tests/support/array.hpp"
#include "tests/support/conversions.hpp"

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
    for_each_storage([&](const SparseStorage& b) {
        for (const Counts counts : {Counts::given, Counts::absent, Counts::counted_first}) {
            EXPECT_TRUE(verifies("dense_to_sparse", {.matrix = matrix,
                                                     .sparse = b,
                                                     .unknown_entries = counts == Counts::absent,
                                                     .counts = counts}));
        }
    });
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
            for (const auto total_type : {WAVEBLAS_I32, WAVEBLAS_I64}) {
                for (const auto kind : {WAVEBLAS_RESULT_HOST, WAVEBLAS_RESULT_DEVICE}) {
                    EXPECT_TRUE(verifies("count_nonzeros", {.output_type = total_type,
                                                            .matrix = matrix,
                                                            .sparse = {.offset_type = count_type},
                                                            .result_kind = kind,
                                                            .counts = counts}));
                }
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
        const Array values(type, std::vector<Value>(entries));
        const Array rows(WAVEBLAS_I32, std::vector<Value>(entries));
        const Array cols(WAVEBLAS_I32, std::vector<Value>(entries));
        const auto none = waveblas_dense_vector(WAVEBLAS_I32, nullptr, 0, 1);
        ASSERT_TRUE(
            succeeds(waveblas_count_nonzeros(handle(), a.matrix(1, 4), none, total.result())));
        ASSERT_TRUE(succeeds(
            waveblas_dense_to_sparse(handle(), a.matrix(1, 4), none,
                                     waveblas_coo(type, 1, 4, entries, rows.data(), cols.data(),
                                                  values.data(), waveblas_indexing32(0)))));
        EXPECT_TRUE(total.holds({static_cast<double>(entries)})) << format.name;
        EXPECT_TRUE(values.bits() == expected) << format.name;
    }
}

TEST_F(DenseToSparse, TooLowACountGivesNansAndOffsetsThatStayInside) {
    const Array a(WAVEBLAS_F32, {1, 3, 2, 4});
    const Array offsets(WAVEBLAS_I32, {9, 9, 9});
    const Array cols(WAVEBLAS_I32, {9, 9, 9, 9});
    const Array values(WAVEBLAS_F32, {9, 9, 9, 9});
    ASSERT_TRUE(succeeds(waveblas_dense_to_sparse(
        handle(), a.matrix(2, 2), waveblas_dense_vector(WAVEBLAS_I32, nullptr, 2, 1),
        waveblas_csr(WAVEBLAS_F32, 2, 2, 3, offsets.data(), cols.data(), values.data(),
                     waveblas_indexing32(1)))));
    EXPECT_TRUE(cols.holds({1, 2, 1, 9}));
    EXPECT_TRUE(values.holds({nan, nan, nan, 9}));
    EXPECT_TRUE(offsets.holds({1, 3, 4}));
}

TEST_F(DenseToSparse, SpareCooEntriesBecomeZeros) {
    const Array a(WAVEBLAS_F32, {0, 3, 2, 0, 0, 0});
    const Array rows(WAVEBLAS_I32, {9, 9, 9, 9, 9});
    const Array cols(WAVEBLAS_I32, {9, 9, 9, 9, 9});
    const Array values(WAVEBLAS_F32, {9, 9, 9, 9, 9});
    ASSERT_TRUE(succeeds(waveblas_dense_to_sparse(
        handle(), a.matrix(2, 3), waveblas_dense_vector(WAVEBLAS_I32, nullptr, 2, 1),
        waveblas_coo(WAVEBLAS_F32, 2, 3, 4, rows.data(), cols.data(), values.data(),
                     waveblas_indexing32(1)))));
    EXPECT_TRUE(rows.holds({1, 2, 2, 2, 9}));
    EXPECT_TRUE(cols.holds({2, 1, 3, 3, 9}));
    EXPECT_TRUE(values.holds({2, 3, 0, 0, 9}));
}

}  // namespace
}  // namespace waveblas::clients::dense_to_sparse_test
