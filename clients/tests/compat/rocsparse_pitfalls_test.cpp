// Inputs that GPU BLAS libraries have got wrong, through rocSPARSE.
#include <cmath>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::pitfalls {
namespace {

using SparsePitfalls = NeedsDevice;

/// An f32 matrix with base one, whose entry `e` is in column `e % cols`.
struct Ragged {
    std::vector<int> row_lengths;
    int cols;
    Values numbers;

    [[nodiscard]] Matrix in(rocsparse_format format) const {
        Values starts{0}, row_of, col_of;
        for (const int length : row_lengths) {
            row_of.insert(row_of.end(), length, starts.size() - 1);
            starts.emplace_back(row_of.size());
        }
        for (size_t entry = 0; entry < numbers.size(); ++entry) col_of.emplace_back(entry % cols);
        return Matrix(floats, row_lengths.size(), cols,
                      {numbers, format == coo ? row_of : starts, col_of}, {format, one});
    }
};

/// y = alpha * a * x + beta * y by every product, in both pointer modes. All of `x` is one number,
/// and so at first is all of `y`.
struct Product {
    double alpha = 1;
    double x = 1;
    double beta = 0;
    double y = nan;
};

void expect_from_every_product(const Ragged& ragged, const Product& product,
                               const Values& expected) {
    const Matrix a = ragged.in(csr), coordinates = ragged.in(coo);
    const Scalar alpha(WAVEBLAS_F32, product.alpha), beta(WAVEBLAS_F32, product.beta);
    const Buffer x(WAVEBLAS_F32, Values(a.cols, product.x)), y(WAVEBLAS_F32, Values(a.rows));
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const auto check = [&](const Matrix& matrix, const char* name, Arguments given) {
            given.alpha = alpha.in(device);
            given.beta = beta.in(device);
            y.assign(Values(a.rows, product.y));
            EXPECT_TRUE(gives(matrix.call(h, name, given), y, expected)) << name << ' ' << device;
        };
        check(a, "csrmv", {.x = x, .y = y});
        check(coordinates, "coomv", {.x = x, .y = y});
        check(a, "spmv", {.x = Dnvec(a.cols, x), .y = Dnvec(a.rows, y)});
        check(a, "csrmm", {.n = 1, .b = x, .c = y, .ldb = a.cols, .ldc = a.rows});
        check(a, "gemmi", {.trans_b = T, .m = 1, .a = x, .c = y, .lda = 1, .ldc = 1});
    }
}

TEST_F(SparsePitfalls, AZeroAlphaLeavesBothInputsUnread) {
    const Ragged a{{1, 1}, 2, {nan, nan}};
    expect_from_every_product(a, {.alpha = 0, .x = nan, .beta = 1, .y = 5}, {5, 5});
    expect_from_every_product(a, {.alpha = 0, .x = nan}, {0, 0});
}

TEST_F(SparsePitfalls, NoEntriesOrNoColumnsStillWriteTheOutput) {
    expect_from_every_product({{0, 0}, 3, {}}, {}, {0, 0});
    expect_from_every_product({{0}, 0, {}}, {}, {0});
}

TEST_F(SparsePitfalls, RepeatedEntriesAddUp) {
    expect_from_every_product({{5}, 1, {1, 2, 3, 4, 5}}, {}, {15});
}

TEST_F(SparsePitfalls, UnevenRowsAtBothWavefrontSizes) {
    for (const char* lanes : {"32", "64"}) {
        const ScopedVariable wavefront("WAVEBLAS_HOST_WAVEFRONT", lanes);
        const Ragged a{{0, 200, 0, 200}, 200, Values(400, 1)};
        expect_from_every_product(a, {}, {0, 200, 0, 200});

        const Buffer dense(WAVEBLAS_F32, Values(800, nan));
        Values expected(800);
        for (int i = 1; i < 800; i += 2) expected[i] = 1;
        EXPECT_TRUE(gives(a.in(csr).call(SparseHandle(), "csr2dense", {.a = dense, .lda = 4}),
                          dense, expected));
    }
}

TEST_F(SparsePitfalls, MoreRowsThanAGridAxisHolds) {
    const Values numbers = rising(70'000, 1);
    expect_from_every_product({std::vector(numbers.size(), 1), 3, numbers}, {}, numbers);
}

// The sums are inexact, so their order shows.
TEST_F(SparsePitfalls, FiftyRunsOfGemmiGiveTheSameBits) {
    constexpr int m = 4, side = 1000;
    Values numbers(side * side / 4);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::sin(i);
    const Matrix b = Ragged{std::vector(side, side / 4), side, numbers}.in(csr);
    const Buffer c(WAVEBLAS_F32, Values(m * side, nan));
    const Arguments given{.trans_b = T, .m = m, .a = b.values, .c = c, .lda = m, .ldc = m};
    EXPECT_TRUE(is_repeatable(50, b, "gemmi", given, c));
}

TEST_F(SparsePitfalls, EntriesNeedNoOrderUnderADefaultDescriptor) {
    const Matrix a(floats, 2, 2, {{1, 2, 3}, {0, 2, 3}, {1, 0, 0}}, {csr, one});
    const Matrix coordinates(floats, 2, 2, {{1, 2, 3}, {0, 1, 0}, {1, 0, 0}}, {coo, one});
    const Buffer x(WAVEBLAS_F32, {10, 100}), y(WAVEBLAS_F32, {nan, nan});
    const SparseHandle h;
    EXPECT_TRUE(gives(a.call(h, "csrmv", {.x = x, .y = y}), y, {120, 30}));
    y.assign({nan, nan});
    EXPECT_TRUE(
        gives(a.call(h, "csrmm", {.n = 1, .b = x, .c = y, .ldb = 2, .ldc = 2}), y, {120, 30}));
    EXPECT_TRUE(gives(coordinates.call(h, "coomv", {.x = x, .y = y}), y, {130, 20}));
}

}  // namespace
}  // namespace waveblas::clients::sparse::pitfalls
