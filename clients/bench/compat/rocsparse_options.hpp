// The command line of rocsparse-bench.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/problem.hpp"

namespace waveblas::clients {

struct RocsparseOptions {
    /// With upstream's defaults. `entries` is a sparse vector's, and `ldc` is --denseld.
    Problem problem;
    std::string import = "rand";  ///< What the column of that name calls the matrix.
    int hot_calls = 10;
    bool verify = false;
    int device = 0;
};

/// Returns nothing once it has printed the help or the version. Throws std::invalid_argument.
std::optional<RocsparseOptions> parse_rocsparse_options(const std::vector<std::string>& arguments);

}  // namespace waveblas::clients
