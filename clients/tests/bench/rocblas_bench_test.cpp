#include <map>
#include <set>
#include <tuple>

#include "bench_fixture.hpp"

namespace waveblas::clients::rocblas_bench_test {
namespace {

class RocblasBench : public Bench {
protected:
    Outcome run(const std::string& flags) const { return shell("rocblas-bench " + flags); }

    static double number(const Outcome& outcome, const std::string& heading) {
        const std::vector<std::string> lines = two_lines(outcome);
        return std::stod(row_of(split(lines[0], ','), split(lines[1], ',')).at(heading));
    }

    static std::set<std::string> routines_traced(const Outcome& outcome) {
        std::set<std::string> names;
        for (const std::string& line : split(outcome.err, '\n')) {
            const std::string name = line.substr(0, line.find(','));
            if (!name.ends_with("_handle") && !name.ends_with("_mode")) names.insert(name);
        }
        return names;
    }
};

TEST_F(RocblasBench, PrintsUpstreamsColumnsAndDefaults) {
    const std::tuple<const char*, const char*, const char*> samples[] = {
        {"-f scal", "N,alpha,incx,cold_iters,hot_iters,rocblas-Gflops,rocblas-GB/s,us",
         "128,1,1, 2, 10, "},
        {"-f scal_strided_batched -r z -n 1000000 --alpha 0.5 --alphai -1e-7 --batch 1 -i 1 -j 0",
         "N,alpha,incx,stride_x,batch_count,cold_iters,hot_iters,rocblas-Gflops,rocblas-GB/s,us",
         "1000000,(0.5: -1e-07),1,16384,1, 0, 1, "},
        {"-f scal_batched_ex --b_type f16_r -z 1 -v 1",
         "function,a_type,b_type,c_type,d_type,compute_type,N,alpha,incx,batch_count,cold_iters,"
         "hot_iters,rocblas-Gflops,rocblas-GB/s,us,CPU-Gflops,CPU-us,norm_error_1,norm_error_2",
         "scal_batched_ex,f32_r,f16_r,f32_r,f32_r,f32_r,128,1,1,1, 2, 10, "},
        {"-f geam --log_function_name -t 1",
         "function,transA,transB,M,N,alpha,lda,beta,ldb,ldc,cold_iters,hot_iters,rocblas-Gflops,us,"
         "CPU-Gflops,CPU-us",
         "geam,N,N,128,128,1,128,0,128,128, 2, 10, "},
        {"-f geam_strided_batched -r c -m 3 -n 200 --transposeB C --ldb 200 --batch_count 2",
         "transA,transB,M,N,alpha,lda,stride_a,beta,ldb,stride_b,ldc,stride_c,batch_count,"
         "cold_iters,hot_iters,rocblas-Gflops,us",
         "N,C,3,200,(1: 0),128,25600,(0: 0),200,16384,128,25600,2, 2, 10, "},
        {"-f gemm -m 200 -n 3 -k 4",
         "transA,transB,M,N,K,alpha,lda,beta,ldb,ldc,cold_iters,hot_iters,rocblas-Gflops,us",
         "N,N,200,3,4,1,200,0,128,200, 2, 10, "},
        {"-f gemm_ex -m 2 -n 3 -k 4 --ldc 5",
         "transA,transB,M,N,K,alpha,lda,beta,ldb,ldc,ldd,batch_count,cold_iters,hot_iters,"
         "rocblas-Gflops,us",
         "N,N,2,3,4,1,128,0,128,5,5,1, 2, 10, "},
        {"-f gemm_strided_batched_ex -m 2 -n 3 -k 4 --batch 2 --outofplace --ldd 1 --stride_d 0",
         "transA,transB,M,N,K,alpha,lda,stride_a,beta,ldb,stride_b,ldc,stride_c,ldd,stride_d,"
         "batch_count,cold_iters,hot_iters,rocblas-Gflops,us",
         "N,N,2,3,4,1,128,16384,0,128,16384,128,16384,2,6,2, 2, 10, "},
        {"-f axpy_strided_batched -r h --incy -2",
         "N,alpha,incx,incy,stride_x,stride_y,batch_count,cold_iters,hot_iters,rocblas-Gflops,"
         "rocblas-GB/s,us",
         "128,1,1,-2,16384,16384,1, 2, 10, "},
        {"-f swap", "N,incx,incy,cold_iters,hot_iters,rocblas-GB/s,us", "128,1,1, 2, 10, "},
        {"-f dot_batched -v 1",
         "N,incx,incy,batch_count,algo,cold_iters,hot_iters,rocblas-Gflops,rocblas-GB/s,us,"
         "CPU-Gflops,CPU-us,norm_error_1,norm_error_2",
         "128,1,1,1,0, 2, 10, "},
        {"-f iamax -v 1",
         "N,incx,cold_iters,hot_iters,rocblas-GB/s,us,CPU-us,norm_error_1,norm_error_2",
         "128,1, 2, 10, "},
        {"-f gemv -m 5",
         "transA,M,N,alpha,lda,incx,beta,incy,cold_iters,hot_iters,rocblas-Gflops,rocblas-GB/s,us",
         "N,5,128,1,128,1,0,1, 2, 10, "},
        {"-f ger -m 5",
         "M,N,alpha,lda,incx,incy,cold_iters,hot_iters,rocblas-Gflops,rocblas-GB/s,us",
         "5,128,1,128,1,1, 2, 10, "},
        {"-f dgmm_strided_batched -m 5 --side R",
         "side,M,N,lda,stride_a,incx,ldc,stride_c,batch_count,cold_iters,hot_iters,rocblas-Gflops,"
         "us",
         "R,5,128,128,16384,1,128,16384,1, 2, 10, "},
        {"-f set_get_vector --incy 03 -n 0128",
         "N,incx,incy,ldd,cold_iters,hot_iters,rocblas-GB/s,us", "128,1,3,128, 2, 10, "},
        {"-f set_get_matrix_async -m 5 --ldb 7",
         "M,N,lda,ldb,ldd,cold_iters,hot_iters,rocblas-GB/s,us", "5,128,128,7,128, 2, 10, "},
    };
    for (const auto& [flags, headings, values] : samples) {
        const std::vector<std::string> lines = two_lines(run(flags));

        EXPECT_EQ(lines[0], headings);
        EXPECT_TRUE(lines[1].starts_with(values)) << lines[1];
        EXPECT_EQ(split(lines[1], ',').size(), split(headings, ',').size());
    }
}

TEST_F(RocblasBench, RatesFollowUpstreamsFormulas) {
    const std::tuple<const char*, const char*, double> samples[] = {
        {"scal -n 1000 --incx 9 --alpha 2", "rocblas-Gflops", 1000},
        {"scal -n 1000 --incx 9 --alpha 2", "rocblas-GB/s", 2 * 1000 * 4},
        {"scal_batched -r z -n 1000 --batch_count 3 --alpha 2", "rocblas-Gflops", 6 * 1000 * 3},
        {"scal_batched -r z -n 1000 --batch_count 3 --alpha 2", "rocblas-GB/s", 2 * 1000 * 16 * 3},
        {"scal --a_type f32_c --b_type f32_r -n 1000 --alpha 2", "rocblas-Gflops", 2 * 1000},
        {"axpy -r c -n 1000", "rocblas-Gflops", 8 * 1000},
        {"axpy_batched -r h -n 1000 --batch_count 2", "rocblas-GB/s", 3 * 1000 * 2 * 2},
        {"copy -n 1000", "rocblas-GB/s", 2 * 1000 * 4},
        {"swap -n 1000", "rocblas-GB/s", 4 * 1000 * 4},
        {"dotc -r z -n 1000", "rocblas-Gflops", 9 * 1000},
        {"dot -n 1000", "rocblas-GB/s", 2 * 1000 * 4},
        {"nrm2 -r c -n 1000", "rocblas-Gflops", 8 * 1000},
        {"asum -r c -n 1000", "rocblas-Gflops", 4 * 1000},
        {"iamin -r d -n 1000", "rocblas-GB/s", 1000 * 8},
        {"gemv -m 20 -n 30 --transposeA T", "rocblas-Gflops", 2 * 20 * 30 + 2 * 30},
        {"gemv -m 20 -n 30 --transposeA T", "rocblas-GB/s", (20 * 30 + 2 * 20) * 4},
        {"geru -r c -m 20 -n 30", "rocblas-Gflops", 8 * 20 * 30 + 6 * 20},
        {"ger -m 20 -n 30", "rocblas-GB/s", (20 * 30 + 20 + 30) * 4},
        {"dgmm -r z -m 20 -n 30", "rocblas-Gflops", 6 * 20 * 30},
        {"geam -m 20 -n 30", "rocblas-Gflops", 3 * 20 * 30},
        {"geam_batched -r c -m 20 -n 30 --batch_count 2", "rocblas-Gflops", 14 * 20 * 30 * 2},
        {"gemm -m 20 -n 30 -k 0", "rocblas-Gflops", 2 * 20 * 30},
        {"gemm_batched -r z -m 2 -n 3 -k 4 --batch_count 5", "rocblas-Gflops", 8 * 2 * 3 * 4 * 5},
        {"set_get_matrix -r d -m 20 -n 30", "rocblas-GB/s", 2 * 20 * 30 * 8},
    };
    for (const auto& [flags, rate, count] : samples) {
        const Outcome outcome = run(std::string("-f ") + flags);

        EXPECT_NEAR(number(outcome, rate) * number(outcome, "us") * 1e3, count, 1e-4 * count)
            << flags;
    }
}

/// Starts a script. `check FAMILY FLAGS` runs the form `$form`, with the batch flags that it takes;
/// `$strides` names the operands.
const std::string define_check = R"(
    check() {
        f=$1$form$ex; shift
        case $form in
            _strided*) step=60; for x in $strides; do set -- "$@" --stride_$x $((step += 10)); done ;;
        esac
        ROCBLAS_LAYER=1 rocblas-bench -n 9 -t 1 -i 0 -j 0 --api $api -f $f ${form:+--batch 3} "$@" || exit
    })";

