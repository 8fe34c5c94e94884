// ROCBLAS_LAYER and its paths.
#include <sys/stat.h>

#include <csignal>
#include <thread>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::logs {
namespace {

using BlasLogs = NeedsDevice;

constexpr float half = 0.5F;
constexpr const char* created = "rocblas_create_handle,atomics_allowed\n";
constexpr const char* destroyed = "rocblas_destroy_handle,atomics_allowed\n";

/// What the trace and bench logs get from `work`.
template <class Work>
std::string logged(Work work, bool device_scalars = false) {
    return log_of<BlasHandle>("ROCBLAS_LAYER", "3", work, device_scalars);
}

TEST_F(BlasLogs, TypedScal) {
    const Buffer x(WAVEBLAS_C32, Values(4));
    const float alpha = 1234567;
    EXPECT_EQ(logged([&](rocblas_handle h) { rocblas_csscal(h, 4, &alpha, x, 1); }),
              "rocblas_csscal,4,1.23457e+06," + hex(x.data()) +
                  ",1,atomics_allowed\n"
                  "./rocblas-bench -f scal --a_type f32_c --b_type f32_r -n 4 --alpha 1.234567e+06 "
                  "--incx 1\n");
    EXPECT_EQ(logged([&](rocblas_handle h) { rocblas_sscal_batched(h, 0, &half, nullptr, 2, 3); }),
              "rocblas_sscal_batched,0,0.5,0,2,3,atomics_allowed\n"
              "./rocblas-bench -f scal_batched --a_type f32_r --b_type f32_r -n 0 --alpha 0.5 "
              "--incx 2 --batch_count 3\n");
}

TEST_F(BlasLogs, ScalEx) {
    EXPECT_EQ(
        logged([&](rocblas_handle h) {
            rocblas_scal_strided_batched_ex(h, 100, &half, f32, nullptr, f16, 2, 256, 3, f32);
        }),
        "rocblas_scal_strided_batched_ex,100,0.5,f32_r,0,f16_r,2,256,3,f32_r,atomics_allowed\n"
        "./rocblas-bench -f scal_strided_batched_ex -n 100 --alpha 0.5 --incx 2 --stride_x 256 "
        "--batch_count 3 --a_type f32_r --b_type f16_r --compute_type f32_r\n");
    const rocblas_half two{0x4000};
    EXPECT_EQ(logged([&](rocblas_handle h) {
                  rocblas_scal_ex_64(h, 1, &two, f16, nullptr, f16, 1, f16);
              }),
              "rocblas_scal_ex_64,1,2,f16_r,0,f16_r,1,f16_r,atomics_allowed\n"
              "./rocblas-bench --api 1 -f scal_ex -n 1 --alpha 2 --incx 1 -r f16_r\n");
}

TEST_F(BlasLogs, ScalExWithOtherScalars) {
    const rocblas_bfloat16 three(3);
    const int four = 4;
    const auto trace = [](const void* alpha, rocblas_datatype type, bool device = false) {
        const std::string text = logged(
            [&](rocblas_handle h) { rocblas_scal_ex(h, 1, alpha, type, nullptr, bf16, 1, f32); },
            device);
        return device ? text : text.substr(0, text.find('\n'));
    };
    EXPECT_EQ(trace(&three, bf16), "rocblas_scal_ex,1,3,bf16_r,0,bf16_r,1,f32_r,atomics_allowed");
    EXPECT_EQ(trace(&four, rocblas_datatype_i32_r),
              "rocblas_scal_ex,1,4,i32_r,0,bf16_r,1,f32_r,atomics_allowed");
    EXPECT_EQ(trace(&four, rocblas_datatype_invalid), "");
    EXPECT_EQ(trace(&four, f32, true),
              "rocblas_scal_ex,1,f32_r,0,bf16_r,1,f32_r,atomics_allowed\n");
}

TEST_F(BlasLogs, Geam) {
    const Buffer a(WAVEBLAS_C64, Values(12));
    const Buffer c(WAVEBLAS_C64, Values(12));
    const Scalar alpha(WAVEBLAS_C64, {1, 2});
    const Scalar beta(WAVEBLAS_C64, 0);
    for (const bool device : {false, true}) {
        const auto geam = [&](rocblas_handle h) {
            rocblas_zgeam_64(h, H, N, 4, 3, alpha.in(device), a, 3, beta.in(device), nullptr, 4, c,
                             4);
        };
        EXPECT_EQ(logged(geam, device),
                  "rocblas_zgeam_64,C,N,4,3,(1,2)," + hex(a.data()) + ",3,(0,0),0,4," +
                      hex(c.data()) +
                      ",4,atomics_allowed\n"
                      "./rocblas-bench --api 1 -f geam -r f64_c --transposeA C --transposeB N -m 4 "
                      "-n 3 --alpha 1 --alphai 2 --lda 3 --beta 0 --ldb 4 --ldc 4\n");
    }
}

TEST_F(BlasLogs, Level1) {
    const auto calls = [](rocblas_handle h) {
        const rocblas_half two{0x4000};
        rocblas_haxpy(h, 5, &two, nullptr, -1, nullptr, 2);
        rocblas_dcopy_batched_64(h, 5, nullptr, 1, nullptr, 2, 3);
        rocblas_cswap_strided_batched(h, 5, nullptr, 1, 10, nullptr, 2, 20, 3);
        rocblas_bfdot(h, 5, nullptr, 1, nullptr, 2, nullptr);
        rocblas_zdotu(h, 5, nullptr, 1, nullptr, 2, nullptr);
        rocblas_cdotc_batched(h, 5, nullptr, 1, nullptr, 2, 3, nullptr);
        rocblas_scnrm2_strided_batched(h, 5, nullptr, 1, 10, 3, nullptr);
        rocblas_dzasum(h, 5, nullptr, 1, nullptr);
        rocblas_isamax_64(h, 5, nullptr, 1, nullptr);
        rocblas_izamin_batched(h, 5, nullptr, 1, 3, nullptr);
    };
    EXPECT_EQ(logged(calls),
              "rocblas_haxpy,5,2,0,-1,0,2,atomics_allowed\n"
              "./rocblas-bench -f axpy -r f16_r -n 5 --alpha 2 --incx -1 --incy 2\n"
              "rocblas_dcopy_batched_64,5,0,1,0,2,3,atomics_allowed\n"
              "./rocblas-bench --api 1 -f copy_batched -r f64_r -n 5 --incx 1 --incy 2 "
              "--batch_count 3\n"
              "rocblas_cswap_strided_batched,5,0,1,10,0,2,20,3,atomics_allowed\n"
              "./rocblas-bench -f swap_strided_batched -r f32_c -n 5 --incx 1 --stride_x 10 "
              "--incy 2 --stride_y 20 --batch_count 3\n"
              "rocblas_bfdot,5,0,1,0,2,atomics_allowed\n"
              "./rocblas-bench -f dot -r bf16_r -n 5 --incx 1 --incy 2\n"
              "rocblas_zdotu,5,0,1,0,2,atomics_allowed\n"
              "./rocblas-bench -f dot -r f64_c -n 5 --incx 1 --incy 2\n"
              "rocblas_cdotc_batched,5,0,1,0,2,3,atomics_allowed\n"
              "./rocblas-bench -f dotc_batched -r f32_c -n 5 --incx 1 --incy 2 --batch_count 3\n"
              "rocblas_scnrm2_strided_batched,5,0,1,10,3,atomics_allowed\n"
              "./rocblas-bench -f nrm2_strided_batched -r f32_c -n 5 --incx 1 --stride_x 10 "
              "--batch_count 3\n"
              "rocblas_dzasum,5,0,1,atomics_allowed\n"
              "./rocblas-bench -f asum -r f64_c -n 5 --incx 1\n"
              "rocblas_isamax_64,5,0,1,atomics_allowed\n"
              "./rocblas-bench --api 1 -f iamax -r f32_r -n 5 --incx 1\n"
              "rocblas_izamin_batched,5,0,1,3,atomics_allowed\n"
              "./rocblas-bench -f iamin_batched -r f64_c -n 5 --incx 1 --batch_count 3\n");
}

TEST_F(BlasLogs, Level1Ex) {
    const auto calls = [](rocblas_handle h) {
        rocblas_axpy_batched_ex(h, 5, &half, f32, nullptr, f16, 1, nullptr, f16, 2, 3, f32);
        rocblas_dotc_batched_ex(h, 5, nullptr, f32, 1, nullptr, f32, 2, 3, nullptr, f64, f64);
        rocblas_nrm2_batched_ex(h, 5, nullptr, c32, 1, 3, nullptr, f32, f32);
        rocblas_nrm2_ex(h, 5, nullptr, f64, 1, nullptr, f64, f64);
    };
    EXPECT_EQ(logged(calls),
              "rocblas_axpy_batched_ex,5,0.5,f32_r,0,f16_r,1,0,f16_r,2,3,f32_r,atomics_allowed\n"
              "./rocblas-bench -f axpy_batched_ex -n 5 --alpha 0.5 --a_type f32_r --b_type f16_r "
              "--incx 1 --c_type f16_r --incy 2 --batch_count 3 --compute_type f32_r\n"
              "rocblas_dotc_batched_ex,5,0,f32_r,1,0,f32_r,2,3,f64_r,f64_r,atomics_allowed\n"
              "./rocblas-bench -f dotc_batched_ex -n 5 --a_type f32_r --incx 1 --b_type f32_r "
              "--incy 2 --batch_count 3 --c_type f64_r --compute_type f64_r\n"
              "rocblas_nrm2_batched_ex,5,0,f32_c,1,f32_r,3,f32_r,atomics_allowed\n"
              "./rocblas-bench -f nrm2_batched_ex -n 5 --incx 1 --batch_count 3 --a_type f32_c "
              "--b_type f32_r --compute_type f32_r\n"
              "rocblas_nrm2_ex,5,0,f64_r,1,f64_r,f64_r,atomics_allowed\n"
              "./rocblas-bench -f nrm2_ex -n 5 --incx 1 -r f64_r\n");
}

TEST_F(BlasLogs, GemvGerAndDgmm) {
    const auto calls = [](rocblas_handle h) {
        const float three = 3;
        const rocblas_float_complex alpha(1, 2);
        rocblas_sgemv(h, T, 4, 5, &half, nullptr, 6, nullptr, 1, &three, nullptr, -2);
        rocblas_tssgemv_batched(h, N, 4, 5, &half, nullptr, 6, nullptr, 1, &three, nullptr, 2, 7);
        rocblas_cgeru(h, 4, 5, &alpha, nullptr, 1, nullptr, 2, nullptr, 6);
        rocblas_ddgmm(h, rocblas_side_right, 4, 5, nullptr, 6, nullptr, 0, nullptr, 7);
    };
    EXPECT_EQ(logged(calls),
              "rocblas_sgemv,T,4,5,0.5,0,6,0,1,3,0,-2,atomics_allowed\n"
              "./rocblas-bench -f gemv -r f32_r --transposeA T -m 4 -n 5 --alpha 0.5 --lda 6 "
              "--incx 1 --beta 3 --incy -2\n"
              "rocblas_tssgemv_batched,N,4,5,0.5,0,6,0,1,3,0,2,7,atomics_allowed\n"
              "./rocblas-bench -f gemv_batched --a_type bf16_r --c_type f32_r --compute_type f32_r "
              "--transposeA N -m 4 -n 5 --alpha 0.5 --lda 6 --incx 1 --beta 3 --incy 2 "
              "--batch_count 7\n"
              "rocblas_cgeru,4,5,(1,2),0,1,0,2,0,6,atomics_allowed\n"
              "./rocblas-bench -f geru -r f32_c -m 4 -n 5 --alpha 1 --alphai 2 --incx 1 --incy 2 "
              "--lda 6\n"
              "rocblas_ddgmm,R,4,5,0,6,0,0,0,7,atomics_allowed\n"
              "./rocblas-bench -f dgmm -r f64_r --side R -m 4 -n 5 --lda 6 --incx 0 --ldc 7\n");
}

TEST_F(BlasLogs, Gemm) {
    const auto calls = [](rocblas_handle h) {
        const rocblas_float_complex alpha(1, 2), beta(3, 0);
        rocblas_cgemm(h, N, H, 0, 5, 6, &alpha, nullptr, 7, nullptr, 8, &beta, nullptr, 9);
        rocblas_set_math_mode(h, rocblas_xf32_xdl_math_op);
        rocblas_sgemm_strided_batched_64(h, T, N, 0, 5, 6, &half, nullptr, 7, 70, nullptr, 8, 80,
                                         &half, nullptr, 9, 90, 2);
    };
    EXPECT_EQ(logged(calls),
              "rocblas_cgemm,N,C,0,5,6,(1,2),0,7,0,8,(3,0),0,9,atomics_allowed\n"
              "./rocblas-bench -f gemm -r f32_c --transposeA N --transposeB C -m 0 -n 5 -k 6 "
              "--alpha 1 --alphai 2 --lda 7 --ldb 8 --beta 3 --ldc 9\n"
              "rocblas_set_math_mode,1,atomics_allowed\n"
              "rocblas_sgemm_strided_batched_64,T,N,0,5,6,0.5,0,7,70,0,8,80,0.5,0,9,90,2,"
              "atomics_allowed\n"
              "./rocblas-bench --api 1 -f gemm_strided_batched -r f32_r --transposeA T "
              "--transposeB N -m 0 -n 5 -k 6 --alpha 0.5 --lda 7 --stride_a 70 --ldb 8 "
              "--stride_b 80 --beta 0.5 --ldc 9 --stride_c 90 --batch_count 2 --math_mode 1\n");
}

TEST_F(BlasLogs, GemmExHasItsScalarsInEitherMode) {
    const Scalar alpha(WAVEBLAS_I32, 16'777'217), beta(WAVEBLAS_I32, -1);
    for (const bool device : {false, true}) {
        const Pointer s = alpha.in(device), t = beta.in(device);
        const auto calls = [&](rocblas_handle h) {
            rocblas_gemm_ex(h, N, T, 0, 5, 6, s, nullptr, i8, 7, nullptr, i8, 8, t, nullptr, i32, 9,
                            nullptr, i32, 9, i32, standard, 0, 0);
            rocblas_gemm_batched_ex(h, N, N, 0, 5, 6, t, nullptr, i8, 7, nullptr, i8, 8, t, nullptr,
                                    i32, 9, at(0x10), i32, 10, 2, i32,
                                    rocblas_gemm_algo_solution_index, -3, 6);
            // A compute type that gemm_ex lacks is refused before the logs.
            rocblas_gemm_ex(h, N, N, 0, 5, 6, s, nullptr, i8, 7, nullptr, i8, 8, t, nullptr, i8, 9,
                            nullptr, i8, 9, i8, standard, 0, 0);
        };
        EXPECT_EQ(logged(calls, device),
                  "rocblas_gemm_ex,N,T,0,5,6,16777217,0,i8_r,7,0,i8_r,8,-1,0,i32_r,9,0,i32_r,9,"
                  "i32_r,0,0,none,atomics_allowed\n"
                  "./rocblas-bench -f gemm_ex --transposeA N --transposeB T -m 0 -n 5 -k 6 "
                  "--alpha 16777217 --a_type i8_r --lda 7 --b_type i8_r --ldb 8 --beta -1 "
                  "--c_type i32_r --ldc 9 --d_type i32_r --ldd 9 --compute_type i32_r --algo 0 "
                  "--solution_index 0 --flags 0\n"
                  "rocblas_gemm_batched_ex,N,N,0,5,6,-1,0,i8_r,7,0,i8_r,8,-1,0,i32_r,9,0x10,i32_r,"
                  "10,2,i32_r,1,-3,6,atomics_allowed\n"
                  "./rocblas-bench -f gemm_batched_ex --transposeA N --transposeB N -m 0 -n 5 -k 6 "
                  "--alpha -1 --a_type i8_r --lda 7 --b_type i8_r --ldb 8 --beta -1 "
                  "--c_type i32_r --ldc 9 --d_type i32_r --ldd 10 --batch_count 2 "
                  "--compute_type i32_r --algo 1 --solution_index -3 --flags 6 --outofplace\n");
    }
}

TEST_F(BlasLogs, BadCallsAreLoggedButSizeQueriesAreNot) {
    const ScopedVariable atomics("ROCBLAS_DEFAULT_ATOMICS_MODE", "0");
    const rocblas_float_complex beta(0, -1);
    const auto geam = [&](rocblas_handle h) {
        rocblas_cgeam_strided_batched(h, rocblas_operation{}, T, -1, 2, nullptr, nullptr, 3, 4,
                                      &beta, nullptr, 5, 6, nullptr, 7, 8, 9);
    };
    EXPECT_EQ(logged(geam),
              "rocblas_cgeam_strided_batched, "
              ",T,-1,2,(nan,nan),0,3,4,(0,-1),0,5,6,0,7,8,9,atomics_not_allowed\n"
              "./rocblas-bench -f geam_strided_batched -r f32_c --transposeA   --transposeB T -m "
              "-1 -n 2 --alpha nan --alphai nan --lda 3 --stride_a 4 --beta 0 --betai -1 --ldb 5 "
              "--stride_b 6 --ldc 7 --stride_c 8 --batch_count 9 --atomics_not_allowed\n");
    const auto query = [&](rocblas_handle h) {
        rocblas_start_device_memory_size_query(h);
        geam(h);
    };
    EXPECT_EQ(logged(query), "");
}

TEST_F(BlasLogs, Settings) {
    const Stream stream;
    const auto work = [&](rocblas_handle h) {
        hipStream_t got = nullptr;
        rocblas_pointer_mode pointers{};
        rocblas_atomics_mode atomics{};
        rocblas_set_stream(h, stream);
        rocblas_get_stream(h, &got);
        rocblas_set_pointer_mode(h, rocblas_pointer_mode_device);
        rocblas_get_pointer_mode(h, &pointers);
        rocblas_set_atomics_mode(h, rocblas_atomics_not_allowed);
        rocblas_get_atomics_mode(h, &atomics);
        rocblas_set_math_mode(h, static_cast<rocblas_math_mode>(7));
        rocblas_get_math_mode(h, nullptr);
    };
    EXPECT_EQ(logged(work), "rocblas_set_stream," + hex(hipStream_t{stream}) +
                                ",atomics_allowed\n"
                                "rocblas_get_stream,0,atomics_allowed\n"
                                "rocblas_set_pointer_mode,1,atomics_allowed\n"
                                "rocblas_get_pointer_mode,1,atomics_allowed\n"
                                "rocblas_set_atomics_mode,atomics_not_allowed,atomics_allowed\n"
                                "rocblas_get_atomics_mode,atomics_not_allowed,atomics_not_allowed\n"
                                "rocblas_set_math_mode,7,is not supported,atomics_not_allowed\n"
                                "rocblas_get_math_mode,0,atomics_not_allowed\n");
}

TEST_F(BlasLogs, CaptureSurvivesADeviceScalar) {
    const Buffer alpha(WAVEBLAS_F32, {2});
    const Buffer x(WAVEBLAS_F32, {3});
    const Stream stream;
    const auto work = [&](rocblas_handle h) {
        rocblas_set_stream(h, stream);
        const Graph graph(stream, [&] { rocblas_sscal(h, 1, alpha, x, 1); });
        graph.launch();
        EXPECT_TRUE(x.holds({6}));
    };
    EXPECT_NE(logged(work, true).find("rocblas_sscal,1,nan,"), std::string::npos);
}

TEST_F(BlasLogs, EachLogHasItsPathAndANewHandleTruncates) {
    const TestFile trace(".trace");
    const TestFile rest(".log");
    const ScopedVariable layer("ROCBLAS_LAYER", "0x3");
    const ScopedVariable trace_path("ROCBLAS_LOG_TRACE_PATH", trace.path());
    const ScopedVariable path("ROCBLAS_LOG_PATH", rest.path());
    const mode_t mask = umask(0);
    rocblas_sscal(BlasHandle(), 0, &half, nullptr, 1);
    umask(mask);
    rocblas_sscal(BlasHandle(), 0, &half, nullptr, 2);
    EXPECT_EQ(trace.text(),
              std::string(created) + "rocblas_sscal,0,0.5,0,2,atomics_allowed\n" + destroyed);
    EXPECT_EQ(rest.text(),
              "./rocblas-bench -f scal --a_type f32_r --b_type f32_r -n 0 --alpha 0.5 --incx 2\n");
    struct stat status{};
    ASSERT_EQ(stat(trace.path(), &status), 0);
    EXPECT_EQ(status.st_mode & 0777, 0644);
}

TEST_F(BlasLogs, AFileThatCannotBeOpenedIsReported) {
    const ScopedVariable layer("ROCBLAS_LAYER", "1");
    const ScopedVariable path("ROCBLAS_LOG_TRACE_PATH", "no/such/folder");
    EXPECT_EQ(stderr_of([] { const BlasHandle h; }),
              std::string("waveblas: cannot open ROCBLAS_LOG_TRACE_PATH 'no/such/folder': No such "
                          "file or directory; logging to stderr\n") +
                  created + destroyed);
}

TEST_F(BlasLogs, ThreadsWriteWholeLines) {
    constexpr int calls = 500;
    const TestFile file(".log");
    const ScopedVariable layer("ROCBLAS_LAYER", "2");
    const ScopedVariable path("ROCBLAS_LOG_BENCH_PATH", file.path());
    const BlasHandle handles[2]{BlasHandle(), BlasHandle()};
    const auto work = [](rocblas_handle h) {
        for (int i = 0; i < calls; ++i) rocblas_sscal(h, 0, &half, nullptr, 1);
    };
    std::thread other(work, rocblas_handle{handles[0]});
    work(handles[1]);
    other.join();
    std::string expected;
    for (int i = 0; i < 2 * calls; ++i) {
        expected +=
            "./rocblas-bench -f scal --a_type f32_r --b_type f32_r -n 0 --alpha 0.5 --incx 1\n";
    }
    EXPECT_TRUE(file.text() == expected);
}

TEST_F(BlasLogs, TheProfileCountsAllHandlesAndIsWrittenAtExit) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const TestFile file(".yaml");
    const ScopedVariable layer("ROCBLAS_LAYER", "4");
    const ScopedVariable path("ROCBLAS_LOG_PROFILE_PATH", file.path());
    const auto program = [] {
        const float other = 7;
        rocblas_sscal(BlasHandle(), 5, &half, nullptr, 1);
        const BlasHandle never_destroyed(true);
        rocblas_sscal(never_destroyed, 5, &other, nullptr, 1);
        rocblas_scal_strided_batched_ex(never_destroyed, 100, &half, f32, nullptr, f16, 2, 256, 3,
                                        f32);
        rocblas_zgeam_strided_batched_64(never_destroyed, H, N, 4, 3, nullptr, nullptr, 3, 12,
                                         nullptr, nullptr, 4, 13, nullptr, 5, 15, 2);
        rocblas_ddgmm(never_destroyed, rocblas_side_left, 4, 5, nullptr, 6, nullptr, 1, nullptr, 7);
        rocblas_nrm2_batched_ex(never_destroyed, 5, nullptr, c32, 1, 3, nullptr, f32, f32);
        std::exit(0);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(
        file.text(),
        R"(- { rocblas_function: "rocblas_ddgmm", atomics_mode: atomics_allowed, )"
        "side: 'L', M: 4, N: 5, lda: 6, incx: 1, ldc: 7, call_count: 1 }\n"
        R"(- { rocblas_function: "rocblas_nrm2_batched_ex", atomics_mode: atomics_allowed, )"
        R"(N: 5, a_type: "f32_c", incx: 1, b_type: "f32_r", batch_count: 3, )"
        R"(compute_type: "f32_r", call_count: 1 })"
        "\n"
        R"(- { rocblas_function: "rocblas_scal_strided_batched_ex", atomics_mode: atomics_allowed, )"
        R"(N: 100, a_type: "f32_r", b_type: "f16_r", incx: 2, stride_x: 256, batch_count: 3, )"
        R"(compute_type: "f32_r", call_count: 1 })"
        "\n"
        R"(- { rocblas_function: "rocblas_sscal", atomics_mode: atomics_allowed, )"
        "N: 5, incx: 1, call_count: 2 }\n"
        R"(- { rocblas_function: "rocblas_zgeam_strided_batched_64", atomics_mode: atomics_allowed, )"
        "transA: 'C', transB: 'N', M: 4, N: 3, lda: 3, stride_a: 12, ldb: 4, stride_b: 13, "
        "ldc: 5, stride_c: 15, batch_count: 2, call_count: 1 }\n");
}

TEST_F(BlasLogs, AnAbortWritesTheProfileWhichHasGemmsScalarsByKind) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const TestFile file(".yaml");
    const ScopedVariable layer("ROCBLAS_LAYER", "4");
    const ScopedVariable path("ROCBLAS_LOG_PROFILE_PATH", file.path());
    const auto program = [] {
        const float zero = -0.0F, minus_one = -1, seven = 7;
        const BlasHandle h;
        for (const float* alpha : {&half, &seven})
            rocblas_sgemm(h, N, T, 0, 5, 6, alpha, nullptr, 7, nullptr, 8, &zero, nullptr, 9);
        rocblas_gemm_ex(h, N, N, 0, 5, 6, &minus_one, nullptr, f16, 7, nullptr, f16, 8, &seven,
                        nullptr, f32, 9, at(0x10), f32, 10, f32, standard, 0, 4);
        static_cast<void>(std::signal(SIGABRT, [](int) { std::_Exit(0); }));
        rocblas_abort();
    };
    EXPECT_EXIT(program(), testing::KilledBySignal(SIGABRT), "");
    EXPECT_EQ(file.text(),
              R"(- { rocblas_function: "rocblas_gemm_ex", atomics_mode: atomics_allowed, )"
              R"(transA: 'N', transB: 'N', M: 0, N: 5, K: 6, alpha: -1, a_type: "f16_r", lda: 7, )"
              R"(b_type: "f16_r", ldb: 8, beta: 2, c_type: "f32_r", ldc: 9, d_type: "f32_r", )"
              R"(ldd: 10, compute_type: "f32_r", algo: 0, solution_index: 0, )"
              "flags: fp16_alt_impl, outofplace: true, call_count: 1 }\n"
              R"(- { rocblas_function: "rocblas_sgemm", atomics_mode: atomics_allowed, )"
              "transA: 'N', transB: 'T', M: 0, N: 5, K: 6, alpha: 2, lda: 7, ldb: 8, beta: 0, "
              "ldc: 9, call_count: 2 }\n");
}

}  // namespace
}  // namespace waveblas::clients::blas::logs
