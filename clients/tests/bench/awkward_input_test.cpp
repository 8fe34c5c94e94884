// File names, numbers and files that are easy to get silently wrong.
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <utility>

#include "bench_fixture.hpp"

namespace waveblas::clients {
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
        const Outcome outcome = bench(std::string("-f scal -i 0 ") + flags);

        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_TRUE(contains(outcome.err, "Could not convert"));
    }
}

TEST_F(Bench, WarnsOfValuesThatTheTypeCannotHold) {
    folder.write("a.mtx", matrix_with("-1e300"));

    EXPECT_TRUE(contains(bench("-f csr2dense --mtx a.mtx -i 0").err,
                         "f32_r cannot hold the values of a.mtx, which reach 1e+300"));
    EXPECT_EQ(bench("-f csr2dense --mtx a.mtx -i 0 -r d").err, "");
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

        const Outcome outcome = bench("--yaml p.yaml -i 0");

        EXPECT_EQ(outcome.status, 1) << text;
        EXPECT_TRUE(contains(outcome.err, message));
    }
}

}  // namespace
}  // namespace waveblas::clients
