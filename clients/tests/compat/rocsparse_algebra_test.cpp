// The drop-in's sparse results, and its block and padded formats.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::algebra {
namespace {

using SparseAlgebra = NeedsDevice;
constexpr float unity = 1, none = 0;

/// Room for `nnz` entries.
Entries blank(int rows, int nnz) {
    return {Values(nnz, nan), Values(rows + 1, 7), Values(nnz, 7)};
}

TEST_F(SparseAlgebra, AProductOfLongUnsortedRowsIsSortedInEachStage) {
    constexpr int n = 9000;
    Values columns = rising(n, n - 1, -1);
    for (const Value column : rising(n)) columns.push_back(column);
    const Matrix a(floats, 1, 2, {{1, 2}, {0, 2}, {0, 1}});
    const Matrix b(floats, 2, n, {Values(2L * n, 1), {0, n, 2 * n}, columns}, {csr, one});
    const Matrix c(floats, 1, n, blank(1, n));
    rocsparse_set_mat_storage_mode(b.descr, rocsparse_storage_mode_unsorted);
    const SparseHandle h;
    const Info info;
    size_t bytes_needed = 0;
    ASSERT_EQ(rocsparse_scsrgemm_buffer_size(h, N, N, 1, n, 2, &unity, a.descr, 2, a.major, a.minor,
                                             b.descr, b.nnz, b.major, b.minor, nullptr, nullptr, 0,
                                             nullptr, nullptr, info, &bytes_needed),
              success);
    rocsparse_int nnz = 0;
    ASSERT_EQ(rocsparse_csrgemm_nnz(h, N, N, 1, n, 2, a.descr, 2, a.major, a.minor, b.descr, b.nnz,
                                    b.major, b.minor, nullptr, 0, nullptr, nullptr, c.descr,
                                    c.major, &nnz, info, untouchable()),
              success);
    ASSERT_EQ(nnz, n);
    ASSERT_EQ(rocsparse_scsrgemm(h, N, N, 1, n, 2, &unity, a.descr, 2, a.values, a.major, a.minor,
                                 b.descr, b.nnz, b.values, b.major, b.minor, nullptr, nullptr, 0,
                                 nullptr, nullptr, nullptr, c.descr, c.values, c.major, c.minor,
                                 info, untouchable()),
              success);
    EXPECT_TRUE(c.minor.holds(rising(n)));
    EXPECT_TRUE(c.values.holds(Values(n, 3)));
}

TEST_F(SparseAlgebra, TheAddendAloneMayBeASliceOfRows) {
    const Matrix d(floats, 2, 2, {{10, 20, 30, 40}, {2, 3, 4}, {0, 0, 1, 0}});
    const Matrix c(floats, 2, 2, blank(2, 2));
    const SparseHandle h;
    const float beta = 2;
    rocsparse_spmat_set_nnz(d.generic, 2);
    size_t size = 0;
    for (const auto stage : {rocsparse_spgemm_stage_buffer_size, rocsparse_spgemm_stage_nnz,
                             rocsparse_spgemm_stage_compute}) {
        ASSERT_EQ(
            rocsparse_spgemm(h, N, N, nullptr, d.generic, d.generic, &beta, d.generic, c.generic,
                             f32, rocsparse_spgemm_alg_default, stage, &size, nullptr),
            success);
    }
    EXPECT_TRUE(c.minor.holds({1, 0}));
    EXPECT_TRUE(c.values.holds({60, 80}));
}

TEST_F(SparseAlgebra, ASumAddsRepeatsInEitherPointerMode) {
    const Matrix a(floats, 1, 3, {{1, 2, 3}, {0, 3}, {2, 0, 2}});
    const Matrix b(floats, 1, 3, {{-2, 5}, {0, 2}, {0, 1}}, {csr, one});
    const Matrix c(floats, 1, 3, blank(1, 3));
    const Buffer total(WAVEBLAS_I32, {0});
    EXPECT_TRUE(gives(rocsparse_csrgeam_nnz(SparseHandle(true), 1, 3, a.descr, 3, a.major, a.minor,
                                            b.descr, 2, b.major, b.minor, c.descr, c.major, total),
                      total, {3}));
    EXPECT_TRUE(gives(rocsparse_scsrgeam(SparseHandle(), 1, 3, &unity, a.descr, 3, a.values,
                                         a.major, a.minor, &unity, b.descr, 2, b.values, b.major,
                                         b.minor, c.descr, c.values, c.major, c.minor),
                      c.values, {0, 5, 4}));
    EXPECT_TRUE(c.minor.holds({0, 1, 2}));
}

TEST_F(SparseAlgebra, CompressionKeepsTinyDoublesAndNaN) {
    const Matrix a(lettered[1], 2, 2, {{1e-50, 0, nan, -0.0}, {0, 2, 4}, {0, 1, 0, 1}});
    const Matrix c(lettered[1], 2, 2, blank(2, 2));
    const Buffer counts(WAVEBLAS_I32, {7, 7});
    const SparseHandle h;
    rocsparse_int nnz = 0;
    EXPECT_TRUE(gives(rocsparse_dnnz_compress(h, 2, a.descr, a.values, a.major, counts, &nnz, 0),
                      counts, {1, 1}));
    ASSERT_EQ(nnz, 2);
    EXPECT_TRUE(gives(rocsparse_dcsr2csr_compress(h, 2, 2, a.descr, a.values, a.major, a.minor, 4,
                                                  counts, c.values, c.major, c.minor, 0),
                      c.values, {1e-50, nan}));
}

TEST_F(SparseAlgebra, BlocksOfAnySideSkipThePaddingOfATransposedFactor) {
    const Matrix whole(floats, 1, 1, {{1, 2, 3, 4}, {0, 1}, {0}});
    const Matrix single(floats, 2, 2, {{1, 2, 3, 4}, {0, 2, 4}, {0, 1, 0, 1}});
    const Buffer b(WAVEBLAS_F32, {1, nan, 10});
    for (const Matrix* a : {&whole, &single}) {
        const Buffer c(WAVEBLAS_F32, {nan, nan});
        const auto blocks = static_cast<rocsparse_int>(a->minor.size());
        EXPECT_TRUE(gives(rocsparse_sbsrmm(SparseHandle(), rocsparse_direction_row, N, T, a->rows,
                                           1, a->cols, blocks, &unity, a->descr, a->values,
                                           a->major, a->minor, 2 / a->rows, b, 2, &none, c, 2),
                          c, {21, 43}));
    }
}

TEST_F(SparseAlgebra, AHybMatrixIsRefilledMultipliedAndReadBack) {
    const Matrix ragged(floats, 3, 4, {{1, 2, 3, 4, 5}, {0, 4, 4, 5}, {0, 1, 2, 3, 1}}, {csr, one});
    const Matrix even(floats, 3, 4, {{1, 2, 3}, {0, 1, 2, 3}, {3, 0, 1}}, {csr, one});
    const Owned<rocsparse_hyb_mat, rocsparse_destroy_hyb_mat> hyb(rocsparse_create_hyb_mat);
    const SparseHandle h;
    const Buffer x(WAVEBLAS_F32, {1, 10, 100, 1000}), y(WAVEBLAS_F32, Values(3, nan));
    for (const auto& [a, product] :
         {std::pair(&ragged, Values{4321, 0, 50}), std::pair(&even, Values{1000, 2, 30})}) {
        ASSERT_EQ(rocsparse_scsr2hyb(h, 3, 4, a->descr, a->values, a->major, a->minor, hyb, 0,
                                     rocsparse_hyb_partition_auto),
                  success);
        EXPECT_TRUE(gives(rocsparse_shybmv(h, N, &unity, a->descr, hyb, x, &none, y), y, product));
        const Matrix back(floats, 3, 4, blank(3, a->nnz));
        EXPECT_TRUE(gives(rocsparse_shyb2csr(h, a->descr, hyb, back.values, back.major, back.minor,
                                             untouchable()),
                          back.values, a->values.values()));
        EXPECT_TRUE(back.major.holds(a->major.values()));
        EXPECT_TRUE(back.minor.holds(a->minor.values()));
    }
    EXPECT_EQ(rocsparse_shybmv(h, N, &unity, Descr(zero), hyb, x, &none, y), invalid_value);
}

TEST_F(SparseAlgebra, TooNarrowAnEllMatrixIsRefused) {
    const Matrix a(floats, 1, 2, {{1, 2}, {0, 2}, {0, 1}});
    const Matrix ell(floats, 1, 2, blank(1, 2));
    const auto convert = [&](rocsparse_int width) {
        return rocsparse_scsr2ell(SparseHandle(), 1, a.descr, a.values, a.major, a.minor, ell.descr,
                                  width, ell.values, ell.minor);
    };
    EXPECT_EQ(convert(1), invalid_size);
    EXPECT_TRUE(gives(convert(2), ell.values, {1, 2}));
}

}  // namespace
}  // namespace waveblas::clients::sparse::algebra
