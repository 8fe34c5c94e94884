#include "bench/native/suites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "bench/native/suites/suite.hpp"
#include "bench/profile.hpp"
#include "harness/console.hpp"
#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;

std::vector<SuiteCase> profiled(const std::filesystem::path& path) {
    std::vector<SuiteCase> cases;
    for (const auto& [line, function, arguments] : read_profile(path, function_names(routines()))) {
        const Routine* routine = find_function(routines(), function).routine;
        cases.push_back({routine != nullptr ? std::string(routine->family) : function,
                         format("line {}: {}", line, function), arguments});
    }
    return cases;
}

using Builder = std::vector<SuiteCase> (*)(const SuiteChoice&);
const std::map<std::string, Builder> suites = {
    {"core", core_suite},     {"factor", factor_suite},     {"gemm", gemm_suite},
    {"levels", levels_suite}, {"matrices", matrices_suite}, {"solver", solver_suite},
    {"sweep", sweep_suite},   {"tour", tour_suite}};

}  // namespace

std::vector<std::string> suite_names() {
    std::vector<std::string> names;
    names.reserve(suites.size());
    for (const auto& [name, builder] : suites) names.push_back(name);
    return names;
}

std::vector<SuiteCase> suite_cases(const SuiteChoice& choice) {
    std::vector<SuiteCase> cases =
        choice.profile.empty() ? suites.at(choice.name)(choice) : profiled(choice.profile);
    for (SuiteCase& each : cases) {  // Labels come from files, and end up in shell comments.
        each.family = printable(each.family);
        each.name = printable(each.name);
    }
    if (choice.filters.empty()) return cases;
    std::erase_if(cases, [&](const SuiteCase& candidate) {
        const std::string label = format("{}/{}", candidate.family, candidate.name);
        return std::ranges::none_of(choice.filters, [&](const std::string& filter) {
            return label.find(filter) != std::string::npos;
        });
    });
    if (cases.empty())
        throw std::invalid_argument("no case matches --filter; --list shows them all");
    return cases;
}

}  // namespace waveblas::clients
