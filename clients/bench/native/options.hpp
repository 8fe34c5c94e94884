// The command line of waveblas-bench.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/flag_parser.hpp"
#include "bench/native/measure.hpp"
#include "bench/native/suites.hpp"
#include "harness/flags/problem.hpp"

namespace waveblas::clients {

struct Options {
    std::optional<Problem> problem;  ///< Absent when a suite is to run.
    SuiteChoice suite;
    Method method;
    int device = 0;
    std::filesystem::path json;
    std::filesystem::path output;
};

/// Adds the flags that describe one call, and returns -f, which all but --seed need. Parsing then
/// fills in all of `p` but Problem::given.
Flag add_problem_flags(FlagParser& parser, Problem& p);

/// Returns nothing once it has printed the help or the version. Throws std::invalid_argument.
std::optional<Options> parse_options(const std::vector<std::string>& arguments);

}  // namespace waveblas::clients
