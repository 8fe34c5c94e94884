// What waveblas-properties promises about itself, and the pinned cases.

#include <set>

#include "tests/bench/bench_fixture.hpp"
#include "tests/generic/properties/draws.hpp"

namespace waveblas::clients::properties_test {
namespace {

using Properties = Bench;

/// The part of `text` after the first `mark`.
std::string after(const std::string& text, const std::string& mark) {
    return text.substr(text.find(mark) + mark.size());
}

// The message quotes the element that was found and the one that was expected, so it would differ
// with other data.
TEST_F(Properties, TheLineOfAFailureFailsInTheSameWay) {
    for (const char* family : {"scal", "scatter"}) {
        const Outcome found =
            shell(with_idle_routines + "waveblas-properties --failures 3 --family " + family);
        EXPECT_EQ(found.status, 1);
        const std::vector<std::string> lines = split(found.out, '\n');
        ASSERT_EQ(lines.size(), 7) << found.out;
        for (size_t report = 0; report < 6; report += 2) {
            const std::string& command = lines[report + 1];
            const std::string fault = "wrong result: " + after(lines[report], "failed: ");
            EXPECT_TRUE(exits(shell(with_idle_routines + command), 1, fault));
            EXPECT_EQ(shell(command).status, 0) << command;
        }
    }
}

TEST_F(Properties, ACaseDependsOnlyOnTheSeedAndItsNumber) {
    const auto list = [&](const std::string& flags) {
        return shell("waveblas-properties --list " + flags).out;
    };
    const std::string whole = list("--seed 5 --cases 200");
    EXPECT_EQ(split(whole, '\n').size(), 200);
    EXPECT_EQ(list("--seed 5 --cases 77") + list("--seed 5 --first 77 --cases 123"), whole);
    EXPECT_NE(list("--seed 6 --cases 200"), whole);
}

TEST_F(Properties, EveryFunctionOfTheBenchIsDrawn) {
    std::set<std::string> drawn;
    for (const std::string& line :
         split(shell("waveblas-properties --list --cases 12000").out, '\n'))
        drawn.insert(split(after(line, " -f "), ' ')[0]);

    const std::string choices = after(bench("-f none").err, "{");
    const std::vector<std::string> functions = split(split(choices, '}')[0], ',');
    std::set<std::string> general(functions.begin(), functions.end());
    // The tests of rocblas-bench run BLAS's names for special cases.
    std::erase_if(general, [](const std::string& name) {
        return find_function(routines(), name).function.imply != nullptr;
    });
    EXPECT_EQ(drawn, general);
}

TEST_F(Properties, PinnedCasesPass) {
    for (const DrawnCase& pinned : pinned_cases()) EXPECT_TRUE(exits(shell(pinned.command()), 0));
}

}  // namespace
}  // namespace waveblas::clients::properties_test
