// Named lists of cases. A case is a command line, so each can be run alone.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {

struct SuiteChoice {
    std::string name = "tour";
    bool quick = false;
    std::uint64_t seed = 1;  ///< Of the sweep.
    bool list_only = false;
    std::vector<std::string> filters;
    std::filesystem::path folder;
    std::filesystem::path profile;
    double mtx_limit_gb = matrix_market::default_memory_limit / 1e9;
};

struct SuiteCase {
    std::string family;
    std::string name;
    std::vector<std::string> arguments;
};

std::vector<std::string> suite_names();

/// Throws std::invalid_argument if the choice leaves no case.
std::vector<SuiteCase> suite_cases(const SuiteChoice& choice);

}  // namespace waveblas::clients
