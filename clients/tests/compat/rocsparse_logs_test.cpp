// ROCSPARSE_LAYER and its paths. Each call returns before it uses an address.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::logs {
namespace {

using SparseLogs = NeedsDevice;

const Pointer a = at(0xa0), b = at(0xb0), c = at(0xc0), d = at(0xd0), e = at(0xe0), f = at(0xf0);

template <class Work>
std::string traced(Work work, bool device_scalars = false) {
    return log_of<SparseHandle>("ROCSPARSE_LAYER", "1", work, device_scalars);
}

TEST_F(SparseLogs, SctrAndScatter) {
    EXPECT_EQ(traced([](rocsparse_handle h) { rocsparse_dsctr(h, -3, a, b, nullptr, one); }),
              "\nrocsparse_dsctr,-3,0xa0,0xb0,0,1");
    const Spvec x(4, 0, b, a, i64, zero, rocsparse_datatype_i8_r);
    const Dnvec y(4, c, rocsparse_datatype_i8_r);
    EXPECT_EQ(
        traced([&](rocsparse_handle h) { rocsparse_scatter(h, x, y); }),
        "\nrocsparse_scatter," + hex(x) + "," + hex(y) + "\nrocsparse_Xsctr,0,0xa0,0xb0,0xc0,0");
}

TEST_F(SparseLogs, GemmiReadsItsScalarsWhereTheyAre) {
    const Descr descr;
    const Scalar alpha(WAVEBLAS_C32, {1, 2});
    const Scalar beta(WAVEBLAS_C32, 0.25);
    for (const bool device : {false, true}) {
        const auto gemmi = [&](rocsparse_handle h) {
            rocsparse_cgemmi(h, N, T, 0, 5, 3, 8, alpha.in(device), a, 2, descr, b, c, d,
                             beta.in(device), e, 4);
        };
        EXPECT_EQ(traced(gemmi, device), "\nrocsparse_Xgemmi,111,112,0,5,3,8,1,2,0xa0,2," +
                                             hex(descr) + ",0xb0,0xc0,0xd0,0.25,0,0xe0,4");
    }
}

TEST_F(SparseLogs, ScalarsOutOfReachAreNan) {
    const Buffer beta(WAVEBLAS_F32, {2});
    const Stream stream;
    const auto captured = [&](rocsparse_handle h) {
        rocsparse_set_stream(h, stream);
        const Graph graph(stream, [&] {
            rocsparse_sgemmi(h, N, T, 0, 1, 2, 3, nullptr, nullptr, 4, nullptr, nullptr, nullptr,
                             nullptr, beta, nullptr, 5);
        });
    };
    EXPECT_EQ(traced(captured, true),
              "\nrocsparse_set_stream," + hex(stream) +
                  "\nrocsparse_sgemmi,111,112,0,1,2,3,nan,0,4,0,0,0,0,nan,0,5");
}

TEST_F(SparseLogs, ToDense) {
    const auto typed = [](rocsparse_handle h) {
        rocsparse_scsr2dense(h, 3, 5, nullptr, b, c, d, e, 4);
        rocsparse_zcsc2dense(h, 3, 5, nullptr, b, c, d, e, 4);
        rocsparse_scoo2dense(h, 3, 5, 8, nullptr, b, c, d, e, 4);
    };
    EXPECT_EQ(traced(typed),
              "\nrocsparse_csr2dense,3,5,0,0xe0,4,0xb0,0xc0,0xd0"
              "\nrocsparse_csc2dense,3,5,0,0xe0,4,0xb0,0xc0,0xd0"
              "\nrocsparse_scoo2dense,3,5,8,0,0xb0,0xc0,0xd0,0xe0,4");

    const Spmat sparse(csc, 3, 0, 0, c, d, b);
    const Dnmat dense(3, 0, 4, e);
    const std::string start =
        "\nrocsparse_sparse_to_dense," + hex(sparse) + "," + hex(dense) + ",0,";
    size_t size = 0;
    EXPECT_EQ(traced([&](rocsparse_handle h) {
                  rocsparse_sparse_to_dense(h, sparse, dense, default_alg, &size, nullptr);
              }),
              start + hex(&size) + ",0");
    const std::string converted = traced([&](rocsparse_handle h) {
        rocsparse_sparse_to_dense(h, sparse, dense, default_alg, nullptr, f);
    });
    EXPECT_TRUE(converted.starts_with(start + "0,0xf0\nrocsparse_csc2dense,3,0,0x")) << converted;
    EXPECT_TRUE(converted.ends_with(",0xe0,4,0xb0,0xc0,0xd0")) << converted;
}

TEST_F(SparseLogs, Vectors) {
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

TEST_F(SparseLogs, GatherAndSpvvAreFollowedByTheirTypedRoutine) {
    const Spvec x(4, 0, b, a, i64, one, f32);
    const Dnvec y(4, c);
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

TEST_F(SparseLogs, Products) {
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

TEST_F(SparseLogs, Conversions) {
    const auto calls = [](rocsparse_handle h) {
        rocsparse_snnz(h, rocsparse_direction_column, -1, 2, nullptr, a, 3, b, c);
        rocsparse_sdense2csr(h, -1, 2, nullptr, a, 3, b, c, d, e);
        rocsparse_ddense2csc(h, -1, 2, nullptr, a, 3, b, c, d, e);
        rocsparse_cdense2coo(h, -1, 2, nullptr, a, 3, b, c, d, e);
        rocsparse_dense_to_sparse(h, a, nullptr, default_alg, b, c);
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

TEST_F(SparseLogs, Sorts) {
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

TEST_F(SparseLogs, CheckMatrix) {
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

TEST_F(SparseLogs, AFaultGoesToTheDebugLogAndNothingToTheBenchLog) {
    const ScopedVariable layer("ROCSPARSE_LAYER", "6");
    const Buffer origin = indices({0});
    const auto check = [&](double value) {
        const Buffer values(WAVEBLAS_F32, {value});
        rocsparse_data_status verdict{};
        return stderr_of([&] {
            rocsparse_scheck_matrix_coo(SparseHandle(), 1, 1, 1, values, origin, origin, zero,
                                        triangular, upper, sorted, &verdict, a);
        });
    };
    EXPECT_EQ(check(1), "");
    EXPECT_EQ(check(nan), "\ncheck_matrix: a value is NaN");
}

TEST_F(SparseLogs, SettingsGoToTheTraceFileAndTheOtherFilesStayEmpty) {
    const TestFile trace(".trace");
    const TestFile bench(".bench");
    const TestFile debug(".debug");
    const ScopedVariable layer("ROCSPARSE_LAYER", "7");
    const ScopedVariable trace_path("ROCSPARSE_LOG_TRACE_PATH", trace.path());
    const ScopedVariable bench_path("ROCSPARSE_LOG_BENCH_PATH", bench.path());
    const ScopedVariable debug_path("ROCSPARSE_LOG_DEBUG_PATH", debug.path());
    rocsparse_set_stream(SparseHandle(), nullptr);
    char revision[64];
    {
        const SparseHandle h(true);
        rocsparse_pointer_mode mode{};
        hipStream_t stream = nullptr;
        int version = 0;
        rocsparse_get_pointer_mode(h, &mode);
        rocsparse_get_stream(h, &stream);
        rocsparse_get_version(h, &version);
        rocsparse_get_git_rev(h, revision);
    }
    EXPECT_EQ(
        trace.text(),
        std::string(
            "\nrocsparse_create_handle\nrocsparse_set_pointer_mode,1\nrocsparse_get_pointer_mode,1"
            "\nrocsparse_get_stream,0\nrocsparse_get_version,300300\nrocsparse_get_git_rev,") +
            revision + "\nrocsparse_destroy_handle");
    EXPECT_EQ(bench.text(), "");
    EXPECT_EQ(debug.text(), "");
}

TEST_F(SparseLogs, AFileThatCannotBeOpenedIsReported) {
    const ScopedVariable layer("ROCSPARSE_LAYER", "1");
    const ScopedVariable path("ROCSPARSE_LOG_TRACE_PATH", ".");
    EXPECT_EQ(
        stderr_of([] { const SparseHandle h; }),
        "waveblas: cannot open ROCSPARSE_LOG_TRACE_PATH '.': Is a directory; logging to stderr\n"
        "\nrocsparse_create_handle\nrocsparse_destroy_handle");
}

}  // namespace
}  // namespace waveblas::clients::sparse::logs