TEST_F(RocblasBench, ReachesEveryVariantOfScalAndGeam) {
    const Outcome outcome = shell(define_check + R"(
        for api in 0 1; do for form in "" _batched _strided_batched; do
            ex= strides=
            for r in s d "c --alphai 0.5" "z --alphai 0.5"; do
                check scal -r $r --alpha -2 --incx 2
                check geam -r $r -m 5 --alpha -2 --beta 3 --transposeA C
            done
            check scal -r c --b_type f32_r --alpha -2 --incx 2
            check scal -r z --b_type f64_r --alpha -2 --incx 2
            ex=_ex
            check scal --a_type bf16_r --b_type bf16_r --alpha -2 --incx 2
            check scal -r h --alpha -2 --incx 2
        done; done)");

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(routines_traced(outcome).size(), 2U * 3 * (6 + 1 + 4));
}

TEST_F(RocblasBench, ReachesEveryArgumentListOfTheOtherRoutines) {
    const Outcome outcome = shell(define_check + R"(
        both="--incx 2 --incy -3"
        for api in 0 1; do for form in "" _batched _strided_batched; do
            ex= strides=x
            for name in nrm2 asum iamax iamin; do check $name -r c --incx 2; done
            strides="x y"
            for name in copy swap dot dotc; do check $name -r c $both; done
            check axpy -r c $both --alpha -2 --alphai 0.5
            strides="a x y"
            check gemv -r c -m 5 --lda 6 $both --alpha -2 --alphai 0.5 --beta 3 --transposeA C
            for name in geru gerc; do check $name -r c -m 5 --lda 6 $both --alpha -2 --alphai 0.5; done
            check ger -r d -m 5 --lda 6 $both --alpha -2
            strides="a x c"
            check dgmm -r c -m 5 --lda 6 --ldc 7 --incx 2 --side R
            ex=_ex strides="x y"
            check axpy -r bf16_r --a_type f32_r --compute_type f32_r $both --alpha -2
            check dot --c_type f64_r --compute_type f64_r $both
            check dotc -r z $both
            strides=x
            check nrm2 -r d --a_type f64_c --incx 2
        done; done)");

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(routines_traced(outcome).size(), 2U * 3 * 18);
}

