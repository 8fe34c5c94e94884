// The accessors of structured matrices, against storage that is filled as BLAS describes it.
#include <complex>
#include <limits>

#include "fixture.hpp"

namespace waveblas::device_tests {
namespace {

using Number = std::complex<double>;

constexpr int leading_dimension = 12;
constexpr int member_size = 100;

/// A column-major matrix, twice, with NaN wherever nothing may be read.
struct StoredMatrix {
    StoredMatrix(int row_count, int col_count, uint32_t structure, int lower = 0, int upper = 0)
        : rows(row_count), cols(col_count), flags(structure), kl(lower), ku(upper) {
        int packed = 0;
        for (int j = 0; j < cols; ++j) {
            for (int i = 0; i < rows; ++i) {
                if ((has(WAVEBLAS_LOWER) && i < j) || (has(WAVEBLAS_UPPER) && i > j)) continue;
                if (has(WAVEBLAS_BANDED) && (i < j - ku || i > j + kl)) continue;
                int offset = (has(WAVEBLAS_BANDED) ? ku + i - j : i) + j * leading_dimension;
                if (has(WAVEBLAS_PACKED)) offset = packed++;
                put(i, j, offset);
            }
        }
    }

    [[nodiscard]] bool has(waveblas_flag flag) const { return (flags & flag) != 0; }

    void put(int i, int j, int offset) {
        if (i == j && has(WAVEBLAS_UNIT_DIAGONAL)) {
            values[i][i] = 1;
            return;
        }
        const Number value(2 + i, 10 + j);
        storage[offset] = storage[member_size + offset] = values[i][j] = value;
        offsets[i][j] = offset;
        if (has(WAVEBLAS_SYMMETRIC)) values[j][i] = value;
        if (has(WAVEBLAS_HERMITIAN)) values[j][i] = i == j ? value.real() : std::conj(value);
    }

