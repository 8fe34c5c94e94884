#include <nlohmann/json.hpp>

#include <set>
#include <utility>

#include "bench_fixture.hpp"

namespace waveblas::clients::command_line_test {
namespace {

using Json = nlohmann::json;

const std::string skew_file =
    "%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n2 1 3\n";
const std::string wide_complex_file =
    "%%MatrixMarket matrix coordinate complex general\n1 2 1\n1 2 0.5 -2\n";

/// Of a single run.
Row columns(const Outcome& outcome) {
    const std::vector<std::string> lines = split(outcome.out, '\n');
    if (outcome.status != 0 || lines.size() != 3)
        throw std::runtime_error(outcome.out + outcome.err);
    return row_of(split(lines[1], ','), split(lines[2], ','));
}

std::set<std::string> verified_families(const std::string& report) {
    const Json cases = Json::parse(report).at("cases");
    std::set<std::string> verified;
    for (const Json& each : cases) {
        if (each.at("verified")) verified.insert(each.at("family").get<std::string>());
    }
    return verified;
}

TEST_F(Bench, AScalarThatMustBeRealKeepsItsDefault) {
    for (const std::string function : {"her", "hpr", "herk"})
        EXPECT_EQ(columns(bench("-f " + function + " -r z -n 5 -i 0")).at("alpha"), "-0.75");
}

TEST_F(Bench, VerifiesEveryFunction) {
    for (const char* flags : {
             "scal -n 1000 --incx 3 --offset 1",
             "scal_batched -r z --batch_count 3",
             "scal_strided_batched --a_type f32_c --b_type f32_r --batch 3 --stride_x -200",
             "scal_ex -r h --pointer_mode device",
             "scal_batched_ex -r bf16_r --batch_count 2",
             "scal_strided_batched_ex -r d --batch_count 0",
             "axpy_ex --a_type f32_r --b_type f16_r --c_type f16_r --compute_type f32_r -n 9",
             "swap_batched -r i64_r -n 9 --incx -2 --batch_count 3",
             "dotc_strided_batched_ex -r z -n 9 --batch_count 3 --stride_x 0 --result host",
             "nrm2_ex -r h --b_type f32_r -n 99",
             "geru -r c -m 5 -n 7 --incx 0",
             "dgmm -m 5 -n 7 --side R --in_place A",
             "geam -r c -m 33 -n 65 --transposeA C --transposeB R",
             "geam_batched -m 5 --batch_count 3 --in_place AB",
             "geam_strided_batched -r h -n 7 --batch_count 3 --stride_a 0",
             "gemm -r c -m 33 -n 9 -k 20 --transposeB C --beta 2 --uplo L --order 0",
             "gemm_batched -r i8_r -m 5 -n 7 -k 9 --batch_count 3 --outofplace --form_c strided",
             "gemm_ex --a_type h --b_type h --c_type s --d_type s --compute_type s -n 2 --algo 0",
             "gemm_strided_batched_ex -m 5 -n 2 --batch 2 --ldc 5 --ldd 6 --stride_d 20 --flags 0",
             "sctr -r i8_r -m 999 --pattern permutation --indextype d --indexbaseA 1",
             "scatter -m 10 -z 50 --incy 2",
             "gemmi -m 5 -n 70 -k 90 --density 0.2 --beta 2 --transposeB N --format csc",
             "gemmi -r z -m 9 --dimx 4 --dimy 3 --dimz 2 --orderC 0 --workspace 100000",
             "gather -m 99 --pattern permutation",
             "axpby -r z -m 99 --incy -2",
             "doti -r i8_r -m 99 --result host",
             "spmv -m 50 --pattern power_law -z 900 --plan 1 --transposeA T",
             "coomv -r i32_r -m 50 --density 0.2 --unsorted --beta 3",
             "cscmv -r d --a_type f32_r --dimx 4 --dimy 3 --kind symmetric",
             "spmm -m 50 -n 3 -k 70 --density 0.2 --transposeA T --transposeB T --orderC 0",
             "coomm_strided_batched -n 5 --batch_count 3 --stride_a 1 --stride_b 0",
             "dense2csc -m 50 --density 0.2 --counts first",
             "dense2coo -m 50 --order 0 --counts absent",
             "csc2coo -m 50 --indextypeB d --indexbaseB 1",
             "cg --dimx 5 --dimy 4 --dimz 3",
             "cg --dimx 1 --plan 0",
             "csr2dense -m 50 --pattern power_law -z 900 --denseld 64",
             "csc2dense -n 50 --unsorted",
             "coo2dense -m 0",
             "dense2csr -m 3 -n 3 -z 20",
             "csrmv -m 3 -n 3 -z 20 --unsorted --kind symmetric",
             "csr2csc -m 3 -n 3 -z 20",
             "sparse_to_dense_csr -r i32_r -m 27 --pattern stencil --indextype m",
             "sparse_to_dense_csc -m 3 -n 3 -z 20 --order 0",
             "sparse_to_dense_coo -r f64_c -m 40 --indextype d",
         }) {
        EXPECT_EQ(columns(bench(std::string("-v 1 -i 0 -f ") + flags))["verified"], "yes") << flags;
    }
}

TEST_F(Bench, DefaultsDoRealWorkAndRatesFollowFromTheTime) {
    auto row = columns(bench("-f geam -m 300 -n 200 --transposeB T -i 1 -j 0"));

    EXPECT_EQ(row["lda"], "300");
    EXPECT_EQ(row["ldb"], "200");
    EXPECT_EQ(row["alpha"], "-0.75");
    EXPECT_EQ(row["beta"], "-0.25");
    EXPECT_EQ(row["verified"], "no");
    EXPECT_NEAR(std::stod(row["GB/s"]) * std::stod(row["us"]), 3 * 300 * 200 * 4 / 1e3, 0.1);
    EXPECT_NEAR(std::stod(row["GFLOP/s"]) * std::stod(row["us"]), 3 * 300 * 200 / 1e3, 0.1);
}

TEST_F(Bench, AcceptsExactlyTheElevenScalTuples) {
    const Outcome outcome = shell(R"(
        for x in f16_r bf16_r f32_r f64_r f32_c f64_c; do
            case $x in *16_r) others="f16_r bf16_r f32_r" ;; f32*) others="f32_r f32_c f64_r" ;;
                *) others="f64_r f64_c f32_r" ;; esac
            for alpha in $others; do for compute in $others; do
                waveblas-bench -f scal_ex --a_type $alpha --b_type $x --compute_type $compute \
                    -n 9 -v 1 -i 0 >&2 && echo $alpha $x $compute
            done; done
        done)");

    EXPECT_EQ(outcome.out,
              "f16_r f16_r f16_r\nf16_r f16_r f32_r\nf32_r f16_r f32_r\n"
              "bf16_r bf16_r f32_r\nf32_r bf16_r f32_r\nf32_r f32_r f32_r\nf64_r f64_r f64_r\n"
              "f32_r f32_c f32_c\nf32_c f32_c f32_c\nf64_r f64_c f64_c\nf64_c f64_c f64_c\n");
}

