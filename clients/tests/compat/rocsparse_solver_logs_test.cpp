// The records of the solver routines. Each call is refused before it uses an address.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseSolverLogs = CompatTest;

const Pointer a = at(0xa0), b = at(0xb0), c = at(0xc0), d = at(0xd0), e = at(0xe0), f = at(0xf0);

TEST_F(SparseSolverLogs, Vectors) {
    const Scalar alpha(WAVEBLAS_C32, {1, -2});
    for (const bool device : {false, true}) {
        const auto calls = [&](rocsparse_handle h) {
            rocsparse_sgthr(h, -3, a, b, c, one);
            rocsparse_dgthrz(h, -3, a, b, c, zero);
            rocsparse_caxpyi(h, -3, alpha.in(device), a, b, c, one);
            rocsparse_ddoti(h, -3, a, b, c, d, one);
            rocsparse_zdotci(h, -3, a, b, c, d, one);
            rocsparse_axpby(h, a, b, c, nullptr);
        };
        EXPECT_EQ(traced(calls, device),
                  "\nrocsparse_sgthr,-3,0xa0,0xb0,0xc0,1"
                  "\nrocsparse_dgthrz,-3,0xa0,0xb0,0xc0,0"
                  "\nrocsparse_Xaxpyi,-3,1,-2,0xa0,0xb0,0xc0,1"
                  "\nrocsparse_ddoti,-3,0xa0,0xb0,0xc0,0xd0,1"
                  "\nrocsparse_Xdotci,-3,0xa0,0xb0,0xc0,0xd0,1"
                  "\nrocsparse_axpby,0xa0,0xb0,0xc0,0");
    }
}

TEST_F(SparseSolverLogs, GatherAndSpvvAreFollowedByTheirTypedRoutine) {
    const Spvec x(rocsparse_create_spvec_descr, 4, 0, b, a, i64, one, f32);
    const Dnvec y(rocsparse_create_dnvec_descr, 4, c, f32);
    float sum = 0;
    const auto calls = [&](rocsparse_handle h) {
        rocsparse_gather(h, y, x);
        rocsparse_spvv(h, N, x, y, &sum, f32, nullptr, d);
    };
    EXPECT_EQ(traced(calls), "\nrocsparse_gather," + hex(y) + "," + hex(x) +
                                 "\nrocsparse_sgthr,0,0xc0,0xa0,0xb0,1\nrocsparse_spvv,111," +
                                 hex(x) + "," + hex(y) + "," + hex(&sum) +
                                 ",151,0,0xd0\nrocsparse_sdoti,0,0xa0,0xb0,0xc0," + hex(&sum) +
                                 ",1");
}

TEST_F(SparseSolverLogs, Products) {
    const float alpha = 2, beta = 0.5;
    const auto calls = [&](rocsparse_handle h) {
        rocsparse_scsrmv_analysis(h, T, 1, 2, 3, nullptr, a, b, c, d);
        rocsparse_scsrmv(h, N, 1, 2, 3, &alpha, nullptr, a, b, c, d, e, &beta, f);
        rocsparse_csrmv_clear(h, nullptr);
        rocsparse_scoomv(h, H, 1, 2, 3, &alpha, nullptr, a, b, c, d, nullptr, e);
        rocsparse_scsrmm(h, N, T, 1, 2, 3, 4, &alpha, nullptr, a, b, c, d, 5, &beta, e, 6);
        rocsparse_spmv(h, N, a, nullptr, b, c, d, f64, rocsparse_spmv_alg_csr_lrb,
                       rocsparse_spmv_stage_compute, e, f);
        rocsparse_spmm(h, N, T, a, nullptr, b, c, d, f64, rocsparse_spmm_alg_csr,
                       rocsparse_spmm_stage_preprocess, e, f);
    };
    EXPECT_EQ(traced(calls),
              "\nrocsparse_scsrmv_analysis,112,1,2,3,0,0xa0,0xb0,0xc0,0xd0"
              "\nrocsparse_scsrmv,111,1,2,3,2,0,0xa0,0xb0,0xc0,0xd0,0xe0,0.5,0xf0"
              "\nrocsparse_csrmv_clear,0"
              "\nrocsparse_scoomv,113,1,2,3,2,0,0xa0,0xb0,0xc0,0xd0,nan,0xe0"
              "\nrocsparse_scsrmm,111,112,1,2,3,4,2,0,0xa0,0xb0,0xc0,0xd0,5,0.5,0xe0,6"
              "\nrocsparse_spmv,111,0xa0,0,0xb0,0xc0,0xd0,152,7,3,0xe0,0xf0"
              "\nrocsparse_spmm,111,112,0xa0,0,0xb0,0xc0,0xd0,152,1,2,0xe0,0xf0");
}

