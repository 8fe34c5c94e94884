// rocsparse-bench: checks and times one call of the drop-in.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/compat/rocsparse_options.hpp"
#include "bench/compat/rocsparse_routines.hpp"
#include "harness/console.hpp"
#include "harness/errors.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {
namespace {

enum ExitCode { success = 0, failure = 1, out_of_range = 6, unknown_function = 7, no_device = 255 };

constexpr int cold_calls = 2;

void print_columns(const Columns& columns) {
    size_t width = 0;
    for (const auto& [heading, value] : columns) width = std::max(width, heading.size() + 4);
    std::string headings;
    std::string values;
    for (const auto& [heading, value] : columns) {
        headings += fmt::format("{:{}}", heading, width);
        values += fmt::format("{:{}} ", value, width - 1);  // A long value keeps a space after it.
    }
    fmt::print("{}\n{}\n", headings, values);
}

void run_call(const RocsparseOptions& options) {
    const Problem& problem = options.problem;
    announce_device(options.device);
    Rocsparse library(*problem.precision.peek(), problem.base.peek());
    const CompatRun run = find_function(rocsparse_routines(), problem.function.name)
                              .routine->prepare(options, library);
    problem.precision();  // It has a column, even where there are no values.
    refuse_unread(problem.given, problem.function.name);
    if (options.verify) {
        run.call();
        if (const Mismatch mismatch = run.subject->mismatch()) {
            throw std::runtime_error(fmt::format("wrong result: {}", *mismatch));
        }
    }
    const double us = mean_microseconds(run.call, cold_calls, options.hot_calls);

    Columns columns = run.columns;
    if (run.flops) columns.emplace_back("GFlop/s", decimal(*run.flops / us / 1e3));
    if (run.bytes) columns.emplace_back("GB/s", decimal(*run.bytes / us / 1e3));
    columns.emplace_back("msec", decimal(us / 1e3));
    columns.emplace_back("iter", std::to_string(options.hot_calls));
    columns.emplace_back("verified", options.verify ? "yes" : "no");
    columns.emplace_back("function", problem.function.name);
    columns.emplace_back("import", options.import);
    columns.emplace_back("ctype", flag_name(*problem.precision()));
    columns.emplace_back("itype", format_of(problem.index_types().offsets).name);
    columns.emplace_back("jtype", format_of(problem.index_types().indices).name);
    print_columns(columns);
}

int status_of(const std::exception& error) {
    if (is<BadSyntax>(error) || is<Unsupported>(error)) return status_for_abort;
    if (is<UnknownFunction>(error)) return unknown_function;
    if (is<NoSuchDevice>(error)) return no_device;
    return is<std::invalid_argument>(error) ? out_of_range : failure;
}

}  // namespace

int run_rocsparse_bench(const std::vector<std::string>& arguments) {
    try {
        if (const auto options = parse_rocsparse_options(arguments)) run_call(*options);
        return success;
    } catch (const NothingToRun& reason) {
        warn(fmt::format("nothing to run: {}", reason.what()));
        return success;
    } catch (const std::exception& error) {
        warn(explain(error));
        return status_of(error);
    }
}

}  // namespace waveblas::clients