TEST_F(Bench, SaysWhatIsWrongWithTheFlags) {
    const std::pair<const char*, const char*> samples[] = {
        {"-f gem", "gem not in {"},
        {"-f scal --colour", "--colour"},
        {"-f scal -n -1", "--sizen"},
        {"-f scal -n ten", "--sizen"},
        {"-f scal --incx 0", "--incx"},
        {"-f gemv -m 3 -n 3 --c_type f64_r", "--c_type is f64_r"},
        {"-f scal --alphai 1", "--alphai needs a complex type"},
        {"-f scal --batch_count 2", "needs a _batched or _strided_batched function"},
        {"-f scal --mtx a.mtx", "--mtx would have no effect on this scal"},
        {"-f nrm2 -n 9 --b_type f64_r", "--b_type would have no effect"},
        {"-f dot -n 9 --compute_type f64_r", "--compute_type is f64_r"},
        {"-f axpy -n 9 --stride_x 20 --stride_y 20", "--stride_x, --stride_y would have no effect"},
        {"-f dot -n 9 --pointer_mode device", "--pointer_mode would have no effect"},
        {"-f geam -m 3 -n 3 --in_place A --lda 9", "--lda would have no effect"},
        {"-f spmv --dimx 3 -m 9", "--sizem would have no effect"},
        {"-f coomv -m 9 --skip 2", "--skip would have no effect"},
        {"-f csr2csc -m 9 --offset 1", "--offset would have no effect"},
        {"-f cg --dimx 2 --repeats 2", "--repeats would have no effect"},
        {"--yaml p.yaml --quick", "--quick cannot"},
        {"-f scal --device 999", "--device is 999"},
        {"-f geam -r i8_r", "geam takes a floating-point type, not i8_r"},
        {"-f geam -m 10 --lda 9", "--lda is 9, but must be at least 10"},
        {"-f geam --in_place AB --transposeB T", "cannot be transposed"},
        {"-f gemm -m 3 --transposeC T", "only with --outofplace"},
        {"-f gemm -m 3 --ldd 9", "--ldd would have no effect"},
        {"-f gemm -m 3 -r d --c_type s", "--c_type is f32_r, but this gemm needs f64_r"},
        {"-f gemm_ex -m 3 -r h --c_type h --d_type s", "--d_type is f32_r"},
        {"-f geam -m 3 --uplo L --math_mode 1", "--math_mode, --uplo would have no effect"},
        {"-f sctr -m 3 -z 4 --pattern sorted", "--sizennz is 4, but -m is only 3"},
        {"-f gthrz -m 3 -z 4", "--sizennz is 4, but -m is only 3"},
        {"-f spmv -m 3 -n 4 --kind hermitian", "must be square"},
        {"-f spmv -m 3 -r i32_r --alpha 0.5", "--alpha is not a whole number"},
        {"-f cg -r s", "needs f64_r"},
        {"-f gemmi --mtx ''", "the value is empty"},
        {"--matrices-dir .", "needs --suite matrices"},
        {"-f gemmi --matrices-dir .", "needs --suite matrices, factor or sweep, or --mtx"},
        {"-f csr2csc -m 3 --output b.mtx", "csr2csc gives a sparse one"},
        {"-f axpy -n 3 --b_type f64_r", "--b_type is f64_r"},
        {"-f sctr --pattern stencil", "consecutive, sorted or permutation"},
        {"-f gemmi --density nan", "--density"},
        {"-f gemmi --mtx a.mtx -z 5", "excludes"},
        {"-m 5", "requires --function"},
        {"--suite matrices", "--matrices-dir"},
        {"--suite core --filter nothing", "no case matches"},
    };
    for (const auto& [flags, message] : samples) {
        EXPECT_TRUE(exits(bench(std::string("-i 0 ") + flags), 2, message));
    }
}