TEST_F(RocblasBench, ReachesEveryVariantOfGemm) {
    const Outcome outcome = shell(define_check + R"(
        all="-m 5 -k 4 --lda 6 --ldb 9 --ldc 7 --transposeA C --transposeB T --alpha -2 --beta 3"
        for api in 0 1; do for form in "" _batched _strided_batched; do
            ex= strides="a b c"
            for r in h "s --math_mode 1" d "c --alphai 0.5" "z --betai 0.5"; do check gemm -r $r $all; done
            ex=_ex
            check gemm -r h $all --flags 4
            check gemm -r bf16_r --c_type f32_r --compute_type f32_r $all --algo 1
            strides="a b c d"
            check gemm -r i8_r --c_type i32_r --compute_type i32_r $all --outofplace --ldd 8
        done; done)");

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(routines_traced(outcome).size(), 2U * 3 * 6);
}

TEST_F(RocblasBench, TransfersComeBackExactly) {
    for (const char* flags : {"set_get_vector -n 70 --incx 2 --incy 3 --ldd 5",
                              "set_get_vector_async -r z --ldd 1 --api 1",
                              "set_get_matrix -r h -m 7 -n 9 --lda 7 --ldb 8 --ldd 10 --api 1",
                              "set_get_matrix_async -r d -m 7 -n 9"}) {
        EXPECT_EQ(number(run(std::string("-v 1 -t 1 -f ") + flags), "norm_error_1"), 0) << flags;
    }
}

