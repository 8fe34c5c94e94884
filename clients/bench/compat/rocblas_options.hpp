// The command line of rocblas-bench.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/compat/rocblas_library.hpp"
#include "harness/flags/problem.hpp"

namespace waveblas::clients {

struct RocblasOptions {
    /// With upstream's defaults, so that no size, stride or scalar is absent.
    Problem problem;
    GemmExOptions gemm_ex;

    int hot_calls = 10;
    int cold_calls = 2;
    bool with_norms = false;
    bool with_test = false;
    bool with_function_column = false;
    bool with_type_columns = false;

    bool wide = false;
    bool atomics_allowed = true;
    int device = 0;
    std::int64_t workspace_bytes = 0;
    int flush_copies = 1;
    std::int64_t flush_bytes = 0;
    std::filesystem::path profile;
};

/// Returns nothing once it has printed the help or the version. Throws std::invalid_argument.
std::optional<RocblasOptions> parse_rocblas_options(const std::vector<std::string>& arguments);

}  // namespace waveblas::clients