TEST_F(Bench, SaysThatTimesOnACpuAreOfEmulatedKernels) {
    const Outcome outcome = bench("-f scal -n 9 -i 1 -j 0");

    const bool is_host = outcome.out.find("(host)") != std::string::npos;
    EXPECT_EQ(outcome.err, is_host
                               ? "waveblas-bench: the kernels are emulated on this CPU, so their "
                                 "times say nothing about a GPU\n"
                               : "");
}

TEST_F(Bench, FailsOnAWrongResultAndWritesNothing) {
    folder.write("x.mtx", "precious");

    const Outcome outcome =
        shell(with_idle_routines + "waveblas-bench -f scal -n 9 -v 1 -i 0 --output x.mtx");

    EXPECT_TRUE(exits(outcome, 1, "wrong result"));
    EXPECT_EQ(folder.read("x.mtx"), "precious");
}

TEST_F(Bench, WritesTheResultAndSaysWhatItReplaces) {
    folder.write("a.mtx", skew_file);
    folder.write("dense.mtx", "older");

    const Outcome outcome = bench("-f csc2dense --mtx a.mtx --order 0 -i 0 --output dense.mtx");

    EXPECT_EQ(folder.read("dense.mtx"),
              "%%MatrixMarket matrix array real general\n2 2\n0\n3\n-3\n0\n");
    EXPECT_TRUE(contains(outcome.err, "replaced dense.mtx"));
}

TEST_F(Bench, RefusesToOverwriteItsInput) {
    folder.write("a.mtx", skew_file);
    std::filesystem::create_symlink("a.mtx", folder.path() / "link");

    for (const char* flags :
         {"-f gemmi --mtx a.mtx --output ./a.mtx", "-f gemmi --mtx a.mtx --output link",
          "-f gemmi --mtx a.mtx --output b --json b",
          "--suite matrices --matrices-dir . --json a.mtx"}) {
        EXPECT_TRUE(contains(bench(flags).err, "will not overwrite"));
    }
    EXPECT_EQ(folder.read("a.mtx"), skew_file);
}

TEST_F(Bench, TakesShapeAndTypeFromTheFile) {
    folder.write("b.mtx", wide_complex_file);

    auto row = columns(bench("-f gemmi --mtx b.mtx -v 1 -i 0"));

    EXPECT_EQ(row["type"], "f32_c");
    EXPECT_EQ(row["N"], "1");
    EXPECT_EQ(row["K"], "2");
}

