// waveblas-properties: checks random calls against the references. Each is drawn as a bench command
// and built by the bench's own code, so the command that a failure prints has the same data.
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "bench/device.hpp"
#include "bench/flag_parser.hpp"
#include "harness/console.hpp"
#include "harness/errors.hpp"
#include "tests/generic/properties/draws.hpp"

namespace waveblas::clients {
namespace {

enum ExitCode { success = 0, failure = 1, bad_usage = 2, skipped = 77 };

struct Selection {
    std::uint64_t seed = 1;
    std::int64_t first = 0;
    std::int64_t cases = 1000;
    std::string family;
    double seconds = std::numeric_limits<double>::infinity();
    std::int64_t most_failures = 10;
    bool list_only = false;
};

/// Returns nothing once it has printed the help or the version.
std::optional<Selection> parse_selection(const std::vector<std::string>& arguments) {
    std::vector<std::string> families;
    for (const Routine& routine : routines()) {
        if (std::ranges::count(families, routine.family) == 0)
            families.emplace_back(routine.family);
    }

    Selection chosen;
    FlagParser parser("waveblas-properties", "Checks random calls.", library_version());
    parser.value("--seed", chosen.seed, "Seed that, with its number, decides a case [1]");
    parser.value("--first", chosen.first, {0, largest_size}, "Number of the first case [0]");
    parser.value("--cases", chosen.cases, {1, largest_size},
                 "Count of case numbers to go through [1000]");
    parser.word(
        "--family", families, [&](const std::string& name) { chosen.family = name; },
        "Pass over the cases of other routines");
    parser.value("--seconds", chosen.seconds, {0, 1e9}, "Start no case after this many seconds");
    parser.value("--failures", chosen.most_failures, {1, 1e9},
                 "Stop after this many failures [10]");
    parser.toggle("--list", chosen.list_only, "Print the command of each case; run nothing");
    if (!parser.parse(arguments)) return std::nullopt;
    return chosen;
}

/// With the variables that set up the host target.
std::string replay_line(const DrawnCase& drawn) {
    std::string line;
    for (const char* name : {"WAVEBLAS_HOST_WAVEFRONT", "WAVEBLAS_HOST_LANE_ORDER"}) {
        if (const char* value = std::getenv(name)) line += fmt::format("{}={} ", name, value);
    }
    return line + drawn.command();
}

/// Every case is valid, so a refusal is a failure too.
Mismatch fault_of(const DrawnCase& drawn, waveblas_handle handle) {
    try {
        return drawn.build()->verify(handle);
    } catch (const std::exception& error) {
        static_cast<void>(hipGetLastError());  // The next case is not to blame.
        return explain(error);
    }
}

/// What a fatal signal first writes to stdout.
std::string crash_message;

void print_crash_message(int signal) {
    [[maybe_unused]] const auto written =
        write(STDOUT_FILENO, crash_message.data(), crash_message.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

bool passes(const DrawnCase& drawn, std::int64_t number, waveblas_handle handle) {
    const auto report = [&](const std::string& fault) {
        return fmt::format("case {} failed: {}\n    {}\n", number, fault, replay_line(drawn));
    };
    crash_message = report("a fatal signal");
    for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV})
        std::signal(signal, print_crash_message);
    const Mismatch fault = fault_of(drawn, handle);
    crash_message.clear();
    if (fault) fmt::print("{}", report(*fault));
    return !fault;
}

/// Calls `visit` with each selected case and its number, until it returns false.
template <class Visit>
void for_each_case(const Selection& chosen, Visit visit) {
    for (std::int64_t number = chosen.first; number < chosen.first + chosen.cases; ++number) {
        const DrawnCase drawn = draw_case(chosen.seed, number);
        if (!chosen.family.empty() && drawn.family != chosen.family) continue;
        if (!visit(drawn, number)) return;
    }
}

ExitCode list(const Selection& chosen) {
    for_each_case(chosen, [](const DrawnCase& drawn, std::int64_t number) {
        fmt::print("{}  # {}\n", replay_line(drawn), number);
        return true;
    });
    return success;
}

ExitCode check(const Selection& chosen) {
    if (!has_device()) {
        fmt::print("there is no usable GPU\n");
        return skipped;
    }
    // One handle for all, so that each case finds the scratch memory as others left it.
    const Handle handle;
    // Without this, a GPU's allocator may map and unmap its block of small buffers for each case.
    const DeviceBuffer resident(1);

    const auto start = std::chrono::steady_clock::now();
    std::chrono::duration<double> elapsed{};
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    for_each_case(chosen, [&](const DrawnCase& drawn, std::int64_t number) {
        ++(passes(drawn, number, handle) ? passed : failed);
        elapsed = std::chrono::steady_clock::now() - start;
        return failed < chosen.most_failures && elapsed.count() < chosen.seconds;
    });
    fmt::print("seed {}, from case {}: {} passed and {} failed in {:.1f} s\n", chosen.seed,
               chosen.first, passed, failed, elapsed.count());
    return failed == 0 && passed > 0 ? success : failure;
}

}  // namespace
}  // namespace waveblas::clients

int main(int argc, char** argv) {
    using namespace waveblas::clients;
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // A crash must lose no earlier failure.
    try {
        const std::optional<Selection> chosen = parse_selection({argv + 1, argv + argc});
        if (!chosen) return success;
        return chosen->list_only ? list(*chosen) : check(*chosen);
    } catch (const std::exception& error) {
        warn(explain(error));
        return is<std::invalid_argument>(error) ? bad_usage : failure;
    }
}
