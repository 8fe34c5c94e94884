// File names, numbers and files that are easy to get silently wrong.
#include <nlohmann/json.hpp>

#include <filesystem>
#include <tuple>
#include <utility>

#include "bench_fixture.hpp"

namespace waveblas::clients::awkward_input_test {
namespace {

std::string matrix_with(const std::string& value) {
    return "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 " + value + '\n';
}

TEST_F(Bench, AnyFileNameSurvivesInCsvAndInCommands) {
    const std::pair<const char*, const char*> names_and_fields[] = {
        {"$(echo) `echo` \\n;.mtx", "./$(echo) `echo` \\n;.mtx"},
        {"-{}%s \xE6\xBC\xA2.mtx", "./-{}%s \xE6\xBC\xA2.mtx"},
        {"a, \"b's\".mtx", "\"./a, \"\"b's\"\".mtx\""},
        {"caf\xE9 100%.mtx", "./caf\xE9 100%.mtx"},
        {"two\nlines' \\.mtx", "\"./two\nlines' \\.mtx\""},
    };
    for (const auto& [name, field] : names_and_fields) folder.write(name, matrix_with("1"));
    const std::string suite = "--suite matrices --matrices-dir . --filter sparse_to_dense/ -i 0";

    const Outcome ran = bench(suite + " --json r.json");
    const auto cases = nlohmann::json::parse(folder.read("r.json")).at("cases");
    const auto listed = split(bench(suite + " --list").out, '\n');

    EXPECT_EQ(ran.status, 0) << ran.out;
    ASSERT_EQ(cases.size(), std::size(names_and_fields));
    ASSERT_EQ(listed.size(), cases.size());
    EXPECT_EQ(cases[2].at("name"), "a, \"b's\"");
    for (size_t index = 0; index < cases.size(); ++index) {
        const std::string command = cases[index].at("command");

        EXPECT_TRUE(listed[index].starts_with(command + "  # ")) << listed[index];
        EXPECT_TRUE(contains(shell(command + " -i 0").out,
                             std::string(",") + names_and_fields[index].second + ','));
    }
}

TEST_F(Bench, AFilterIsPlainText) {
    folder.write("[a,b].mtx", matrix_with("1"));
    folder.write("b.mtx", matrix_with("1"));

    const Outcome outcome = bench("--suite matrices --matrices-dir . --list --filter '[a,b]'");

    EXPECT_TRUE(contains(outcome.out, "'./[a,b].mtx'"));
    EXPECT_FALSE(contains(outcome.out, "./b.mtx"));
}

TEST_F(Bench, ReadsNumbersInDecimalOrNotAtAll) {
    EXPECT_TRUE(contains(bench("-f scal -i 0 -n +010").out, ",10,"));
    for (const char* flags : {"-n 0x10", "-n '{}'", "-n 1 --seed -1",
                              "-n 1 --seed 18446744073709551616", "-n 1 --alpha 1e999"}) {
        EXPECT_TRUE(exits(bench(std::string("-f scal -i 0 ") + flags), 2, "Could not convert"));
    }
}

TEST_F(Bench, TheDefaultTypeHoldsAFilesValues) {
    const std::pair<const char*, const char*> samples[] = {
        {"1e-60", ",f64_r,"},  {"1e-40", ",f64_r,"}, {"16777217", ",f64_r,"},
        {"-1e300", ",f64_r,"}, {"0.1", ",f32_r,"},   {"16777216", ",f32_r,"},
        {"inf", ",f32_r,"}};
    for (const auto& [value, type] : samples) {
        folder.write("a.mtx", matrix_with(value));
        for (const std::string function : {"csr2dense", "spmv", "spmm", "gemmi"}) {
            const Outcome outcome = bench("--mtx a.mtx -i 0 -f " + function);

            EXPECT_TRUE(contains(outcome.out, function + type)) << value;
            EXPECT_EQ(outcome.err, "");
        }
    }
}

TEST_F(Bench, AFilesValuesReachTheOutputUnchanged) {
    for (const char* value : {"1e-60", "16777217", "1e300", "0.1"}) {
        folder.write("a.mtx", matrix_with(value));

        EXPECT_EQ(bench("-f csr2dense --mtx a.mtx -v 1 -i 0 --output b.mtx").status, 0);
        EXPECT_EQ(std::stod(split(folder.read("b.mtx"), '\n').at(2)), std::stod(value));
    }
}

TEST_F(Bench, RefusesATypeThatAFilesValuesOverflow) {
    const std::tuple<const char*, const char*, const char*> samples[] = {
        {"-1e300", "waveblas-bench -f csr2dense -r s", "f32_r cannot hold the value -1e+300"},
        {"70000", "waveblas-bench -f spmv --x_type f16_r", "f16_r cannot hold the value 70000"},
        {"128", "waveblas-bench -f spmm -r i32_r", "i8_r cannot hold the value 128"},
        {"1e39", "rocsparse-bench -f csrmv", "f32_r cannot hold"},
        {"1e39", "rocsparse-bench -f dense2csr", "f32_r cannot hold"},
        {"1e39", "rocsparse-bench -f csr2csc", "f32_r cannot hold"}};
    for (const auto& [value, command, message] : samples) {
        folder.write("a.mtx", matrix_with(value));

        const Outcome outcome = shell(std::string(command) + " -i 1 --mtx a.mtx");

        EXPECT_NE(outcome.status, 0) << command;
        EXPECT_TRUE(contains(outcome.err, message));
    }
}

TEST_F(Bench, TheSuiteOfMatricesKeepsToSinglePrecision) {
    folder.write("a.mtx", matrix_with("1e-60"));

    const Outcome outcome =
        shell("WAVEBLAS_LOG=bench waveblas-bench --suite matrices --matrices-dir . --quick -i 0");

    EXPECT_TRUE(exits(outcome, 0, "-f gemmi -r f32_r"));
    EXPECT_TRUE(contains(outcome.err, "f32_r loses small values"));
    EXPECT_FALSE(contains(outcome.err, "f64"));
}

TEST_F(Bench, ReadsEveryNameOfARealField) {
    for (const std::string field : {"float", "Double", "single", "int"}) {
        folder.write("a.mtx",
                     "%%MatrixMarket matrix coordinate " + field + " general\n1 1 1\n1 1 3\n");

        EXPECT_EQ(bench("-f csr2dense --mtx a.mtx -i 0 --output b.mtx").status, 0) << field;
        EXPECT_TRUE(folder.read("b.mtx").ends_with("\n1 1\n3\n"));
    }
}

// Only the estimate says how much it would take: an allocation that fails does not.
TEST_F(Bench, RefusesSizesBeyondMemoryBeforeItAllocates) {
    for (const char* command : {
             "waveblas-bench -f coosort -m 100000000000 -n 7 -z 0",
             "waveblas-bench -f csr2csc -m 7 -n 100000000000 -z 0",
             "waveblas-bench -f spmv -m 10000000 -n 10000000 --density 1",
             "waveblas-bench -f csr2dense -m 1000000 -n 1000000 -z 0",
             "waveblas-bench -f cg --dimx 9000 --dimy 9000 --dimz 9000",
             "waveblas-bench -f csrmm_strided_batched -m 9 -n 0 -k 9 --batch_count 100000000000",
             "waveblas-bench -f gemmi -m 1000000000000 -n 2 -k 2",
             "waveblas-bench -f gthr -m 1 -z 1000000000000",
             "waveblas-bench -f identity -n 1000000000000",
             "waveblas-bench -f axpy -n 2 --incy 1000000000000",
             "waveblas-bench -f nrm2_strided_batched -n 0 --batch_count 1000000000000",
             "waveblas-bench -f geam -m 1000000 -n 1000000",
             "rocblas-bench -f scal --api 1 -n 1000000000000",
             "rocblas-bench -f set_get_vector --api 1 -n 1000000000000",
             "rocsparse-bench -f csrsort --dimx 900000 --dimy 900000",
         }) {
        EXPECT_TRUE(exits(shell(command), 1, " would take "));
    }
}

TEST_F(Bench, ABrokenMatrixFileEndsTheRunAndNothingIsWritten) {
    folder.write("a, b.mtx", matrix_with("1,5"));

    const Outcome outcome = bench("-f csr2dense --mtx 'a, b.mtx' -i 0 --output c.mtx");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "waveblas-bench: a, b.mtx:3: expected a value, found \"1,5\"\n");
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "c.mtx"));
}

TEST_F(Bench, GivesTheRateAtWhichItReadALargeFile) {
    folder.write("a.mtx", matrix_with("1").append(10'000'000, '\n'));

    EXPECT_TRUE(contains(bench("-f csr2dense --mtx a.mtx -i 0").err, "read a.mtx (10 MB) at "));
}

TEST_F(Bench, RefusesAProfileThatWouldStallItsParserOrAskForHelp) {
    if (!HAS_YAML) GTEST_SKIP() << "the bench was built without yaml-cpp";
    const std::pair<const char*, const char*> samples[] = {
        {",", "p.yaml:1: stray punctuation"},
        {"[{ function: scal, N: 1 }]\n,\n", "p.yaml:2: stray punctuation"},
        {"- { function: scal, help: 1 }", "p.yaml:1: --help is no part of a call"},
    };
    for (const auto& [text, message] : samples) {
        folder.write("p.yaml", text);

        EXPECT_TRUE(exits(bench("--yaml p.yaml -i 0"), 1, message));
    }
}

}  // namespace
}  // namespace waveblas::clients::awkward_input_test