TEST_F(RocblasBench, ANormReportsAWrongResultAndATestFailsOnIt) {
    const Outcome right = run("-f geam -r c --alpha 0.3 --beta 0.7 --transposeB C -v 1");
    const Outcome norms = shell(with_idle_routines + "rocblas-bench -f scal --alpha 4 -v 1");
    const Outcome test = shell(with_idle_routines + "rocblas-bench -f scal --alpha 4 -t 1");

    for (const char* norm : {"norm_error_1", "norm_error_2"}) {
        EXPECT_LT(number(right, norm), 0x1p-23);
        EXPECT_EQ(number(norms, norm), 0.75);  // |x - 4x| / |4x|
    }
    EXPECT_TRUE(exits(test, 1, "wrong result"));
}

TEST_F(RocblasBench, MakesTheCallsAskedForAndRotatesAmongCopies) {
    const auto calls_by_address = [&](const std::string& flags) {
        const Outcome outcome =
            shell("ROCBLAS_LAYER=1 rocblas-bench -f scal -n 1000 -j 3 -i 9 " + flags);
        std::map<std::string, int> calls;
        for (const std::string& line : split(outcome.err, '\n')) {
            if (line.starts_with("rocblas_sscal,")) ++calls[split(line, ',').at(3)];
        }
        std::vector<int> counts;
        counts.reserve(calls.size());
        for (const auto& [address, count] : calls) counts.push_back(count);
        return counts;
    };

    EXPECT_EQ(calls_by_address("--workspace 4096 --init rand_int"), std::vector{12});
    EXPECT_EQ(calls_by_address("--flush_batch_count 3"), (std::vector{4, 4, 4}));
    EXPECT_EQ(calls_by_address("--flush_memory_size 4001"), (std::vector{6, 6}));
}

