// Sums that gather many terms in one place: their accuracy, their order and their repeats.
#include <cmath>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::sums {
namespace {

using SparseSums = NeedsDevice;

/// Sums the first column of a matrix by a transposed product. Its other columns are empty.
void expect_column_sum(std::string_view family, int m, int columns, float term) {
    const Matrix a(floats, m, columns, {Values(m, term), rising(m + 1), Values(m)});
    const int n = family == "csrmm" ? 2 : 0;
    const Buffer ones(WAVEBLAS_F32, Values(2 * size_t(m), 1));
    const Buffer y(WAVEBLAS_F32, Values(2 * size_t(columns), nan));
    const Arguments given{
        .trans_a = T, .n = n, .x = ones, .y = y, .b = ones, .c = y, .ldb = m, .ldc = columns};
    ASSERT_EQ(a.call(SparseHandle(), family, given), success);
    const double sum = m * double{term};
    EXPECT_NEAR(y.values()[0].real(), sum, sum * 2e-6) << family;
}

TEST_F(SparseSums, TransposedProductsAddUpALongColumnAccurately) {
    for (const char* family : {"csrmv", "csrmm"}) expect_column_sum(family, 200'000, 1000, 0.1F);
    // Summed in f32, one term after another, these give 100,958.
    expect_column_sum("csrmv", 1'000'000, 1, 0.1F);
    expect_column_sum("csrmm", 1'000'000, 10'000, 0.1F);
}

TEST_F(SparseSums, TransposedProductsKeepSubnormals) {
    for (const char* family : {"csrmv", "csrmm"}) expect_column_sum(family, 10'000, 1000, 1e-39F);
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
    const Matrix a(floats, m, k, {numbers, row_of, column_of}, {coo});
    const Buffer output(WAVEBLAS_F32, Values(size_t{m} * n));
    const Dnvec x(k, a.values), y(m, output);
    const Dnmat b(k, n, k, a.values), c(m, n, m, output);
    EXPECT_TRUE(is_repeatable(20, a, "coomv", {.x = a.values, .y = output}, output));
    EXPECT_TRUE(
        is_repeatable(20, a, "spmv", {.x = x, .y = y, .alg = rocsparse_spmv_alg_coo}, output));
    constexpr auto segmented = rocsparse_spmm_alg_coo_segmented;
    EXPECT_TRUE(is_repeatable(20, a, "spmm", {.mat_b = b, .mat_c = c, .alg = segmented}, output));
}

TEST_F(SparseSums, RepeatsAddUpInConversionsToDense) {
    for (const auto& [format, name] :
         {std::pair{csr, "csr2dense"}, {csc, "csc2dense"}, {coo, "coo2dense"}}) {
        const Values major = format == coo ? Values(4) : Values{0, 4};
        const Matrix a(floats, 1, 1, {{4, 3, 2, 1}, major, Values(4)}, {format});
        const Buffer dense(WAVEBLAS_F32, {nan});
        EXPECT_TRUE(gives(a.call(SparseHandle(), name, {.a = dense, .lda = 1}), dense, {10}))
            << name;
    }
}

TEST_F(SparseSums, RepeatsAddUpInAxpyi) {
    constexpr int nnz = 2000;
    const float alpha = 1;
    const Buffer ones(WAVEBLAS_F32, Values(nnz, 1)), y(WAVEBLAS_F32, {pad, 0});
    const Buffer position = indices(Values(nnz, 1));
    EXPECT_TRUE(gives(rocsparse_saxpyi(SparseHandle(), nnz, &alpha, ones, position, y, zero), y,
                      {pad, nnz}));
}

TEST_F(SparseSums, OfRepeatsInSctrOneLandsWhole) {
    constexpr int nnz = 20'000;
    const Buffer x(WAVEBLAS_C32, in_type(WAVEBLAS_C32, rising(nnz, 1)));
    const Buffer parts(WAVEBLAS_F32, {pad, 0, 0});
    const Buffer position = indices(Values(nnz));
    ASSERT_EQ(rocsparse_csctr(SparseHandle(), nnz, x, position, parts + 1, zero), success);
    const double real = parts.values()[1].real();
    EXPECT_GE(real, 1);
    EXPECT_TRUE(parts.holds({pad, real, real}));
}

}  // namespace
}  // namespace waveblas::clients::sparse::sums
