// The flags of waveblas-bench that describe one call.
#pragma once

#include "bench/flag_parser.hpp"
#include "harness/flags/problem.hpp"

namespace waveblas::clients {

/// Returns -f, which all the others need. Parsing then fills in all of `p` but Problem::given.
Flag add_problem_flags(FlagParser& parser, Problem& p);

}  // namespace waveblas::clients
