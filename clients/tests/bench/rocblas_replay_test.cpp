// The bench and profile logs of a real program must replay as the calls that they describe.

#include <set>

#include "bench_fixture.hpp"

namespace waveblas::clients::rocblas_replay_test {
namespace {

constexpr size_t working_calls = 39;

class RocblasReplay : public Bench {
protected:
    /// Also leaves the profile in `calls`.yaml.
    std::vector<std::string> bench_log(const std::string& calls) const {
        const Outcome outcome = shell(
            "ROCBLAS_LAYER=6 ROCBLAS_LOG_BENCH_PATH=bench.log ROCBLAS_LOG_PROFILE_PATH=" + calls +
            ".yaml waveblas-logged-calls " + calls + " && ln -sf $BIN/rocblas-bench .");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return split(folder.read("bench.log"), '\n');
    }
};

class RocblasProfile : public RocblasReplay {
protected:
    void SetUp() override {
        if (!HAS_YAML) GTEST_SKIP() << "the build found no yaml-cpp";
        RocblasReplay::SetUp();
    }

    std::set<std::string> shapes(const std::string& profile) const {
        std::set<std::string> found;
        for (const std::string& line : split(folder.read(profile), '\n')) {
            found.insert(line.substr(0, line.find("call_count")));
        }
        return found;
    }
};

TEST_F(RocblasReplay, AWorkingCallLogsTheLineThatStartedIt) {
    const std::vector<std::string> lines = bench_log("working");

    ASSERT_EQ(lines.size(), working_calls);
    for (const std::string& line : lines) {
        EXPECT_NO_THROW(two_lines(shell(line + " -t 1")));
        EXPECT_EQ(shell("ROCBLAS_LAYER=2 " + line + " -i 1 -j 0").err, line + '\n');
    }
}

TEST_F(RocblasReplay, WaveblasBenchTakesTheSameArguments) {
    const std::vector<std::string> lines = bench_log("working");

    ASSERT_EQ(lines.size(), working_calls);
    for (const std::string& line : lines) {
        const Outcome outcome = bench(line.substr(line.find(' ')) + " -v 1 -i 0");

        EXPECT_TRUE(outcome.out.ends_with(",yes\n")) << line << '\n' << outcome.out;
        EXPECT_EQ(outcome.err, "") << line;
    }
}

TEST_F(RocblasReplay, AnOddCallRunsOrSaysWhyNot) {
    // The status, the lines of results and the message.
    const std::vector<std::tuple<int, size_t, const char*>> expected = {
        {0, 0, "nothing to run: -n is 0"},
        {0, 0, "nothing to run: --incx is 0"},
        {0, 0, "nothing to run: --incx is -2"},
        {0, 0, "nothing to run: --batch_count is -1"},
        {0, 0, "nothing to run: -m is 0"},
        {0, 0, "nothing to run: --ldb is 4, less than 5"},
        {0, 0, "nothing to run: --incy is 0"},
        {0, 0, "nothing to run: --incx is -1"},
        {0, 0, "nothing to run: --incx is 0"},
        {0, 2, ""},
        {0, 2, "--stride_x is raised from 0 to 10"},
        {0, 2, ""},
        {255, 0, "-n is negative"},
    };
    const std::vector<std::string> lines = bench_log("odd");

    ASSERT_EQ(lines.size(), expected.size());
    for (size_t index = 0; index < lines.size(); ++index) {
        const auto [status, printed, message] = expected[index];
        const Outcome outcome = shell(lines[index] + " -t 1");

        EXPECT_TRUE(exits(outcome, status, message));
        EXPECT_EQ(result_lines(outcome).size(), printed) << lines[index];
    }
}

TEST_F(RocblasProfile, TheReplayHasTheSameProfile) {
    bench_log("working");

    const Outcome outcome = shell(
        "ROCBLAS_LAYER=4 ROCBLAS_LOG_PROFILE_PATH=replay.yaml "
        "rocblas-bench --yaml working.yaml --alpha 2 --beta 3 -t 1");

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(result_lines(outcome).size(), 2 * working_calls);
    EXPECT_EQ(shapes("replay.yaml"), shapes("working.yaml"));
}

/// A profile of each symbol with a structure or a rotation, whose operands all differ.
std::string structured_calls() {
    const std::pair<const char*, const char*> families[] = {
        {"s d c z",
         "rotg gbmv symv syr spr syr2 trmv tbmv tpmv trsv tbsv tpsv symm syrk syrkx syr2k gemmt "
         "trmm trsm trtri"},
        {"s d", "rotm rotmg sbmv spmv spr2"},
        {"c z", "hemv hbmv hpmv her hpr her2 hpr2 hemm herk herkx her2k"},
        {"s d c z cs zd", "rot"}};
    const char* const choices[] = {"uplo: L, side: R",
                                   "uplo: U, diag: U, transA: ", "uplo: L, transA: "};
    std::string text;
    for (const auto& [prefixes, stems] : families) {
        for (const auto& [prefix, stem] : combinations(split(prefixes, ' '), split(stems, ' '))) {
            int number = 0;
            for (const char* form : {"", "_batched", "_strided_batched"}) {
                const std::string choice = choices[number++];
                for (const char* wide : {"", "_64"}) {
                    if (stem == "trtri" && *wide != 0) continue;
                    text.append("- { function: rocblas_")
                        .append(prefix)
                        .append(stem)
                        .append(form)
                        .append(wide)
                        .append(", ")
                        .append(choice);
                    text.append(!choice.ends_with(' ')    ? ""
                                : stem.starts_with("her") ? "C"
                                                          : "T")
                        .append(" }\n");
                }
            }
        }
    }
    return text;
}

TEST_F(RocblasProfile, EveryRoutineWithAStructureIsRightAndReplays) {
    folder.write("p.yaml", structured_calls());
    const std::string sizes =
        " -m 5 -n 4 -k 3 --kl 1 --ku 2 --lda 7 --ldb 6 --ldc 8 --incx -2 --incy 3 --batch_count 2 "
        "--alpha 2 --alphai 3 --beta -3 --betai 2 "
        "--stride_a 40 --stride_b 41 --stride_c 42 --stride_d 43 --stride_x 44 --stride_y 45";

    const Outcome outcome = shell(
        "ROCBLAS_LAYER=4 ROCBLAS_LOG_PROFILE_PATH=ran.yaml rocblas-bench --yaml p.yaml -t 1 -i 0 "
        "-j 0" +
        sizes);
    const Outcome again = shell(
        "ROCBLAS_LAYER=4 ROCBLAS_LOG_PROFILE_PATH=again.yaml rocblas-bench --yaml ran.yaml -i 1 -j "
        "0");

    EXPECT_TRUE(exits(outcome, 0, ""));
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(shapes("ran.yaml").size(), split(structured_calls(), '\n').size());
    EXPECT_TRUE(exits(again, 0, ""));
    EXPECT_EQ(shapes("again.yaml"), shapes("ran.yaml"));
}

TEST_F(RocblasReplay, ALineWithAStructureLogsItselfAndSuitsWaveblasBench) {
    for (const char* flags : {"rot --a_type f32_c --b_type f32_r --c_type f32_r -n 5",
                              "rot_batched_ex -r h --compute_type f32_r -n 5",
                              "rotg -r z",
                              "rotm -n 5",
                              "rotmg_strided_batched",
                              "gbmv -m 5 -n 7 --kl 1 --ku 2 --transposeA T",
                              "hbmv -r c -n 5 -k 2 --uplo L",
                              "spmv_batched -n 5",
                              "hpr -r z -n 5",
                              "syr2 -n 5",
                              "tbsv -n 5 -k 1 --diag U",
                              "hemm -r c -m 3 -n 5 --side R --lda 5 --ldb 4",
                              "herk -r c -n 5 -k 3 --transposeA C",
                              "syr2k -n 5 -k 3",
                              "gemmt -n 5 -k 3 --transposeB T",
                              "trmm -m 3 -n 5",
                              "trmm -m 3 -n 5 --outofplace",
                              "trsm -m 3 -n 5 --side R",
                              "trsm_strided_batched_ex -r d -m 3 -n 5",
                              "trtri -n 5 --uplo L",
                              "geam_ex -r h -m 3 -n 4 -k 5 --geam_ex_op 1 --outofplace"}) {
        const Outcome first = shell(
            std::string(
                "ln -sf $BIN/rocblas-bench . && ROCBLAS_LAYER=2 ./rocblas-bench -i 1 -j 0 -f ") +
            flags);
        ASSERT_EQ(first.status, 0) << flags << '\n' << first.err;
        const std::string line = split(first.err, '\n').back();

        EXPECT_NO_THROW(two_lines(shell(line + " -t 1")));
        EXPECT_EQ(shell("ROCBLAS_LAYER=2 " + line + " -i 1 -j 0").err, line + '\n');
        const Outcome native = bench(line.substr(line.find(' ')) + " -v 1 -i 0");
        EXPECT_TRUE(native.out.ends_with(",yes\n")) << line << '\n' << native.err;
    }
}

TEST_F(RocblasProfile, EmptyAndRefusedCallsArePassedOver) {
    bench_log("odd");

    const Outcome outcome = shell("rocblas-bench --yaml odd.yaml -t 1");

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(result_lines(outcome).size(), 2U * 3);
}

TEST_F(RocblasProfile, WaveblasBenchRunsItAsASuite) {
    bench_log("working");

    const Outcome outcome = bench("--yaml working.yaml -i 0");

    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_TRUE(contains(outcome.out, "\n39/39 "));
}

TEST_F(RocblasProfile, ReadsAnEditedFileAndGoesOnAfterAFunctionThatIsMissing) {
    folder.write(
        "p.yaml",
        "\xEF\xBB\xBF# Edited\r\n\r\n"
        "- { rocblas_function: \"rocblas_sgetrf\", transA: 'N', K: 4, call_count: 1 }\r\n"
        "- { rocblas_function: \"sscal_batched\", N: 7, incx: 2, batch_count: 3 }\r\n"
        "- function: geam_strided_batched\r\n  M: 2\r\n  --stride_a: 20000\r\n  iters: 1\r\n");

    const Outcome outcome = shell("rocblas-bench --yaml p.yaml -i 3");
    const std::vector<std::string> lines = result_lines(outcome);

    EXPECT_TRUE(exits(outcome, 255, "p.yaml:3: waveblas has no function rocblas_sgetrf"));
    ASSERT_EQ(lines.size(), 4U);
    EXPECT_TRUE(lines[1].starts_with("7,1,2,3, 2, 3, ")) << lines[1];
    EXPECT_TRUE(lines[3].starts_with("N,N,2,128,1,128,20000,0,128,16384,128,16384,1, 2, 1, "))
        << lines[3];
}

TEST_F(RocblasProfile, SaysWhatIsWrongWithTheFile) {
    const std::pair<const char*, const char*> samples[] = {
        {"", "p.yaml holds no calls"},
        {"rocblas_sscal,10,2,0x10,1,atomics_allowed\n", "p.yaml:1: expected a list of calls"},
        {"- { function: scal }\n- 5\n", "p.yaml:2: expected a call"},
        {"- { function: scal, N: [1, 2] }\n", "p.yaml:1: expected one value"},
        {"- { N: 5 }\n", "p.yaml:1: the call has no key rocblas_function"},
        {"- { function: scal, N: 5", "p.yaml:1: "},
    };
    for (const auto& [text, message] : samples) {
        folder.write("p.yaml", text);

        EXPECT_TRUE(exits(shell("rocblas-bench --yaml p.yaml"), 1, message));
    }
    EXPECT_TRUE(contains(shell("rocblas-bench --yaml none").err, "none: No such file"));
    EXPECT_TRUE(contains(shell("rocblas-bench --yaml .").err, ".: Is a directory"));
}

}  // namespace
}  // namespace waveblas::clients::rocblas_replay_test
