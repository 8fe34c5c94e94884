// Runs waveblas-bench as a user would: from a shell, in a folder of its own.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/case.hpp"
#include "harness/temporary_folder.hpp"
#include "tests/support/common.hpp"

namespace waveblas::clients {

struct Outcome {
    std::string command;
    int status = 0;
    std::string out;
    std::string err;
};

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::istringstream stream(text);
    std::vector<std::string> parts;
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

/// Whether it ended with `status`, and what it wrote to stderr holds `message`.
inline testing::AssertionResult exits(const Outcome& outcome, int status,
                                      const std::string& message = "") {
    if (outcome.status == status)
        return contains(outcome.err, message) << "\nfrom " << outcome.command;
    return testing::AssertionFailure()
           << outcome.command << "\nexited with " << outcome.status << ":\n"
           << outcome.out << outcome.err;
}

/// Starts a command whose scal and scatter do nothing.
inline const std::string with_idle_routines =
    "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=libwaveblas_idle_routines.so "
    "LD_LIBRARY_PATH=$BIN/../lib:$LD_LIBRARY_PATH ";

/// What a tool printed after the device, which ends with an empty line.
inline std::vector<std::string> result_lines(const Outcome& outcome) {
    const size_t gap = outcome.out.find("\n\n");
    if (gap == std::string::npos) return {};
    return split(outcome.out.substr(gap + 2), '\n');
}

/// The headings and the values of a drop-in's bench, which must have succeeded.
inline std::vector<std::string> two_lines(const Outcome& outcome) {
    std::vector<std::string> lines = result_lines(outcome);
    if (outcome.status == 0 && lines.size() == 2) return lines;
    throw std::runtime_error(outcome.command + '\n' + outcome.out + outcome.err);
}

/// The value under each heading.
using Row = std::map<std::string, std::string>;

inline Row row_of(const std::vector<std::string>& headings,
                  const std::vector<std::string>& values) {
    Row row;
    for (size_t i = 0; i < headings.size(); ++i) row[headings[i]] = values.at(i);
    return row;
}

class Bench : public NeedsDevice {
protected:
    /// `waveblas-bench` is on the PATH, and `$BIN` is its folder.
    Outcome shell(const std::string& command) const {
        // The tests lie beside the bench, wherever the build folder has been moved to.
        setenv("BIN", std::filesystem::canonical("/proc/self/exe").parent_path().c_str(), 1);
        setenv("SCRATCH", folder.path().c_str(), 1);
        const std::string script =
            "cd \"$SCRATCH\" && PATH=$BIN:$PATH && {\n" + command + "\n} >.out 2>.err";
        const int status = std::system(script.c_str());
        return {command, WEXITSTATUS(status), folder.read(".out"), folder.read(".err")};
    }

    Outcome bench(const std::string& flags) const { return shell("waveblas-bench " + flags); }

    /// Makes the call in this process, and returns the lines of its bench log.
    std::vector<std::string> log_of(Case& call) const {
        std::filesystem::remove(folder.path() / "call.log");
        const ScopedLog scope("bench", folder.path() / "call.log");
        const Handle handle;
        check_status(call.enqueue(handle), handle);
        check_hip(hipDeviceSynchronize(), "waiting for the call");
        return split(folder.read("call.log"), '\n');
    }

    TemporaryFolder folder;
};

}  // namespace waveblas::clients