TEST_F(SparseSolverLogs, Conversions) {
    const auto calls = [](rocsparse_handle h) {
        rocsparse_snnz(h, rocsparse_direction_column, -1, 2, nullptr, a, 3, b, c);
        rocsparse_sdense2csr(h, -1, 2, nullptr, a, 3, b, c, d, e);
        rocsparse_ddense2csc(h, -1, 2, nullptr, a, 3, b, c, d, e);
        rocsparse_cdense2coo(h, -1, 2, nullptr, a, 3, b, c, d, e);
        rocsparse_dense_to_sparse(h, a, nullptr, rocsparse_dense_to_sparse_alg_default, b, c);
        rocsparse_coo2csr(h, a, -1, 2, b, one);
        rocsparse_csr2coo(h, a, -1, 2, b, one);
        rocsparse_csr2csc_buffer_size(h, -1, 2, 3, a, b, rocsparse_action_numeric, c);
        rocsparse_dcsr2csc(h, -1, 2, 3, a, b, c, d, e, f, rocsparse_action_symbolic, one, nullptr);
    };
    EXPECT_EQ(traced(calls),
              "\nrocsparse_snnz,1,-1,2,0,0xa0,3,0xb0,0xc0"
              "\nrocsparse_sdense2csr,-1,2,0,0xa0,3,0xb0,0xc0,0xd0,0xe0"
              "\nrocsparse_ddense2csc,-1,2,0,0xa0,3,0xb0,0xc0,0xd0,0xe0"
              "\nrocsparse_Xdense2coo,-1,2,0,0xa0,3,0xb0,0xc0,0xd0,0xe0"
              "\nrocsparse_dense_to_sparse,0xa0,0,0,0xb0,0xc0"
              "\nrocsparse_coo2csr,0xa0,-1,2,0xb0,1"
              "\nrocsparse_csr2coo,0xa0,-1,2,0xb0,1"
              "\nrocsparse_csr2csc_buffer_size,-1,2,3,0xa0,0xb0,1,0xc0"
              "\nrocsparse_dcsr2csc,-1,2,3,0xa0,0xb0,0xc0,0xd0,0xe0,0xf0,0,1,0");
}

TEST_F(SparseSolverLogs, Sorts) {
    const auto calls = [](rocsparse_handle h) {
        rocsparse_create_identity_permutation(h, -1, a);
        rocsparse_csrsort_buffer_size(h, -1, 2, 3, a, b, c);
        rocsparse_cscsort_buffer_size(h, -1, 2, 3, a, b, c);
        rocsparse_coosort_buffer_size(h, -1, 2, 3, a, b, c);
        rocsparse_csrsort(h, -1, 2, 3, nullptr, a, b, c, d);
        rocsparse_cscsort(h, -1, 2, 3, nullptr, a, b, c, d);
        rocsparse_coosort_by_row(h, -1, 2, 3, a, b, c, d);
        rocsparse_coosort_by_column(h, -1, 2, 3, a, b, c, d);
    };
    EXPECT_EQ(traced(calls),
              "\nrocsparse_create_identity_permutation,-1,0xa0"
              "\nrocsparse_csrsort_buffer_size,-1,2,3,0xa0,0xb0,0xc0"
              "\nrocsparse_cscsort_buffer_size,-1,2,3,0xa0,0xb0,0xc0"
              "\nrocsparse_coosort_buffer_size,-1,2,3,0xa0,0xb0,0xc0"
              "\nrocsparse_csrsort,-1,2,3,0,0xa0,0xb0,0xc0,0xd0"
              "\nrocsparse_cscsort,-1,2,3,0,0xa0,0xb0,0xc0,0xd0"
              "\nrocsparse_coosort_by_row,-1,2,3,0xa0,0xb0,0xc0,0xd0"
              "\nrocsparse_coosort_by_column,-1,2,3,0xa0,0xb0,0xc0,0xd0");
}

constexpr auto triangular = rocsparse_matrix_type_triangular;
constexpr auto upper = rocsparse_fill_mode_upper;
constexpr auto sorted = rocsparse_storage_mode_sorted;

TEST_F(SparseSolverLogs, CheckMatrix) {
    const auto calls = [](rocsparse_handle h) {
        for (const auto size :
             {rocsparse_scheck_matrix_csr_buffer_size, rocsparse_scheck_matrix_csc_buffer_size,
              rocsparse_scheck_matrix_coo_buffer_size}) {
            size(h, -1, 2, 3, a, b, c, zero, triangular, upper, sorted, d);
        }
        for (const auto check : {rocsparse_dcheck_matrix_csr, rocsparse_dcheck_matrix_csc,
                                 rocsparse_dcheck_matrix_coo}) {
            check(h, -1, 2, 3, a, b, c, zero, triangular, upper, sorted, d, e);
        }
    };
    EXPECT_EQ(traced(calls),
              "\nrocsparse_scheck_matrix_csr_buffer_size,-1,2,3,0xa0,0xb0,0xc0,0,3,1,0,0xd0"
              "\nrocsparse_scheck_matrix_csc_buffer_size,-1,2,3,0xa0,0xb0,0xc0,0,3,1,0,0xd0"
              "\nrocsparse_scheck_matrix_coo_buffer_size,-1,2,3,0xa0,0xb0,0xc0,0,3,1,0,0xd0"
              "\nrocsparse_dcheck_matrix_csr,-1,2,3,0xa0,0xb0,0xc0,0,3,1,0,0xd0,0xe0"
              "\nrocsparse_dcheck_matrix_csc,-1,2,3,0xa0,0xb0,0xc0,0,3,1,0,0xd0,0xe0"
              "\nrocsparse_dcheck_matrix_coo,-1,2,3,0xa0,0xb0,0xc0,0,3,1,0,0xd0,0xe0");
}

TEST_F(SparseSolverLogs, AFaultGoesToTheDebugLogAndNothingToTheBenchLog) {
    const ScopedVariable layer("ROCSPARSE_LAYER", "6");
    const Array origin = indices({0}, zero);
    const auto check = [&](double value) {
        const Array values(WAVEBLAS_F32, {value});
        rocsparse_data_status verdict{};
        return stderr_of([&] {
            rocsparse_scheck_matrix_coo(SparseHandle(), 1, 1, 1, Pointer(values), Pointer(origin),
                                        Pointer(origin), zero, triangular, upper, sorted, &verdict,
                                        a);
        });
    };
    EXPECT_EQ(check(1), "");
    EXPECT_EQ(check(nan), "\ncheck_matrix: a value is NaN");
}

}  // namespace
}  // namespace waveblas::clients::sparse
