// Inputs that GPU BLAS libraries have got wrong, through rocSPARSE.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparsePitfalls = CompatTest;

/// An f32 matrix in CSR and in COO, with base one.
struct Matrix {
    /// Entry `e` is in column `e % cols`.
    Matrix(const std::vector<int>& row_lengths, int col_count, const Values& numbers)
        : rows(static_cast<int>(row_lengths.size())),
          cols(col_count),
          nnz(static_cast<int>(numbers.size())),
          values(WAVEBLAS_F32, numbers) {
        Values starts{1}, row_of, col_of;
        for (int row = 0; row < rows; ++row) {
            row_of.insert(row_of.end(), row_lengths[row], row + 1);
            starts.emplace_back(row_of.size() + 1);
        }
        for (int entry = 0; entry < nnz; ++entry) col_of.emplace_back(entry % cols + 1);
        offsets.assign(starts);
        row_indices.assign(row_of);
        col_indices.assign(col_of);
    }

    int rows, cols, nnz;
    Descr descr{one};
    Array values;
    Array offsets{WAVEBLAS_I32, Values(rows + 1)};
    Array row_indices{WAVEBLAS_I32, Values(nnz)};
    Array col_indices{WAVEBLAS_I32, Values(nnz)};
};

/// y = alpha * a * x + beta * y by every product, in both pointer modes. All of `x` is one number,
/// and so at first is all of `y`.
struct Product {
    double alpha = 1;
    double x = 1;
    double beta = 0;
    double y = nan;
};

void expect_from_every_product(const Matrix& a, const Product& product, const Values& expected) {
    const Scalar alpha_scalar(WAVEBLAS_F32, product.alpha), beta_scalar(WAVEBLAS_F32, product.beta);
    const Array input(WAVEBLAS_F32, Values(a.cols, product.x));
    const Array output(WAVEBLAS_F32, Values(a.rows, product.y));
    const Pointer x = input, y = output, values = a.values, offsets = a.offsets,
                  columns = a.col_indices;
    const Spmat generic(create_matrix, csr, a.rows, a.cols, std::min(a.nnz, a.rows * a.cols),
                        offsets, columns, values, i32, i32, one, f32);
    // A descriptor cannot be made with more entries than positions.
    rocsparse_spmat_set_nnz(generic, a.nnz);
    const Dnvec x_vector(rocsparse_create_dnvec_descr, a.cols, x, f32);
    const Dnvec y_vector(rocsparse_create_dnvec_descr, a.rows, y, f32);
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const Pointer alpha = alpha_scalar.in(device), beta = beta_scalar.in(device);
        const auto check = [&](const char* name, rocsparse_status status) {
            EXPECT_EQ(status, success) << name;
            EXPECT_TRUE(output.holds(expected)) << name << (device ? ", device scalars" : "");
            output.assign(Values(a.rows, product.y));
        };
        check("csrmv", rocsparse_scsrmv(h, N, a.rows, a.cols, a.nnz, alpha, a.descr, values,
                                        offsets, columns, nullptr, x, beta, y));
        check("coomv", rocsparse_scoomv(h, N, a.rows, a.cols, a.nnz, alpha, a.descr, values,
                                        Pointer(a.row_indices), columns, x, beta, y));
        check("spmv", rocsparse_spmv(h, N, alpha, generic, x_vector, beta, y_vector, f32,
                                     rocsparse_spmv_alg_default, rocsparse_spmv_stage_compute,
                                     nullptr, untouchable()));
        check("csrmm", rocsparse_scsrmm(h, N, N, a.rows, 1, a.cols, a.nnz, alpha, a.descr, values,
                                        offsets, columns, x, a.cols, beta, y, a.rows));
        check("gemmi", rocsparse_sgemmi(h, N, T, 1, a.rows, a.cols, a.nnz, alpha, x, 1, a.descr,
                                        values, offsets, columns, beta, y, 1));
    }
}

TEST_F(SparsePitfalls, AZeroAlphaHidesBothInputs) {
    const Matrix a({1, 1}, 2, {nan, nan});
    expect_from_every_product(a, {.alpha = 0, .x = nan, .beta = 1, .y = 5}, {5, 5});
    expect_from_every_product(a, {.alpha = 0, .x = nan}, {0, 0});
}

