// waveblas-bench: checks and times one call, or a suite of them.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "bench/device.hpp"
#include "bench/native/options.hpp"
#include "bench/native/output_file.hpp"
#include "bench/native/report.hpp"
#include "harness/console.hpp"
#include "harness/errors.hpp"
#include "harness/flags/flag_reader.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {
namespace {

enum ExitCode { success = 0, failure = 1, bad_usage = 2 };

std::optional<OutputFile> output_file(const std::filesystem::path& path,
                                      const std::vector<std::filesystem::path>& in_use) {
    if (path.empty()) return std::nullopt;
    return OutputFile(path, in_use);
}

Report begin_report(const Options& options) {
    Report report;
    report.device = select_device(options.device);
    if (options.method.is_timed()) report.copy_gb_per_s = measure_copy_rate();
    print_device(report);
    return report;
}

void write_matrix(std::ostream& out, const DenseResult& matrix, bool is_complex) {
    matrix_market::write_array(
        out, matrix.rows, matrix.cols, is_complex,
        [&](std::int64_t row, std::int64_t col) { return matrix.values[row + col * matrix.rows]; });
}

ExitCode run_one(const Options& options, const std::vector<std::string>& arguments) {
    const Problem& problem = *options.problem;
    const Routine& routine = routine_of(problem);
    const auto is_sparse_output = [](const Operand& each) {
        return each.kind == Operand::sparse_matrix && each.role() == Role::output;
    };
    if (!options.output.empty() && routine.find(is_sparse_output) != nullptr) {
        throw std::invalid_argument(fmt::format(
            "--output writes a dense result, and {} gives a sparse one", problem.function.name));
    }
    const std::filesystem::path& name = problem.mtx.peek();
    const std::filesystem::path input = name.empty() ? name : problem.matrix_folder / name;
    auto output = output_file(options.output, {input, options.json});
    auto json = output_file(options.json, {input});

    Report report = begin_report(options);
    MatrixSource matrices;
    const Workload workload = build_from_all_flags(problem, matrices);
    const Measurement measurement(workload, options.method);
    if (output) {
        const DenseResult matrix = workload.subject->result();
        const bool is_complex = workload.subject->output().format().is_complex();
        output->write([&](std::ostream& out) { write_matrix(out, matrix, is_complex); });
    }

    Result result{{std::string(routine.family), problem.function.name, arguments},
                  options.method.verify};
    if (report.copy_gb_per_s) {
        result.timing = measurement.time(problem.measure, *report.copy_gb_per_s);
        std::ranges::for_each(result.timing->notes, warn);
    }
    print_csv(workload.description, problem.measure, result, options.method.with_vendor);
    report.results = {result};
    if (json) json->write([&](std::ostream& out) { write_json(out, report); });
    return success;
}

/// A case that fails is a result like any other, so that the suite goes on.
Result run_case(const SuiteCase& label, const Options& options, std::optional<double> copy_gb_per_s,
                MatrixSource& matrices) {
    const Method& method = options.method;
    Result result{label};
    try {
        Problem problem = parse_options(label.arguments).value().problem.value();
        problem.mtx_limit_gb = options.suite.mtx_limit_gb;
        const Workload workload = build_from_all_flags(problem, matrices);
        const Measurement measurement(workload, method);
        if (copy_gb_per_s) result.timing = measurement.time(problem.measure, *copy_gb_per_s);
        result.verified = method.verify;
    } catch (const std::exception& error) {
        result.error = explain(error);
        static_cast<void>(hipGetLastError());  // The next case is not to blame.
    }
    return result;
}

ExitCode list_suite(const SuiteChoice& choice) {
    for (const auto& [family, name, arguments] : suite_cases(choice)) {
        fmt::print("{}  # {}/{}\n", command_line(arguments), family, name);
    }
    return success;
}

ExitCode run_suite(const Options& options) {
    const std::vector<SuiteCase> cases = suite_cases(options.suite);
    std::vector<std::filesystem::path> inputs = {options.suite.profile};
    for (const SuiteCase& each : cases) {
        const auto flag = std::find(each.arguments.begin(), each.arguments.end() - 1, "--mtx");
        if (flag + 1 != each.arguments.end()) inputs.emplace_back(flag[1]);
    }
    auto json = output_file(options.json, inputs);

    Report report = begin_report(options);
    report.suite = options.suite;
    Table table(cases, options.method.with_vendor);
    MatrixSource matrices;
    for (size_t index = 0; index < cases.size(); ++index) {
        table.announce(cases[index]);
        report.results.push_back(run_case(cases[index], options, report.copy_gb_per_s, matrices));
        table.print_row(report.results.back());
        // Saving after each case keeps the results of a run that is cut short.
        if (json && (json->is_replaceable() || index + 1 == cases.size())) {
            json->write([&](std::ostream& out) { write_json(out, report); });
        }
    }
    table.print_summary(report.results);

    const auto failures = std::ranges::count_if(
        report.results, [](const Result& result) { return result.error.has_value(); });
    if (failures == 0) return success;
    warn(fmt::format("{} of {} cases failed", failures, cases.size()));
    return failure;
}

ExitCode run(const std::vector<std::string>& arguments) {
    try {
        const std::optional<Options> options =
            parse_options(arguments.empty() ? std::vector<std::string>{"--help"} : arguments);
        if (!options) return success;
        if (options->problem) return run_one(*options, arguments);
        return options->suite.list_only ? list_suite(options->suite) : run_suite(*options);
    } catch (const std::exception& error) {
        warn(explain(error));
        return is<std::invalid_argument>(error) ? bad_usage : failure;
    }
}

}  // namespace
}  // namespace waveblas::clients

int main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // Each result shows at once, even in a pipe.
    return waveblas::clients::run({argv + 1, argv + argc});
}
