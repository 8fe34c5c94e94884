// The command line of rocsparse-bench.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/flags/problem.hpp"

namespace waveblas::clients {

struct RocsparseOptions {
    struct BatchCounts {
        Setting<int> a{128}, b{128}, c{128};
    };

    /// With upstream's defaults. `entries` is a sparse vector's, and `ldc` is --denseld.
    Problem problem;
    std::string import = "rand";  ///< What the column of that name calls the matrix.
    Setting<Order> order_c{Order::col_major};
    BatchCounts batch_counts;
    Setting<bool> by_column;  ///< --direction.
    Setting<bool> symbolic;   ///< --action.
    Setting<bool> upper;      ///< --uplo.
    /// The values of upstream's enums.
    Setting<int> matrix_type, spmv_alg, spmm_alg;
    int hot_calls = 10;
    bool verify = false;
    int device = 0;
};

/// Returns nothing once it has printed the help or the version. Throws std::invalid_argument.
std::optional<RocsparseOptions> parse_rocsparse_options(const std::vector<std::string>& arguments);

}  // namespace waveblas::clients