TEST_F(SparsePitfalls, NoEntriesOrNoColumnsStillWriteTheOutput) {
    expect_from_every_product(Matrix({0, 0}, 3, {}), {}, {0, 0});
    expect_from_every_product(Matrix({0}, 0, {}), {}, {0});
}

TEST_F(SparsePitfalls, RepeatedEntriesAddUp) {
    expect_from_every_product(Matrix({5}, 1, {1, 2, 3, 4, 5}), {}, {15});
}

TEST_F(SparsePitfalls, UnevenRowsAtBothWavefrontSizes) {
    for (const char* lanes : {"32", "64"}) {
        const ScopedVariable wavefront("WAVEBLAS_HOST_WAVEFRONT", lanes);
        const Matrix a({0, 200, 0, 200}, 200, Values(400, 1));
        expect_from_every_product(a, {}, {0, 200, 0, 200});

        const Array dense(WAVEBLAS_F32, Values(800, nan));
        ASSERT_EQ(
            rocsparse_scsr2dense(SparseHandle(), 4, 200, a.descr, Pointer(a.values),
                                 Pointer(a.offsets), Pointer(a.col_indices), Pointer(dense), 4),
            success);
        Values expected(800);
        for (int i = 1; i < 800; i += 2) expected[i] = 1;
        EXPECT_TRUE(dense.holds(expected));
    }
}

TEST_F(SparsePitfalls, MoreRowsThanAGridAxisHolds) {
    Values numbers(70'000);
    std::iota(numbers.begin(), numbers.end(), 1.0);
    expect_from_every_product(Matrix(std::vector(numbers.size(), 1), 3, numbers), {}, numbers);
}

// The sums are inexact, so their order shows.
TEST_F(SparsePitfalls, FiftyRunsOfGemmiGiveTheSameBits) {
    constexpr int m = 4, side = 1000;
    Values numbers(side * side / 4);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::sin(i);
    const Matrix b(std::vector(side, side / 4), side, numbers);
    const Array c(WAVEBLAS_F32, Values(m * side, nan));
    const float alpha = 1, beta = 0;
    const SparseHandle h;
    const auto run = [&] {
        EXPECT_EQ(rocsparse_sgemmi(h, N, T, m, side, side, b.nnz, &alpha, Pointer(b.values), m,
                                   b.descr, Pointer(b.values), Pointer(b.offsets),
                                   Pointer(b.col_indices), &beta, Pointer(c), m),
                  success);
        return c.bits();
    };
    const auto first = run();
    for (int repeat = 1; repeat < 50; ++repeat) ASSERT_TRUE(run() == first) << "run " << repeat;
}

TEST_F(SparsePitfalls, EntriesNeedNoOrderUnderADefaultDescriptor) {
    const Matrix a({2, 1}, 2, {1, 2, 3});
    a.col_indices.assign({2, 1, 1});
    const Array input(WAVEBLAS_F32, {10, 100}), output(WAVEBLAS_F32, {nan, nan});
    const Pointer x = input, y = output, values = a.values, offsets = a.offsets,
                  columns = a.col_indices;
    const float alpha = 1, beta = 0;
    const SparseHandle h;
    ASSERT_EQ(rocsparse_scsrmv(h, N, 2, 2, 3, &alpha, a.descr, values, offsets, columns, nullptr, x,
                               &beta, y),
              success);
    EXPECT_TRUE(output.holds({120, 30}));
    output.assign({nan, nan});
    ASSERT_EQ(rocsparse_scsrmm(h, N, N, 2, 1, 2, 3, &alpha, a.descr, values, offsets, columns, x, 2,
                               &beta, y, 2),
              success);
    EXPECT_TRUE(output.holds({120, 30}));
    a.row_indices.assign({1, 2, 1});
    ASSERT_EQ(rocsparse_scoomv(h, N, 2, 2, 3, &alpha, a.descr, values, Pointer(a.row_indices),
                               columns, x, &beta, y),
              success);
    EXPECT_TRUE(output.holds({130, 20}));
}

}  // namespace
}  // namespace waveblas::clients::sparse
