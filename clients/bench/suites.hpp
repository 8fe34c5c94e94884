// Named lists of cases. A case is a command line, so each can be run alone.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace waveblas::clients {

struct SuiteChoice {
    std::string name = "tour";
    bool quick = false;
    bool list_only = false;
    std::vector<std::string> filters;
    std::filesystem::path folder;
    double mtx_limit_gb = 0;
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
