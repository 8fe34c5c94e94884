#include "bench/native/options.hpp"

#include <stdexcept>

#include "bench/device.hpp"
#include "bench/peers/peers.hpp"
#include "harness/console.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {
namespace {

void add_suite_flags(FlagParser& parser, Flag function, SuiteChoice& suite) {
    parser.begin_group("Suites");
    const Flag name = parser.word(
        "--suite", suite_names(), [&](const std::string& word) { suite.name = word; },
        "The list of cases to run without -f [tour]");
    function.excludes({
        name,
        parser.value("--yaml", suite.profile, "Run the calls of a profile log").excludes({name}),
        parser.toggle("--quick", suite.quick, "Scale the cases of a suite down"),
        parser.value("--filter", suite.filters, "Run cases whose family/name holds any TEXT"),
        parser.toggle("--list", suite.list_only, "Print the command of each case; run nothing"),
    });
    parser.folder(
        "--matrices-dir", suite.folder,
        "Folder with the files of --suite matrices, factor or sweep, or with that of --mtx");
}

}  // namespace

std::optional<Options> parse_options(const std::vector<std::string>& arguments) {
    Options options;
    Method& method = options.method;
    std::optional<bool> verify;
    Measure measure = Measure::bandwidth;
    bool unused = false;
    std::int64_t unused_hint = 0;

    FlagParser parser("waveblas-bench", "Checks and times waveblas.", library_version());
    Problem call;
    const Flag function = add_problem_flags(parser, call);
    add_suite_flags(parser, function, options.suite);

    parser.begin_group("Measuring");
    parser.choice("-v,-t,--verify,--test", truth_names, verify,
                  "1 checks the result against the reference [0; suites: 1]");
    parser.value("-i,--iters", method.sampling.samples, {0, 1'000'000},
                 "Timed samples; 0 times nothing [10]");
    parser.value("-j,--cold_iters", method.sampling.warm_ups, {0, 1'000'000},
                 "Warm-up samples [2]");
    const Flag vendor = parser.toggle("--vendor,!--no-vendor", method.with_vendor,
                                      "Time cuBLAS or cuSPARSE too [no; suites: yes]");
    const Names<Measure> measures = {{"bandwidth", Measure::bandwidth},
                                     {"cold", Measure::cold},
                                     {"launch", Measure::launch},
                                     {"start_up", Measure::start_up}};
    parser
        .choice("--measure", measures, measure, "What to time, and against which floor [bandwidth]")
        .needs(function);
    parser.value("-d,--device", options.device, "Number of the GPU [0]");
    parser.value("--workspace", method.workspace_bytes, {0, largest_size},
                 "Bytes of scratch to lend the handle [0]");

    parser.begin_group("Files");
    parser.value("--mtx_limit", options.suite.mtx_limit_gb, {0, 1e9},
                 "GB of memory that reading a file may take [8]");
    parser.value("--json", options.json, "Write the measurements as JSON");
    parser.value("--output", options.output, "Write the result as a Matrix Market array")
        .needs(function);

    parser.begin_group("Accepted from rocBLAS's logs, with no effect");
    parser.choice("--api", truth_names, unused, "Ignored: sizes always have 64 bits");
    parser.toggle("--atomics_allowed,!--atomics_not_allowed", unused,
                  "Ignored: waveblas has no atomics mode");
    for (const char* hint : {"--algo", "--solution_index", "--flags"})
        parser.value(hint, unused_hint, "Ignored: gemm chooses its own kernels");

    if (!parser.parse(arguments)) return std::nullopt;

    const bool is_suite = !function.is_given();
    method.verify = verify.value_or(is_suite);
    if (method.with_vendor && !has_vendor()) warn("only the nvidia build has a vendor library");
    if (!vendor.is_given()) method.with_vendor = is_suite;
    method.with_vendor = method.with_vendor && has_vendor();
    if (!options.suite.profile.empty()) {
        if (options.suite.quick) throw std::invalid_argument("--quick cannot scale a profile down");
        options.suite.name = "profile";
    }
    if (!is_suite) {
        Problem& problem = options.problem.emplace(call);
        problem.given = parser.given();
        problem.measure = measure;
        problem.mtx_limit_gb = options.suite.mtx_limit_gb;
        problem.writes_result = !options.output.empty();
        problem.matrix_folder = options.suite.folder;
    }
    const std::string suite = is_suite ? options.suite.name : "";
    if (is_suite && suite != "sweep" && call.seed.peek() != options.suite.seed)
        throw std::invalid_argument("--seed needs -f or --suite sweep");
    options.suite.seed = call.seed.peek();
    const bool reads_folder = suite == "matrices" || suite == "factor" || suite == "sweep" ||
                              (!is_suite && !call.mtx.peek().empty());
    if (!reads_folder && !options.suite.folder.empty()) {
        throw std::invalid_argument(
            "--matrices-dir needs --suite matrices, factor or sweep, or --mtx");
    }
    return options;
}

}  // namespace waveblas::clients
