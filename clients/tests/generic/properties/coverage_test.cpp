// No routine of waveblas.h escapes the generic tests.

#include <fstream>
#include <regex>
#include <set>
#include <sstream>

#include "harness/flags/flag_reader.hpp"
#include "tests/generic/properties/draws.hpp"
#include "tests/support/common.hpp"

namespace waveblas::clients::coverage_test {
namespace {

/// The functions that take a handle, perhaps a choice, and then an operand. A plan is made as a
/// case is built.
std::set<std::string> declared_routines() {
    std::ostringstream contents;
    contents << std::ifstream(WAVEBLAS_HEADER).rdbuf();
    const std::string header = contents.str();
    const std::regex routine(
        R"(waveblas_(\w+)\(\s*waveblas_handle handle,(?:\s+int32_t \w+,)?\s+waveblas_\w+ )");
    std::set<std::string> names;
    for (std::sregex_iterator match(header.begin(), header.end(), routine), end; match != end;
         ++match)
        names.insert(match->str(1));
    std::erase_if(names, [](const std::string& name) { return name.ends_with("_plan"); });
    return names;
}

/// The library's refusal begins with the name.
std::string routine_called_by(Case& subject) {
    EXPECT_EQ(subject.enqueue(nullptr), WAVEBLAS_INVALID_HANDLE);
    const std::string message = waveblas_last_error(nullptr);
    return message.substr(0, message.find(':'));
}

using Coverage = NeedsDevice;

TEST_F(Coverage, EveryRoutineHasASmokeCase) {
    std::set<std::string> called;
    for (const Routine& routine : routines()) {
        for (const SmokeCase& smoke : routine.smoke_cases) {
            Case subject(routine.name, smoke.parameters(1));
            EXPECT_EQ(routine_called_by(subject), routine.name);
            called.emplace(routine.name);
        }
    }
    EXPECT_EQ(called, declared_routines());
}

TEST_F(Coverage, EveryRoutineIsDrawn) {
    std::set<std::string> called;
    for (int number = 0; number < 1000; ++number) {
        called.insert(routine_called_by(*draw_case(/*seed=*/1, number).build()));
    }
    EXPECT_EQ(called, declared_routines());
}

}  // namespace
}  // namespace waveblas::clients::coverage_test
