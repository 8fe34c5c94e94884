// What rocblas-bench and rocsparse-bench share. They take a case's operands and reference, and make
// its call through the drop-in library.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/device.hpp"
#include "bench/flag_parser.hpp"
#include "bench/timing.hpp"
#include "harness/errors.hpp"
#include "harness/flags/flag_reader.hpp"
#include "harness/flags/function.hpp"

namespace waveblas::clients {

/// The two programs that the compatible bench can be started as. Each returns its exit status.
int run_rocblas_bench(const std::vector<std::string>& arguments);
int run_rocsparse_bench(const std::vector<std::string>& arguments);

inline constexpr Bounds ints{0, INT32_MAX}, positive_ints{1, INT32_MAX};

struct CompatRun {
    std::unique_ptr<Case> subject;
    Call call;
    Columns columns;
    /// Of one call, by upstream's formulas. A rate that it has no formula for is not printed.
    std::optional<double> flops = std::nullopt;
    std::optional<double> bytes = std::nullopt;
    /// Moves the result to the subject's output, if the call leaves it elsewhere.
    Call gather = [] {};
};

/// Ends a run with no result and no failure, as upstream does for an empty problem.
struct NothingToRun : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What upstream aborts on. Neither tool gives this status another meaning.
inline constexpr int status_for_abort = 2;

template <class Entry>
std::string function_help(const std::vector<Entry>& routines) {
    return fmt::format("The function to run, one of: {}", fmt::join(function_names(routines), " "));
}

template <class Entry>
Function require_function(const std::vector<Entry>& routines, const std::string& name) {
    const auto [routine, function] = find_function(routines, name);
    if (routine != nullptr) return function;
    throw UnknownFunction(fmt::format("waveblas has no function {}. It has: {}", name,
                                      fmt::join(function_names(routines), " ")));
}

/// Makes the device current, and prints what it is.
inline void announce_device(int number) {
    fmt::print("Device ID {} : {}\n{}\n\n", number, select_device(number), library_version());
}

}  // namespace waveblas::clients
