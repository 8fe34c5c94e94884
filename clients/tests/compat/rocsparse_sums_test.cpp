// Sums that gather many terms in one place: their accuracy, their order and their repeats.
#include <cmath>
#include <numeric>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseSums = CompatTest;

constexpr float alpha = 1, beta = 0;

double first_of(const Array& y) {
    return format_of(WAVEBLAS_F32).decode(y.bits()[0]).real();
}

/// Sums a column of `m` equal terms, with empty columns beside it, by each transposed product.
void expect_column_sum(int m, float term) {
    constexpr int columns = 1000;
    Values starts(m + 1);
    std::iota(starts.begin(), starts.end(), 0.0);
    const Array offsets = indices(starts, zero), column = indices(Values(m), zero);
    const Array values(WAVEBLAS_F32, Values(m, term)), ones(WAVEBLAS_F32, Values(2 * size_t(m), 1));
    const Array y(WAVEBLAS_F32, Values(2 * size_t{columns}, nan));
    const double sum = m * double{term};
    const SparseHandle h;
    const Descr descr;
    ASSERT_EQ(
        rocsparse_scsrmv(h, T, m, columns, m, &alpha, descr, Pointer(values), Pointer(offsets),
                         Pointer(column), nullptr, Pointer(ones), &beta, Pointer(y)),
        success);
    EXPECT_NEAR(first_of(y), sum, sum * 2e-6);
    ASSERT_EQ(rocsparse_scsrmm(h, T, N, m, 2, columns, m, &alpha, descr, Pointer(values),
                               Pointer(offsets), Pointer(column), Pointer(ones), m, &beta,
                               Pointer(y), columns),
              success);
    EXPECT_NEAR(first_of(y), sum, sum * 2e-6);
}

TEST_F(SparseSums, TransposedProductsAddUpALongColumnAccurately) {
    expect_column_sum(200'000, 0.1F);
}

TEST_F(SparseSums, TransposedProductsKeepSubnormals) {
    expect_column_sum(10'000, 1e-39F);
}

// The sums are inexact, so their order shows.
TEST_F(SparseSums, CooSortedByRowGivesTheSameBitsEveryTime) {
    constexpr int m = 5, k = 4000, n = 3, nnz = m * k;
    Values numbers(nnz), row_of(nnz), column_of(nnz);
    for (int entry = 0; entry < nnz; ++entry) {
        const int row = entry / k;
        numbers[entry] = std::sin(entry) * std::exp(entry % 17);
        row_of[entry] = row;
        column_of[entry] = entry % k;
    }
    const Array values(WAVEBLAS_F32, numbers), output(WAVEBLAS_F32, Values(size_t{m} * n));
    const Array rows = indices(row_of, zero), columns = indices(column_of, zero);
    const Pointer input = values;
    const Spmat a(create_matrix, coo, m, k, nnz, rows, columns, values, i32, i32, zero, f32);
    const Dnvec x(rocsparse_create_dnvec_descr, k, input, f32);
    const Dnvec y(rocsparse_create_dnvec_descr, m, Pointer(output), f32);
    const Dnmat b(rocsparse_create_dnmat_descr, k, n, k, input, f32, by_column);
    const Dnmat c(rocsparse_create_dnmat_descr, m, n, m, Pointer(output), f32, by_column);
    const SparseHandle h;
    const auto repeats = [&](auto product) {
        EXPECT_EQ(product(), success);
        const auto first = output.bits();
        for (int run = 1; run < 20; ++run) {
            if (product() != success || output.bits() != first) return false;
        }
        return true;
    };
    EXPECT_TRUE(repeats([&] {
        return rocsparse_scoomv(h, N, m, k, nnz, &alpha, Descr(), input, Pointer(rows),
                                Pointer(columns), input, &beta, Pointer(output));
    }));
    EXPECT_TRUE(repeats([&] {
        return rocsparse_spmv(h, N, &alpha, a, x, &beta, y, f32, rocsparse_spmv_alg_coo,
                              rocsparse_spmv_stage_compute, nullptr, untouchable());
    }));
    EXPECT_TRUE(repeats([&] {
        return rocsparse_spmm(h, N, N, &alpha, a, b, &beta, c, f32,
                              rocsparse_spmm_alg_coo_segmented, rocsparse_spmm_stage_compute,
                              nullptr, untouchable());
    }));
}

TEST_F(SparseSums, RepeatsAddUpInConversionsToDense) {
    const Array values(WAVEBLAS_F32, {4, 3, 2, 1}), dense(WAVEBLAS_F32, {nan});
    const Array offsets = indices({0, 4}, zero), position = indices(Values(4), zero);
    const SparseHandle h;
    const Descr descr;
    for (const auto convert : {rocsparse_scsr2dense, rocsparse_scsc2dense}) {
        ASSERT_EQ(convert(h, 1, 1, descr, Pointer(values), Pointer(offsets), Pointer(position),
                          Pointer(dense), 1),
                  success);
        EXPECT_TRUE(dense.holds({10}));
    }
    ASSERT_EQ(rocsparse_scoo2dense(h, 1, 1, 4, descr, Pointer(values), Pointer(position),
                                   Pointer(position), Pointer(dense), 1),
              success);
    EXPECT_TRUE(dense.holds({10}));
}

TEST_F(SparseSums, RepeatsAddUpInAxpyi) {
    constexpr int nnz = 2000;
    const Array ones(WAVEBLAS_F32, Values(nnz, 1)), y(WAVEBLAS_F32, {pad, 0});
    const Array position = indices(Values(nnz, 1), zero);
    ASSERT_EQ(rocsparse_saxpyi(SparseHandle(), nnz, &alpha, Pointer(ones), Pointer(position),
                               Pointer(y), zero),
              success);
    EXPECT_TRUE(y.holds({pad, nnz}));
}

TEST_F(SparseSums, OfRepeatsInSctrOneLandsWhole) {
    constexpr int nnz = 20'000;
    Values numbers(nnz);
    std::iota(numbers.begin(), numbers.end(), 1.0);
    const Array x(WAVEBLAS_C32, in_type(WAVEBLAS_C32, numbers)), parts(WAVEBLAS_F32, {pad, 0, 0});
    const Array position = indices(Values(nnz), zero);
    ASSERT_EQ(rocsparse_csctr(SparseHandle(), nnz, Pointer(x), Pointer(position),
                              Pointer(parts.at(1)), zero),
              success);
    const double real = format_of(WAVEBLAS_F32).decode(parts.bits()[1]).real();
    EXPECT_GE(real, 1);
    EXPECT_TRUE(parts.holds({pad, real, real}));
}

}  // namespace
}  // namespace waveblas::clients::sparse