TEST_F(RocblasBench, ExitsAsUpstreamDoesAndSaysWhy) {
    const std::tuple<const char*, int, const char*> samples[] = {
        {"-f scal -i 0", 0, ""},
        {"-f geam --batch_count 5", 255, "--batch_count would have no effect on this geam"},
        {"-f scal --alphai 3", 255, "--alphai would have no effect"},
        {"-f nrm2 --b_type f64_r --stride_x 200", 255, "--b_type, --stride_x would have no effect"},
        {"-f scal -i 0 --incy 1 -k 128", 0, ""},
        {"-f geam -m 129", 0, "--lda is 128, less than 129"},
        {"-f set_get_matrix -m 9 --ldd 8", 0, "--ldd is 8, less than 9"},
        {"-f getrf", 255, "waveblas has no function getrf. It has: scal "},
        {"-f gemm -i 0 -j 0 --ldb 5", 0, "--ldb is raised from 5 to 128"},
        {"-f gemm -i 0 -j 0 --a_type f64_r --b_type f64_r --c_type f64_r", 0, ""},
        {"-f gemm -k -1", 255, "-k is negative"},
        {"-f gemm --outofplace --flags 4", 255, "--outofplace, --flags would have no effect"},
        {"-f gemm -r h --c_type f32_r", 255, "--c_type would have no effect"},
        {"-f gemm -r bf16_r", 2, "not bf16_r"},
        {"-f gemm_ex -r bf16_r", 2, "rocblas_gemm_ex has no such combination of types"},
        {"-f gemm_ex --algo 1 --solution_index 7", 1, "returned rocblas_status_invalid_value"},
        {"-n 5", 255, "either -f or --yaml"},
        {"-f scal --colour", 255, "--colour"},
        {"-f scal -n ten", 255, "--sizen"},
        {"-f scal -n ''", 255, "the value is empty"},
        {"-f scal -r q", 255, "--precision"},
        {"-f geam -m -1", 255, "-m is negative"},
        {"-f geam --transposeA R", 255, "--transposeA"},
        {"-f scal --device 999", 255, "--device is 999"},
        {"-f scal -n 3000000000", 255, "add --api 1"},
        {"-f scal --flush_batch_count 2 --flush_memory_size 9", 255, "not both"},
        {"-f scal -r h", 2, "scal takes f32_r, f64_r, f32_c or f64_c, not f16_r"},
        {"-f scal -r d --b_type f32_r", 2, "scal has no alpha f32_r, x f64_r"},
        {"-f scal_ex -r bf16_r", 2, "scal has no alpha bf16_r, x bf16_r, compute bf16_r"},
        {"-f dotc", 2, "dotc takes f32_c or f64_c, not f32_r"},
        {"-f ger -r z", 2, "ger takes f32_r or f64_r, not f64_c"},
        {"-f gemv -r h", 2, "not f16_r"},
        {"-f nrm2_ex -r h", 2, "rocblas_nrm2_ex has no such combination of types"},
        {"-f geam -r bf16_r", 2, "not bf16_r"},
    };
    for (const auto& [flags, status, message] : samples) {
        const Outcome outcome = run(flags);

        EXPECT_TRUE(exits(outcome, status, message));
        EXPECT_TRUE(result_lines(outcome).empty()) << flags;
    }
}

TEST_F(RocblasBench, AFailedCallExitsWithOne) {
    EXPECT_TRUE(exits(shell("ROCBLAS_CHECK_NUMERICS=4 rocblas-bench -f scal --alpha inf"), 1,
                      "rocblas_sscal returned rocblas_status_check_numerics_fail"));
}

TEST_F(RocblasBench, NoArgumentsMeansHelp) {
    const Outcome outcome = run("");

    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.out, "--flush_batch_count"));
}

}  // namespace
}  // namespace waveblas::clients::rocblas_bench_test