    int rows, cols;
    uint32_t flags;
    int kl, ku;
    std::vector<Number> storage =
        std::vector<Number>(2 * member_size, std::numeric_limits<double>::quiet_NaN());
    std::vector<std::vector<Number>> values{8, std::vector<Number>(8)};
    std::vector<std::vector<int64_t>> offsets{8, std::vector<int64_t>(8, -1)};
};

void expect_elements(const StoredMatrix& expected, waveblas_matrix a, bool transposed,
                     bool conjugated) {
    SCOPED_TRACE(testing::Message()
                 << a.rows << " x " << a.cols << ", flags " << a.flags << ", bandwidths "
                 << expected.kl << " and " << expected.ku << ", transposed " << transposed
                 << ", conjugated " << conjugated);
    if (transposed) a = waveblas_transposed(a);
    if (conjugated) a = waveblas_conjugated(a);
    const DeviceArray<ElementReport> on_device(a.rows * a.cols * a.batch.count);
    ASSERT_EQ(report_elements(a, on_device.data()), "");
    int64_t number = 0;
    for (const ElementReport& report : on_device.values()) {
        int64_t i = number % a.rows;
        int64_t j = number++ / a.rows % a.cols;
        if (transposed) std::swap(i, j);
        const Number value = expected.values[i][j];
        ASSERT_EQ(Number(report.real, report.imag), conjugated ? std::conj(value) : value)
            << "at " << i << ", " << j;
        ASSERT_EQ(report.offset, expected.offsets[i][j]);
        ASSERT_EQ(report.in_stored_rows, report.offset >= 0);
        ASSERT_EQ(report.in_stored_cols, report.offset >= 0);
    }
}

/// Its transpose is the row-major form of the same storage.
void expect_every_view(const StoredMatrix& matrix) {
    const DeviceArray<Number> storage(matrix.storage);
    const DeviceArray<Number*> pointers(std::vector{storage.data()});
    waveblas_matrix a = waveblas_col_major(WAVEBLAS_C64, storage.data(), matrix.rows, matrix.cols,
                                           leading_dimension);
    a.flags = matrix.flags;
    if (matrix.has(WAVEBLAS_BANDED)) a = waveblas_banded(a, matrix.kl, matrix.ku);
    for (const bool transposed : {false, true}) {
        a.data = storage.data();
        expect_elements(matrix, waveblas_batched(a, waveblas_strided(2, member_size)), transposed,
                        false);
        a.data = pointers.data();
        expect_elements(matrix, waveblas_batched(a, waveblas_pointers(1, member_size)), transposed,
                        true);
    }
}

/// Each triangle, as a triangular, unit triangular, symmetric and Hermitian matrix.
std::vector<uint32_t> triangles() {
    std::vector<uint32_t> all;
    for (const uint32_t triangle : {WAVEBLAS_LOWER, WAVEBLAS_UPPER}) {
        all.push_back(triangle);
        for (const uint32_t kind : {WAVEBLAS_UNIT_DIAGONAL, WAVEBLAS_SYMMETRIC, WAVEBLAS_HERMITIAN})
            all.push_back(triangle | kind);
    }
    return all;
}

using StructuredViews = KernelTest;

TEST_F(StructuredViews, ReadFullStorage) {
    expect_every_view({3, 7, 0});
    expect_every_view({7, 3, WAVEBLAS_LOWER});
    expect_every_view({3, 7, WAVEBLAS_UPPER | WAVEBLAS_UNIT_DIAGONAL});
    for (const uint32_t flags : triangles()) expect_every_view({5, 5, flags});
}

TEST_F(StructuredViews, ReadPackedStorage) {
    for (const int n : {1, 2, 7}) {
        for (const uint32_t flags : triangles()) expect_every_view({n, n, flags | WAVEBLAS_PACKED});
    }
}

TEST_F(StructuredViews, ReadBandStorage) {
    for (const auto& [kl, ku] : {std::pair{0, 0}, {2, 0}, {0, 2}, {1, 3}, {9, 2}, {1, 9}}) {
        expect_every_view({4, 7, WAVEBLAS_BANDED, kl, ku});
        expect_every_view({7, 4, WAVEBLAS_BANDED, kl, ku});
        for (const uint32_t flags : triangles())
            expect_every_view({6, 6, flags | WAVEBLAS_BANDED, kl, ku});
    }
}

TEST_F(StructuredViews, StayInsideABandWithoutPadding) {
    const DeviceArray<Number> storage(std::vector<Number>{1, 2, 3, 4});
    const DeviceArray<ElementReport> on_device(8);
    const waveblas_matrix a = waveblas_col_major(WAVEBLAS_C64, storage.data(), 4, 2, 2);
    ASSERT_EQ(report_elements(waveblas_banded(a, 1, 0), on_device.data()), "");
    std::vector<double> row_sums(4);
    int number = 0;
    for (const ElementReport& report : on_device.values()) row_sums[number++ % 4] += report.real;
    EXPECT_EQ(row_sums, (std::vector<double>{1, 5, 4, 0}));
}

TEST_F(StructuredViews, LocatePackedElementsWhoseArithmeticPasses32Bits) {
    const auto locate = [](const waveblas_matrix& a, int64_t row, int64_t col) {
        const DeviceArray<int64_t> offset(1);
        EXPECT_EQ(locate_element(waveblas_packed(a), row, col, offset.data()), "");
        return offset.values()[0];
    };
    for (const int64_t n : {46'341, 46'342, 100'000}) {
        const waveblas_matrix a = waveblas_symmetric(waveblas_col_major(WAVEBLAS_F32, {}, n, n, n));
        const int64_t size = n * (n + 1) / 2;
        EXPECT_EQ(locate(waveblas_upper(a), n - 1, n - 1), size - 1);
        EXPECT_EQ(locate(waveblas_upper(a), 0, n - 1), size - n);
        EXPECT_EQ(locate(waveblas_upper(a), n - 1, 0), size - n);
        EXPECT_EQ(locate(waveblas_lower(a), n - 1, n - 1), size - 1);
        EXPECT_EQ(locate(waveblas_lower(a), n - 2, n - 2), size - 3);
        EXPECT_EQ(locate(waveblas_lower(a), 0, n - 1), n - 1);
    }
}

}  // namespace
}  // namespace waveblas::device_tests