TEST_F(Bench, KeepsAnAwkwardFileNameInCsvJsonAndCommands) {
    folder.write(R"(it's "a", b.mtx)", skew_file);

    const Outcome suite = bench("--suite matrices --matrices-dir . --quick -i 0 --json r.json");
    const Json first = Json::parse(folder.read("r.json")).at("cases").at(0);
    const Outcome alone = shell(first.at("command").get<std::string>() + " -i 0");

    EXPECT_EQ(suite.status, 0) << suite.err;
    EXPECT_EQ(first.at("name"), R"(it's "a", b m=32)");
    EXPECT_TRUE(contains(alone.out, R"(,"./it's ""a"", b.mtx",)"));
}

TEST_F(Bench, ASuiteReportsABrokenFileAndGoesOn) {
    folder.write("a.mtx", skew_file + "1 1 1\n");
    folder.write("b.mtx", wide_complex_file);

    const Outcome outcome =
        bench("--suite matrices --matrices-dir . --quick -i 1 -j 0 --json r.json");
    const Json report = Json::parse(folder.read("r.json"));
    const Json& cases = report.at("cases");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.out, "a.mtx:4: more entries"));
    EXPECT_TRUE(report.at("device").is_string() && report.at("copy_gb_per_s").is_number());
    ASSERT_EQ(cases.size(), 8U);
    EXPECT_TRUE(cases[0].at("us").is_null());
    EXPECT_EQ(cases[0].at("verified"), false);
    EXPECT_EQ(cases[7].at("family"), "sparse_to_dense");
    EXPECT_TRUE(cases[7].at("us").is_number() && cases[7].at("floor_us").is_number());
    EXPECT_TRUE(cases[7].contains("vendor_us"));
    EXPECT_EQ(cases[7].at("verified"), true);
}

TEST_F(Bench, ASuiteDoesNotTimeAWrongResult) {
    const Outcome outcome = shell(with_idle_routines +
                                  "waveblas-bench --suite core --filter small_call/ --json r.json");
    const Json cases = Json::parse(folder.read("r.json")).at("cases");

    EXPECT_EQ(outcome.status, 1);
    ASSERT_EQ(cases.size(), 1U);
    EXPECT_TRUE(cases[0].at("us").is_null());
    EXPECT_TRUE(contains(cases[0].at("error"), "wrong result"));
}

TEST_F(Bench, TheSolverSuiteVerifiesItsFamilies) {
    const Outcome outcome = bench(
        "--suite solver --quick -i 0 --json r.json --filter 'f64 3906' --filter 'gemv/f32 101x' "
        "--filter 'f64 stencil' --filter 'gather/f32 sorted' --filter 'csr2csc/f32 power' "
        "--filter ' 1% row'");
    EXPECT_TRUE(exits(outcome, 0));
    EXPECT_EQ(verified_families(folder.read("r.json")),
              (std::set<std::string>{"axpy", "dot", "nrm2", "asum", "iamax", "gemv", "spmv", "spmm",
                                     "cg", "gather", "csr2csc", "dense_to_sparse"}));
}

TEST_F(Bench, TheGemmSuiteVerifiesItsFamilies) {
    const Outcome outcome = bench(
        "--suite gemm --quick -i 0 --json r.json --filter 'large/i8 NT' --filter odd/bf16 "
        "--filter 'f64 NN 16x' --filter 'f32 TN 4x' --filter 'f32 NN pointers 1618'");
    EXPECT_TRUE(exits(outcome, 0));
    EXPECT_TRUE(contains(outcome.out, "TFLOP/s"));
    EXPECT_EQ(verified_families(folder.read("r.json")),
              (std::set<std::string>{"gemm_large", "gemm_odd", "gemm_medium", "gemm_skinny",
                                     "gemm_batched"}));
}

TEST_F(Bench, TheSeedAloneChoosesTheShapesOfTheSweep) {
    const std::string seventh = bench("--suite sweep --seed 7 --list").out;
    EXPECT_TRUE(contains(seventh, "--measure cold"));
    EXPECT_EQ(bench("--suite sweep --seed 7 --list").out, seventh);
    EXPECT_NE(bench("--suite sweep --seed 8 --list").out, seventh);
    EXPECT_TRUE(exits(bench("--suite core --seed 7"), 2, "--seed needs -f or --suite sweep"));
}

TEST_F(Bench, TheSweepTakesFilesAndSavesItsSeed) {
    folder.write("pair.mtx",
                 "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 3\n2 1 4\n");
    EXPECT_TRUE(exits(
        bench("--suite sweep --quick --seed 7 --matrices-dir . --filter pair -i 1 --json r.json"),
        0));
    const std::string json = folder.read("r.json");
    EXPECT_TRUE(contains(json, "\"seed\": 7"));
    for (const char* family : {"gemmi", "spmv_planned", "sparse_to_dense", "sptrsv", "spgemm"})
        EXPECT_TRUE(verified_families(json).contains(family)) << family;
}

TEST_F(Bench, TheTourVerifiesFiveRoutines) {
    const Outcome outcome = bench("--suite tour --quick -i 0 --json r.json");
    EXPECT_TRUE(exits(outcome, 0));
    EXPECT_EQ(verified_families(folder.read("r.json")),
              (std::set<std::string>{"scal", "geam", "scatter", "gemmi", "sparse_to_dense"}));
}

}  // namespace
}  // namespace waveblas::clients::command_line_test
