// rocblas-bench: checks and times one call of the drop-in, or those of a profile log.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>

#include "bench/compat/rocblas_options.hpp"
#include "bench/compat/rocblas_routines.hpp"
#include "bench/profile.hpp"
#include "harness/console.hpp"
#include "harness/errors.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {
namespace {

using Words = std::vector<std::string>;

enum ExitCode { success = 0, failure = 1, bad_usage = 255 };

const RocblasRoutine& routine_for(const Problem& problem) {
    return *find_function(rocblas_routines(), problem.function.name).routine;
}

CompatRun prepare(Problem& problem, const Rocblas& library) {
    library.set_scalars_on_device(problem.device_scalars());
    return routine_for(problem).prepare(problem, library);
}

struct Check {
    double reference_us = 0;
    double norm_error = 0;
};

Check check(RocblasOptions& options, const Rocblas& library, bool device_scalars) {
    options.problem.device_scalars = device_scalars;
    const CompatRun run = prepare(options.problem, library);
    run.call();
    run.gather();
    if (const Mismatch mismatch = options.with_test ? run.subject->mismatch() : std::nullopt) {
        throw std::runtime_error(fmt::format("wrong result: {}", *mismatch));
    }

    std::optional<Snapshot> reference;
    const double us = wall_microseconds([&] { reference = run.subject->reference(); });
    if (!options.with_norms) return {us};
    return {us, run.subject->snapshot().relative_error(*reference)};
}

int copies_to_rotate(const RocblasOptions& options, const CompatRun& run) {
    if (options.flush_bytes == 0) return options.flush_copies;
    // A call reads and writes each of its bytes at most once.
    const double wanted = std::ceil(2 * options.flush_bytes / run.subject->floor_bytes());
    constexpr double most = 4096;  // Each takes its own allocations.
    if (wanted > most) warn(fmt::format("{} copies do not fill --flush_memory_size", most));
    return static_cast<int>(std::min(wanted, most));
}

/// Builds the line of headings and the line of values.
class Lines {
public:
    void add(std::string_view heading, std::string_view value, std::string_view comma = ",") {
        if (!headings_.empty()) {
            headings_ += ',';
            values_ += comma;
        }
        headings_ += heading;
        values_ += value;
    }

    void add(std::string_view heading, double value, std::string_view comma = ",") {
        add(heading, fmt::format("{:g}", value), comma);
    }

    void print() const { fmt::print("{}\n{}\n", headings_, values_); }

private:
    std::string headings_;
    std::string values_;
};

Lines leading_columns(const RocblasOptions& options) {
    const Problem& p = options.problem;
    Lines lines;
    if (options.with_function_column) lines.add("function", p.function.name);
    if (!options.with_type_columns) return lines;
    lines.add("a_type", flag_name(p.a_type().value_or(*p.precision())));
    lines.add("b_type", flag_name(p.b_type().value_or(*p.precision())));
    lines.add("c_type", flag_name(p.c_type().value_or(*p.precision())));
    lines.add("d_type", flag_name(p.d_type().value_or(*p.precision())));
    lines.add("compute_type", flag_name(p.compute_type().value_or(*p.precision())));
    return lines;
}

void add_arguments(Lines& lines, const Columns& columns, const Function& function) {
    const waveblas_batch_kind form = function.batch;
    for (const auto& [heading, value] : columns) {
        if (heading.starts_with("stride_") && form != WAVEBLAS_BATCH_STRIDED) continue;
        if (heading == "batch_count" && form == WAVEBLAS_BATCH_NONE && function.name != "gemm_ex")
            continue;
        lines.add(heading, value);
    }
}

void run_call(RocblasOptions options) {
    Lines lines = leading_columns(options);
    const Rocblas library(options.wide, options.atomics_allowed, options.workspace_bytes,
                          options.gemm_ex);
    std::vector<Check> checks;
    if (options.with_norms || options.with_test) {
        checks = {check(options, library, false), check(options, library, true)};
    }

    options.problem.device_scalars = routine_for(options.problem).is_reduction;
    std::vector<CompatRun> runs;
    runs.push_back(prepare(options.problem, library));
    // For a profile, the command line holds the defaults of all its calls.
    if (options.profile.empty())
        refuse_unread(options.problem.given, options.problem.function.name);
    const int copies = copies_to_rotate(options, runs[0]);
    while (std::ssize(runs) < copies) runs.push_back(prepare(options.problem, library));
    size_t next = 0;
    const double us = mean_microseconds([&] { runs[next++ % runs.size()].call(); },
                                        options.cold_calls, options.hot_calls);
    if (options.hot_calls == 0) return;

    const CompatRun& run = runs[0];
    add_arguments(lines, run.columns, options.problem.function);
    lines.add("cold_iters", std::to_string(options.cold_calls), ", ");
    lines.add("hot_iters", std::to_string(options.hot_calls), ", ");
    if (run.flops) lines.add("rocblas-Gflops", *run.flops / us / 1e3, ", ");
    if (run.bytes) lines.add("rocblas-GB/s", *run.bytes / us / 1e3, ", ");
    lines.add("us", us, ", ");
    if (!checks.empty()) {
        if (run.flops) lines.add("CPU-Gflops", *run.flops / checks[0].reference_us / 1e3);
        lines.add("CPU-us", checks[0].reference_us);
    }
    if (options.with_norms) {
        lines.add("norm_error_1", checks[0].norm_error);
        lines.add("norm_error_2", checks[1].norm_error);
    }
    lines.print();
}

/// Runs `work`, and turns what it throws into a message that starts with `place`, and a status.
template <class Work>
int status_of(const std::string& place, Work work) {
    try {
        return work();
    } catch (const NothingToRun& reason) {
        warn(fmt::format("{}nothing to run: {}", place, reason.what()));
        return success;
    } catch (const std::exception& error) {
        warn(place + explain(error));
        static_cast<void>(hipGetLastError());  // The next call is not to blame.
        if (is<Unsupported>(error)) return status_for_abort;
        return is<std::invalid_argument>(error) ? bad_usage : failure;
    }
}

/// The command line supplies what the log lacks. A call that fails does not stop the others.
int run_profile(const RocblasOptions& options, const Words& arguments) {
    const auto calls = read_profile(options.profile, function_names(rocblas_routines()));
    announce_device(options.device);
    int first_failure = success;
    for (const ProfiledCall& call : calls) {
        Words words = arguments;
        words.insert(words.end(), call.arguments.begin(), call.arguments.end());
        const int status =
            status_of(fmt::format("{}:{}: ", options.profile.string(), call.line), [&] {
                run_call(parse_rocblas_options(words).value());
                return success;
            });
        if (first_failure == success) first_failure = status;
    }
    return first_failure;
}

int run(const Words& arguments) {
    const auto options = parse_rocblas_options(arguments.empty() ? Words{"--help"} : arguments);
    if (!options) return success;
    const Problem& problem = options->problem;
    if (problem.function.name.empty() == options->profile.empty()) {
        throw std::invalid_argument("give either -f or --yaml (see --help)");
    }
    if (!options->profile.empty()) return run_profile(*options, arguments);

    for (const auto& [flag, size] :
         {std::pair("-m", *problem.m.peek()), std::pair("-n", *problem.n.peek()),
          std::pair("-k", *problem.k.peek())}) {
        if (size < 0) throw std::invalid_argument(fmt::format("{} is negative: {}", flag, size));
    }
    announce_device(options->device);
    run_call(*options);
    return success;
}

}  // namespace

int run_rocblas_bench(const Words& arguments) {
    return status_of("", [&] { return run(arguments); });
}

}  // namespace waveblas::clients
